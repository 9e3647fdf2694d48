"""Numbers and seeds as people type them. Each reader returns an exact value or refuses."""

import re
import unicodedata

from games.fair.amounts import CENT, CHIP, Chips, Edge, Figure, Point, chips_text
from games.fair.messages import phrase
from games.fair.refusal import Refusal, quoted

MAX_NUMBER_LENGTH = 24
MAX_CLIENT_SEED = 64
MIN_STAKE = Chips(10 * CENT)
MAX_STAKE = Chips(10_000 * CHIP)
MAX_EDGE = Edge(500)
# Keeps every payout and multiplier far inside a 64-bit column.
HIGHEST_MAX_PROFIT = Chips(1_000_000_000 * CHIP)

_PLAIN = re.compile(r"(?=.*[0-9])([0-9]*)(?:[.,]([0-9]*))?")
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}([,. '’\xa0\u202f])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?"
)
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def digits(text: str) -> tuple[str, str]:
    """The digits before and after the decimal mark, which may be a point or a comma."""
    whole, _, part = text.partition(".")
    if len(text) <= MAX_NUMBER_LENGTH and text.isascii() and (whole + part).isdigit():
        return whole or "0", part  # as a program writes it, a million times in one file
    text = text.strip()
    if not text:
        raise Refusal.of("no_number", "Enter a number, such as 1.50.")
    if len(text) > MAX_NUMBER_LENGTH:
        raise Refusal.of(
            "number_too_long",
            "A number can have at most {most} characters.",
            most=MAX_NUMBER_LENGTH,
        )
    if _AMBIGUOUS.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise Refusal.of(
            "ambiguous_number",
            "“{text}” is ambiguous: write {whole} or {decimal}.",
            text=Figure(text),
            whole=whole,
            decimal=Figure(decimal),
        )
    if match := _PLAIN.fullmatch(text):
        return match[1] or "0", match[2] or ""
    if match := _GROUPED.fullmatch(text):
        return match[1].replace(match[2], ""), match[3] or ""
    if text[0] in "-−":
        raise Refusal.of("negative", "This cannot be negative.")
    raise Refusal.of(
        "not_a_number",
        "{text} is not a plain number. Use digits with no exponent, as in 1.50.",
        text=quoted(text),
    )


def decimal(text: str, places: int) -> int:
    """A non-negative number in units of 10**-places.

    >>> decimal("1,50", 2), decimal(" 1.5 ", 2), decimal("1,226.77", 2)
    (150, 150, 122677)
    """
    whole, part = digits(text)
    part = part.rstrip("0")
    if len(part) > places:
        raise Refusal.of("too_many_decimals", "Use at most {places} decimals.", places=places)
    return int(whole + part.ljust(places, "0"))


def whole_number(text: str, least: int, most: int) -> int:
    """
    >>> whole_number("#1,204", 0, 9999)
    1204
    """
    if len(text) <= 32 and text.isascii() and text.isdigit() and least <= int(text) <= most:
        return int(text)  # as an archive has millions
    text = text.strip().removeprefix("#").strip()
    if len(text) <= 32:
        if (match := _GROUPED.fullmatch(text)) and match[3] is None:
            text = text.replace(match[2], "")
        if (match := re.fullmatch(r"([0-9]+)(\.00?)?", text)) and least <= int(match[1]) <= most:
            return int(match[1])
    raise Refusal.of(
        "not_a_whole_number",
        "Use a whole number from {least:,} to {most:,}.",
        least=least,
        most=most,
    )


def chips(text: str) -> Chips:
    return Chips(decimal(text, 6))


def point(text: str) -> Point:
    return Point(decimal(without_times(text), 2))


def without_times(text: str) -> str:
    return text.strip().strip("xX×").strip()


def stake(text: str) -> Chips:
    return _cents_between(text, MIN_STAKE, MAX_STAKE, phrase("A stake"))


def max_profit(text: str) -> Chips:
    return _cents_between(text, Chips(CENT), HIGHEST_MAX_PROFIT, phrase("The max profit"))


def _cents_between(text: str, least: Chips, most: Chips, what: str) -> Chips:
    amount = Chips(decimal(text, 2) * CENT)
    if not least <= amount <= most:
        raise Refusal.of(
            "amount_out_of_range",
            "{what} is from {least} to {most}.",
            what=what,
            least=Figure(chips_text(least)),
            most=chips_text(most, grouped=True),
        )
    return amount


def edge(text: str) -> Edge:
    return check_edge(Edge(decimal(text.strip().removesuffix("%"), 2)))


def check_edge(value: Edge) -> Edge:
    if value > MAX_EDGE:
        raise Refusal.of(
            "edge_out_of_range",
            "The edge is from 0% to {most}%, in steps of 0.01.",
            most=MAX_EDGE // 100,
        )
    return value


def client_seed(text: str) -> str:
    """A house client seed, kept exactly as given: a space can be part of one."""
    if len(text) > MAX_CLIENT_SEED:
        raise Refusal.of(
            "client_seed_too_long",
            "A client seed has at most {most} characters; this one has {length:,}.",
            most=MAX_CLIENT_SEED,
            length=len(text),
        )
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise Refusal.of(
            "control_characters",
            "A client seed cannot hold control characters, such as a NUL or a tab.",
        )
    return text
