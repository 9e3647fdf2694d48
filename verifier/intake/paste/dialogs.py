"""A fairness dialog copied whole, with each label before its value or on the line above."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from verifier.engine.inputs import as_hash, squashed
from verifier.intake.paste import labels, shapes
from verifier.intake.paste.found import Found, Label

_BUTTONS = {"copy", "copied", "copytoclipboard", "contentcopy", "change", "rotate", "verify"}
_BUTTONS |= {"kopiëren", "kopieer", "gekopieerd", "verifiëren"}
_TRAILING_BUTTON = re.compile(r"[ \t](?:Copy|Copied!?|Kopiëren|Kopieer|Gekopieerd!?)[ \t]*$")
_WORD = re.compile(r"[^\s:=,;&|#]+")
_COLON = re.compile(r"[ \t]*[:=：]")
_SENTENCE = re.compile(r"[^\W\d]+(?:,? [^\W\d]+){2,}\.?")
_WITH_UNIT = re.compile(r"[$€£]?([0-9][0-9.,]*) ?[A-Za-z]{0,5}")
_MOST_WORDS = 7
_HASHES = ("hash", "previous_hash", "commitment")


@dataclass(frozen=True)
class _Mark:
    """Where a label stands in its line."""

    label: Label
    start: int
    end: int
    colon: bool


def read(text: str, found: Found) -> None:
    lines = [
        _TRAILING_BUTTON.sub("", line)
        for line in text.split("\n")
        if line.strip() and squashed(line) not in _BUTTONS
    ]
    lines = _beside_their_values(_without_captions(lines))
    section, taken = "", False
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if taken:
            taken = False
            continue
        if pair := labels.heading(line):
            section = pair
            continue
        marks = _marks(line)
        found.loose.append(line[: marks[0].start] if marks else line)
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            if following:
                value = line[mark.end : following.start].strip(" \t,;&|")
            else:
                value = line[mark.end :].lstrip().rstrip("\t")
                if taken := not value and _is_value(mark, below):
                    value = _inside_margins(below, line)
            if not (value or mark.colon):
                found.mentions.append(line[mark.start :])
            pair = section if mark.label.name in labels.OF_A_PAIR else ""
            _keep(Label(mark.label.name, mark.label.pair or pair), value, found)


def _without_captions(lines: list[str]) -> list[str]:
    """A sentence is no server seed or hash, so the value is on the line after it."""
    return [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if not (
            _SENTENCE.fullmatch(line.strip())
            and (label := labels.meaning(above))
            and label.name in ("server_seed", *_HASHES)
            and not (labels.meaning(line) or labels.heading(line))
        )
    ]


def _beside_their_values(lines: list[str]) -> list[str]:
    """Columns copy as a run of labels and then a run of values, or as a header above one row."""
    for index, (line, below) in enumerate(pairwise(lines)):
        heads, cells = line.split("\t"), below.split("\t")
        if len(heads) == len(cells) > 2 and all(map(labels.meaning, heads)):
            pairs = map("{}: {}".format, heads, cells)
            return [*lines[:index], *pairs, *lines[index + 2 :]]
    runs = [(key, list(run)) for key, run in groupby(lines, lambda x: bool(labels.meaning(x)))]
    for (are_labels, heads), (_, cells) in pairwise(runs):
        if are_labels and len(cells) == len(heads) > 2 and all(":" in each for each in heads):
            heads[:] = [each for pair in zip(heads, cells, strict=True) for each in pair]
            cells.clear()
    return [line for _, run in runs for line in run]


def _marks(line: str) -> list[_Mark]:
    words = list(_WORD.finditer(line))
    marks: list[_Mark] = []
    for index, word in enumerate(words):
        if marks and word.start() < marks[-1].end:
            continue
        mark = _longest_label(line, words[index : index + _MOST_WORDS])
        if mark and (not marks or _ends_value(marks[-1], mark)):
            marks.append(mark)
    return marks


def _ends_value(before: _Mark, mark: _Mark) -> bool:
    """In "Client seed: my lucky nonce 7", the last words belong to the value."""
    if before.label.name == "client_seed" and mark.label.name == labels.ASIDE:
        return False
    return mark.colon or not before.colon


def _longest_label(line: str, words: list[re.Match[str]]) -> _Mark | None:
    start, longest = words[0].start(), None
    for word, after in zip(words, [*words[1:], None], strict=True):
        if word.end() - start > 60:
            break
        colon = _COLON.match(line, word.end())
        label = labels.meaning(line[start : word.end()])
        if label and (colon or after is None or _fits(label.name, after[0])):
            longest = _Mark(label, start, colon.end() if colon else word.end(), bool(colon))
        if colon:
            break
    return longest


def _fits(name: str, word: str) -> bool:
    """Whether a word with no colon after it is a label, going by the word that follows."""
    if name in (*_HASHES, "server_seed", "salt", labels.SEED):
        return len(word) >= 16
    if name in ("claimed", labels.MULTIPLIER):
        return bool(shapes.RESULT.fullmatch(word) or shapes.AMOUNT.fullmatch(word))
    if name == labels.ASIDE:
        return any(c.isdigit() for c in word)
    return name in ("client_seed", "client_seeds") or bool(shapes.AMOUNT.fullmatch(word))


def _is_value(mark: _Mark, below: str) -> bool:
    """A dialog's boxes often copy as nothing, which leaves one label right above the next."""
    name = mark.label.name
    if not below or labels.heading(below):
        return False
    if label := labels.meaning(below):
        if mark.colon and name in ("operator", "game"):  # "Stake" and "Mines" are labels too
            return ":" not in below
        if name != "client_seed" or label.name in (*labels.OF_A_PAIR, labels.ASIDE):
            return False
    if any(each.colon for each in _marks(below)[:1]):
        return False
    # Alone on a line, "Stake" and "Mines" are names unless a number follows.
    doubtful = name in ("operator", "game") or (
        name in labels.FIELDS and labels.FIELDS[name].numeric
    )
    return mark.colon or name == "nonce" or not doubtful or _fits(name, below.split()[0])


def _inside_margins(value: str, label_line: str) -> str:
    """Spaces that the label's line has too are layout. Any others may be part of a seed."""
    indent = label_line[: len(label_line) - len(label_line.lstrip())]
    tail = label_line[len(label_line.rstrip()) :]
    return value.removeprefix(indent).removesuffix(tail).strip("\t")


def _keep(label: Label, value: str, found: Found) -> None:
    value = shapes.unquoted(value.removeprefix("** "))
    if label.name in ("stake", "payout") and (amount := _WITH_UNIT.fullmatch(value.strip())):
        value = amount[1]
    first, *rest = value.split(maxsplit=1) or [""]
    if rest and label.name in _HASHES and as_hash(first := first.rstrip(",;")):
        value = first
        found.loose += rest
    if value.strip():
        found.labelled.append((label, value))
