"""Text cut into typed pieces. It knows no layout: JSON, code, flags and prose are cut alike."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from verifier.intake import terms

_UNSEEN = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufe0f]")
_GAP = r"(?:[\\-]?[ \t]*+\n[\s>]*+|[ \t]++)"
_HEX_RUN = re.compile(rf"\b(?:0x)?[0-9a-f]{{8,}}+(?:{_GAP}[0-9a-f]++\b)++", re.IGNORECASE)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W{_UNSPACED}]"
_UNITS = "usd[tc]?|eur|btc|eth|ltc|doge|trx|xrp|sol|bnb|brl|rub|try|jpy|inr|sc|gc|chips|bits|sats?"
_TOKEN = re.compile(
    rf"""(?P<line>\n)
    |(?P<remark>(?:(?<=[^\W\d])|(?<=[^\W\d][ ]))[(\[][^\W\d][\w /,-]{{0,30}}+[)\]](?=[ *]*+[:=|\t\n]))
    |(?P<list>\[[^\[\]{{}}:]{{1,4000}}+\]|(?<![\w.,])\d\d?(?:(?:,[ ]?|[ ])\d\d?(?!\w|\.\d)){{2,}}+)
    |(?P<quoted>(?<!{_LETTER})[bru]?(?:'''[^'\n]*+'''|"{{3}}[^"\n]*+"{{3}}|"(?:[^"\\\n]|\\.){{0,1100}}+"
        |'[^'\n]*+'(?!{_LETTER})|`[^`\n]++`|[“„«「][^”“»」\n]{{1,200}}+[”“»」]))
    |(?P<date>(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]++Z?)?|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?(?::\d\d){{1,2}})(?!\w|\.\d))
    |(?P<number>(?:[<>][ ]?)?[-+−]?(?:R?[$£¥₠-₿][ ]?|[\#xX×])?
        \d{{1,20}}+(?:[.,\xa0\u202f]\d{{1,20}}+(?!{_LETTER}{{2}}[\w]{{3}})){{0,6}}+(?:e-\d\d?)?
        (?:[ ]?(?:[xXх×倍%$€₽]|(?i:{_UNITS}))(?![a-zA-Z0-9]))?(?!{_LETTER}|[-.]{_LETTER}*[a-zA-Z]))
    |(?P<word>{_LETTER}++(?:(?:[-./+']|\.{{3}}|…|\*{{3}}){_LETTER}++)*+(?:…|\.{{3}})?|[{_UNSPACED}]++)
    |(?P<colon>[:=：\t|→]>?)
    |(?P<open>[{{\[])|(?P<close>[}}\]])
    |(?P<stop>(?<!\S)--|[,;.!?。、，？！&])""",
    re.VERBOSE,
)
_QUOTES = re.compile(r"""[bru]?('''|"{3}|.)(.*)(?:\1|[”“»」])""", re.DOTALL)
_FIGURE = re.compile(r"\d[\d.,\xa0\u202f]*(?:e-\d+)?")


class Token(NamedTuple):
    kind: str  # a group of the pattern above, or "code" for a word that no language has
    text: str
    start: int
    end: int


def tidied(text: str) -> str:
    r"""With plain line ends, nothing unseen, and each hash that was wrapped made whole.

    >>> tidied("ab" * 20 + "\r\n" + "cd" * 12 + "\n44").split()[1]
    '44'
    """
    text = _UNSEEN.sub("", re.sub("\r\n?", "\n", text)).replace("\\_", "_")
    text = re.sub(r"<(\w{3,30})>([^<>\n]{1,200}+)</\1>", r"\n\1: \2\n", text)
    text = re.sub(r"\([01] ?[-–] ?[\d.,]{1,6}\)(?= ?[:=\t\n])", "", text)  # a caption's scale
    return _HEX_RUN.sub(lambda run: _rejoined(run[0]), text)


def _rejoined(run: str) -> str:
    parts = re.split(f"({_GAP})", run)  # pieces at even places, the gaps between at odd ones
    for start in range(0, len(parts), 2):
        digits, end = len(parts[start].removeprefix("0x")), start
        while 8 <= digits < 64 and end + 2 < len(parts):
            end += 2
            digits += len(parts[end])
        if digits == 64:
            parts[start : end + 1] = ["".join(parts[start : end + 1 : 2]), *[""] * (end - start)]
    return "".join(parts)


def of(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        kind, piece = match.lastgroup or "", match[0]
        if kind == "quoted":
            piece = _unquoted(piece)
        elif kind == "list":
            piece = ",".join(re.findall(r"""[^\s,"'\[\]]+""", piece))
        elif kind == "remark":  # part of a caption, as in "Client seed (up to 64 letters):"
            kind = "word"
        elif kind == "word" and is_code(piece):
            kind = "code"
        yield Token(kind, piece, *match.span())


def is_code(word: str) -> bool:
    """
    >>> [is_code(word) for word in ("781f9c", "jPArbuPQx", "serverSeedSHA256", "Gewinnchance")]
    [True, True, False, False]
    """
    if len(word) >= 32 and word.isascii():
        return True
    is_odd = (
        re.search("[0-9]|[a-z][A-Z]{2,}+[a-z]", word) or len(re.findall("[a-z][A-Z]", word)) > 1
    )
    return bool(is_odd) and not all(terms.of_text(word))


def _unquoted(piece: str) -> str:
    with suppress(ValueError):
        if piece[0] == '"':
            return str(json.loads(piece, strict=False)).encode(errors="replace").decode()
    match = _QUOTES.fullmatch(piece)
    return match[2] if match else piece


def figure(number: str) -> str:
    """Without its sign and unit, and without the noise of a float.

    >>> figure("< 49.5"), figure("2,31x"), figure("68.69999999999999"), figure("1.2e-7")
    ('49.5', '2,31', '68.70', '0.00000012')
    """
    match = _FIGURE.search(number)
    digits = re.sub(r"\s", "", match[0]) if match else ""
    if small := re.fullmatch(r"(\d)\.?(\d*)e-(\d\d?)", digits):
        return "0." + "0" * (int(small[3]) - 1) + small[1] + small[2]
    if noisy := re.fullmatch(r"(\d{1,9})\.(\d\d)(0{9}|9{9})\d*[1-9]", digits):
        whole, part = divmod(int(noisy[1] + noisy[2]) + (noisy[3][0] == "9"), 100)
        return f"{whole}.{part:02}"
    return digits
