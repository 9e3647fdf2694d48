"""Crash points as they come off other sites' pages."""

import re

from games.fair import parsing
from games.fair.amounts import Point
from games.fair.refusal import Refusal, quoted

MOST_KB = 64

# The multiplication sign in its spellings (Cyrillic too) parts points as well as a space does.
_WORD = re.compile(r"""(?:[^\s;|\[\]()"xX×✕хХ\u200b\ufeff]|(?<=\d)[\xa0\u202f](?=\d{3}[.,\s]))+""")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:\.\d{3})+,\d\d?|(?:,\d{3}){2,})")
_SPACED_THOUSANDS = re.compile(r"\s*[xX×]?[1-9]\d{0,2}(?: \d{3})+[.,]\d\d\s*[xX×]?\s*")


def _numbers(word: str) -> list[str]:
    """One number, or several where commas part them."""
    word = word.strip(",'")
    if _THOUSANDS.fullmatch(word) or ("." not in word and word.count(",") < 2):
        return [word] if word else []
    if "." not in word and re.fullmatch(r"[\d,]+", word):
        raise Refusal.of(
            "ambiguous_commas",
            "The commas in {text} are ambiguous: put a space after each point.",
            text=quoted(word),
        )
    return [part.strip("'") for part in word.split(",") if part]


def _point(text: str) -> Point:
    if not re.fullmatch(r"[0-9][0-9.,'’\xa0\u202f]*", text):
        raise Refusal.of(
            "not_a_crash_point",
            "{text} is not a crash point. Paste only numbers, such as 2.31x.",
            text=quoted(text),
        )
    whole, decimals = parsing.digits(text)
    # Further decimals are cut: a round at 1.009 reaches no target.
    point = Point(int(whole + decimals[:2].ljust(2, "0")))
    if point < 100:
        raise Refusal.of(
            "point_too_low",
            "{text} is below 1.00. Write an instant bust as 1.00.",
            text=quoted(text),
        )
    return point


def read_points(text: str) -> list[Point]:
    """
    >>> read_points("2.31x, 1,05; ×1,204.50")
    [231, 105, 120450]
    """
    lines = text.splitlines()
    if len("\n".join(lines).encode()) > MOST_KB * 1024:
        raise Refusal.of("paste_too_long", "Paste at most {most} KB.", most=MOST_KB)
    points: list[Point] = []
    for number, line in enumerate(lines, 1):
        # Only a point alone on its line can have a plain space between its thousands.
        words = _WORD.findall(line.replace(" ", "") if _SPACED_THOUSANDS.fullmatch(line) else line)
        try:
            points += [_point(part) for word in words for part in _numbers(word)]
        except Refusal as refusal:
            raise Refusal.of(
                refusal.code, "Line {line:,}: {why}", line=number, why=refusal.message
            ) from None
    if not points:
        raise Refusal.of("no_points", "No crash points were found. Paste numbers such as 2.31x.")
    return points
