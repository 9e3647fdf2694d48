"""What a value looks like, for where no label says what it is."""

import re

WHOLE = re.compile(r"#?(?:[0-9]{1,19}|[0-9]{1,3}(?:,[0-9]{3})+)")
RESULT = re.compile(r"[xX×][0-9][0-9.,]*|[0-9][0-9.,]*[xX×]|[0-9][0-9,]*[.,][0-9]+")
AMOUNT = re.compile(r"[#-]?[0-9][0-9.,]{0,23}%?")

_HEX_RUN = re.compile(r"\b(?:0x)?[0-9a-f]{8,}(?:\s+[0-9a-f]+\b)+", re.IGNORECASE)

# A comma parts two values, except inside a number such as 1,204 or 2,31x.
_WORD = re.compile(r"[xX×#]?[0-9]{1,3}(?:[.,][0-9]{1,8}){1,6}[xX×]?(?![^\s,;|])|[^\s,;|]+")
_ANY_LABEL = re.compile(r"^[^\d:：=]{1,40}[:：=]|(?<=\s)[^\d\s:：=]{1,40}[:：=]")
_QUOTED = re.compile(
    r"""(?:[bru]?('''|\"\"\"|["'`])|(\*\*))(.*?)(?:\1|\2)[,;]?(?:\s+(?:#|//).*)?\s*"""
)


def words(text: str) -> list[str]:
    """What may be values, without a label in whatever language.

    >>> words("随机数：6"), words("`abc`, 2,31x")
    (['6'], ['abc', '2,31x'])
    """
    found = _WORD.findall(_ANY_LABEL.sub(" ", text))
    return [word for each in found if (word := unquoted(each).strip("\"'`()[]<>").rstrip(".?!"))]


def unquoted(value: str) -> str:
    """Without the quoting of a program or of Markdown."""
    match = _QUOTED.fullmatch(value)
    return match[3] if match else value


def rejoined(text: str) -> str:
    r"""The text with each hash that was broken over lines made whole.

    >>> rejoined("ab" * 20 + "\n" + "cd" * 12 + "\n44").split()[1]
    '44'
    """
    return _HEX_RUN.sub(lambda run: _mended(run[0]), text)


def _mended(run: str) -> str:
    parts = re.split(r"(\s+)", run)  # pieces at even places, the gaps between at odd ones
    for start in range(0, len(parts), 2):
        digits, end = len(parts[start].removeprefix("0x")), start
        if digits < 8:
            continue
        while digits < 64 and end + 2 < len(parts):
            end += 2
            digits += len(parts[end])
        if digits == 64:
            parts[start : end + 1] = ["".join(parts[start : end + 1 : 2]), *[""] * (end - start)]
    return "".join(parts)
