"""Reads a paste line by line, and gives each value the caption that belongs to it."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from verifier.intake import terms, vocabulary
from verifier.intake.paste import tokens
from verifier.intake.paste.candidates import Candidate, Caption, caption_of
from verifier.intake.paste.tokens import Token

_SECRETS = ("server_seed", "commitment", "hash", "previous_hash", "seed", "salt")
_COUNTS = ("rows", "mines", "segments")  # these may follow their number
_IN_WORDS = {"client_seed", "operator", "game", "claimed", "side", "risk", "difficulty", "status"}
_IN_WORDS |= {"moves", "pricing", "era", "spot", "colour", "calls", "guesses", "version", "table"}
_IN_WORDS |= {"salt", "condition"}
_LISTS = {"picks": 2, "opened": 2, "chosen": 2, "held": 2, "claimed": 3}  # and their fewest members
_LIST = re.compile(r"\d\d?(?:[\s,;、，-]{1,9}+\d\d?(?![\w%×]|[.:/]\d))*+")
_TOUCHING = re.compile(r"[][_*!?@#$%^&+~/<>(){}'\"-]")
_VALUES = ("number", "code", "quoted", "list")
_OR = ("or", "of", "oder", "ou", "o", "или", "veya")
_CAPTION_WORDS = 10
_CELL_TOKENS = 40
_BUTTON = re.compile(
    r"(content_)?cop(y|ied|iar|ier)( to clipboard)?!?|(ge)?kopi\w+|копировать|コピー|复制", re.I
)
_TRAILER = re.compile(r"(?: [^\W\d]{1,20}+){1,2}+[ .]*+\n| ?[-–] ?\d| ?\([^\W\d]")
_RANGE = re.compile(
    r" ?(?:-|–|~|\.\.\.?|to|through|tot|t/m|bis|à|al?|até|до|到|至|から) ?(\d{1,19})\b"
)


def candidates_in(text: str) -> list[Candidate]:
    reader = _LineReader(text + "\n")
    lines = groupby(tokens.of(text), lambda token: token.kind == "line")
    for is_break, line in lines:
        if not is_break:
            reader.read(list(line))
    return reader.found


class _LineReader:
    def __init__(self, text: str) -> None:
        self.text, self.found, self.line = text, list[Candidate](), 0
        self.above = Caption()  # of a line that gave no value
        self.past = 0  # where a list ended, perhaps some lines on
        self.section = ""  # the pair that a heading announced
        self.scopes: list[str] = []  # the keys of the brackets that are open

    def read(self, line: list[Token]) -> None:
        self.line += 1
        line = [token for token in line if token.start >= self.past]
        if not line or _BUTTON.fullmatch(self._words(line)):
            return
        before = len(self.found)
        at, caption = self._open(line)
        words: list[Token] = []
        while at < len(line):
            token, at = line[at], at + 1
            if token.start < self.past:
                continue
            if token.kind == "word" or self._is_key(line, at - 1):
                words.append(token)
            elif token.kind == "colon" and words:
                caption, words = self._caption(words, is_set_off=True), []
                if caption.role in _IN_WORDS and (past := self._take_cell(line, at, caption)) > at:
                    at, caption = past, Caption()
            elif token.kind in _VALUES:
                own = self._caption(words) if words else caption
                if rest := self._take_word(words):
                    own = self._caption(rest)
                self._take(line, at - 1, own if own.role or not caption.is_label else _far(caption))
                caption, words = Caption(), []
            elif token.kind != "colon":
                self._take_word(words)
                if token.kind == "open":
                    self.scopes.append(caption.words)
                elif token.kind == "close" and self.scopes:
                    self.scopes.pop()
                caption, words = Caption(), []
        self._close(caption, words, gave_values=len(self.found) > before)

    def _open(self, line: list[Token]) -> tuple[int, Caption]:
        """Takes a value in words that begins the line. Returns where to read on, and under what."""
        caption, start = self.above, 0
        if caption.role not in _IN_WORDS or self._opens_with_label(line, caption):
            if not self._opens_with_client_seed(line):
                return 0, caption
            caption, start = self._caption(line[:2]), 2
        past = self._take_cell(line, start, caption)
        return past, Caption() if past > start else caption

    def _opens_with_client_seed(self, line: list[Token]) -> bool:
        """With only a space between that label and its value."""
        if len(line) < 3 or not re.match(
            r" [^\s(（\[:=|]", self.text[line[1].end : line[1].end + 2]
        ):
            return False
        is_label = self._caption(line[:2]).role == "client_seed"
        return is_label and line[2].kind != "colon" and not any(terms.of_text(line[2].text))

    def _close(self, caption: Caption, words: list[Token], *, gave_values: bool) -> None:
        """The words that end a line may be the caption of the next, or a heading."""
        self._take_word(words)
        self.above = Caption()
        last = self._caption(words, is_set_off=True) if words else caption
        found = terms.of_text(last.words[-120:])
        if "pair" in found and last.pair and len(found) <= 4:
            self.section = last.pair
        elif caption.role in _SECRETS and not gave_values and _is_help(last, found):
            self.above = _far(caption)  # past a line of help
        else:
            self.above = last if len(found) <= 6 or not words else _far(last)

    def _words(self, run: list[Token]) -> str:
        return self.text[run[0].start : run[-1].end] if run else ""

    def _is_key(self, line: list[Token], at: int) -> bool:
        """As in `"nonce": 4` and "Client seed 1: a"."""
        token = line[at]
        is_followed = at + 1 < len(line) and line[at + 1].text in (":", "=", "：", "=>")
        is_ordinal = len(token.text) <= 2 and at > 0 and "seed" in terms.of_text(line[at - 1].text)
        return is_followed and (is_ordinal or (token.kind == "quoted" and len(token.text) < 40))

    def _caption(self, words: list[Token], *, is_set_off: bool = False) -> Caption:
        own = self._words(words[-_CAPTION_WORDS:])
        caption = caption_of(own, is_set_off=is_set_off)
        if self.scopes and (outer := caption_of(self.scopes[-1])).words:
            if caption.role in ("seed", "hash", "commitment") or own.strip("\"'") in (
                "name",
                "value",
                "number",
            ):
                inner = caption_of(f"{outer.words} {own}", is_set_off=True)
                is_name = "name" in own and outer.role in ("game", "operator")
                caption = outer if is_name else inner if inner.role else caption
            caption = replace(caption, pair=caption.pair or outer.pair)
        return replace(caption, pair=caption.pair or self.section)

    def _opens_with_label(self, line: list[Token], above: Caption) -> bool:
        """A dialog's boxes often copy as nothing, which leaves one label right above the next."""
        head = next((n for n, token in enumerate(line) if token.kind != "word"), len(line))
        caption = caption_of(self._words(line[:head]), is_set_off=True)
        if head < len(line) and line[head].kind == "colon":
            return bool(caption.role)
        found = terms.of_text(caption.words[-120:])
        is_plain = all(found) or {"server", "seed"} <= {*found}
        roles = {*_SECRETS, "nonce", "client_seed", above.role} - {"seed"}
        return is_plain and caption.role in roles

    def _take_cell(self, line: list[Token], at: int, caption: Caption) -> int:
        """A value in words runs to the next label. Returns where to read on."""
        end = at
        while end < min(len(line), at + _CELL_TOKENS) and not self._ends_cell(line, at, end):
            end += 1
        cell = line[at:end]
        if not cell or cell[0].kind in ("quoted", "open", "list"):
            return at
        if caption.role != "client_seed" and cell[0].kind == "number":
            return at
        if self._is_key(line, at) or (end < len(line) and line[end].text == ":" and end == at + 1):
            return at
        start = line[at - 1].end if at else self.text.rfind("\n", 0, cell[0].start) + 1
        stop = line[end].start if end < len(line) else self.text.index("\n", cell[-1].end)
        text = self.text[start:stop].lstrip()
        text = text.rstrip() if end < len(line) else text
        self.found.append(Candidate(text, "cell", caption, self.line, len(cell) == len(line)))
        # A cell of several words may hold other values, or be the caption of the next.
        is_spent = len(cell) == 1 or caption.role == "client_seed" or cell[0].kind == "code"
        return end if is_spent else at

    def _ends_cell(self, line: list[Token], start: int, at: int) -> bool:
        token = line[at]
        if at == start:
            return False
        if token.text in ("\t", "|", "--") or token.kind == "close":
            return True
        if at + 1 == len(line) and _BUTTON.fullmatch(token.text):
            return True
        first = at + (token.kind == "stop")
        ahead = line[first : first + 6]
        head = next((n for n, each in enumerate(ahead) if each.kind != "word"), len(ahead))
        if not 0 < head < len(ahead):
            return False
        found = terms.of_text(self._words(ahead[:head]))
        is_label = bool(found and found[0] and vocabulary.composed(found))
        is_after_value = line[at - 1].kind in _VALUES or token.kind == "stop"
        return is_label and (ahead[head].kind == "colon" or is_after_value)

    def _take(self, line: list[Token], at: int, caption: Caption) -> None:
        token, after = line[at], line[at + 1 : at + 3]
        kind, text = token.kind, token.text
        listed = _LIST.match(self.text, token.start) if caption.role in _LISTS else None
        if listed and len(members := re.findall(r"\d+", listed[0])) >= _LISTS[caption.role]:
            kind, text, after, self.past = "list", ",".join(members), [], listed.end()
        if kind == "quoted" and caption.role != "client_seed":
            inner = list(tokens.of(text[:60]))
            kind = "number" if len(inner) == 1 and inner[0][:2] == ("number", text) else kind
        is_last = [each.kind for each in after[1:]] in ([], ["stop"], ["word"])
        counted = "".join(terms.of_text(after[0].text[:20])) if after and is_last else ""
        if kind == "number" and counted in _COUNTS:  # as in "16 rows"
            caption = Caption(counted, is_label=True)
        if kind == "number" and after and after[0].kind == "number" and after[0].text.isdigit():
            caption = _far(caption)  # it may be the first digits of "1 204"
            if caption.role == "nonce":
                self.found.append(Candidate(text + after[0].text, kind, caption, self.line))
        if kind == "number" and self._is_qualified(line[at + 1 : at + 5], caption):
            caption = _far(caption)
        if kind == "list" and caption.role == "mines":  # where they lie, not how many
            caption = replace(caption, role="claimed")
        if text:
            is_delimited = not _TOUCHING.search(self.text[token.start - 1] + self.text[token.end])
            trailer = _TRAILER.match(self.text, max(token.end, self.past))
            is_hedged = bool(trailer) or self.text[token.start - 1] in "~≈"
            self.found.append(
                Candidate(text, kind, caption, self.line, len(line) == 1, is_delimited, is_hedged)
            )
        if caption.role == "nonce" and (last := _RANGE.match(self.text, token.end)):
            self.found.append(Candidate(last[1], "number", Caption("last_nonce"), self.line))

    def _is_qualified(self, after: list[Token], caption: Caption) -> bool:
        """By what follows a number, as in "44 or 45" and "2.00x target"."""
        words = list(takewhile(lambda token: token.kind == "word", after))
        following = after[len(words)].kind if after[len(words) :] else ""
        if following == "number" and len(words) == 1:
            return words[0].text.lower() in _OR
        is_last = len(words) in (1, 2) and following in ("", "stop")
        said = caption_of(self._words(words)).role if is_last else ""
        return said in ("target", "over", "under", "cashed_at") and caption.role == "claimed"

    def _take_word(self, words: list[Token]) -> list[Token]:
        """In a sentence, a payout or a client seed may be a word. Returns the words after a seed."""
        if terms.says_unpaid([each.text for each in words[-60:]]):
            self.found.append(Candidate("0", "number", Caption("payout"), self.line))
        for at in range(1, min(len(words), 60)):
            if "seed" in terms.of_text(words[at - 1].text) or "client" in terms.of_text(
                words[at - 1].text
            ):
                rest = [each for each in words[at : at + 4] if not all(terms.of_text(each.text))]
                if (
                    rest
                    and caption_of(self._words(words[max(0, at - 3) : at])).role == "client_seed"
                ):
                    self.found.append(
                        Candidate(rest[0].text, "word", Caption("client_seed"), self.line)
                    )
                    return words[words.index(rest[0]) + 1 :]
        return []


def _is_help(line: Caption, found: list[str]) -> bool:
    return not line.role or ("" in found and line.role not in (*_SECRETS, "client_seed", "nonce"))


def _far(caption: Caption) -> Caption:
    return replace(caption, is_label=False)
