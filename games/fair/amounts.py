"""Chips, multipliers and edges as whole numbers of their smallest units, and how they are written.

A stake has two decimals and a multiplier at most four, so millionths hold any payout unrounded:

>>> chips_text(times(Chips(100_000), Multiplier(10_600)))
'0.106'
"""

from fractions import Fraction
from typing import NewType

Chips = NewType("Chips", int)  # millionths of a chip
Multiplier = NewType("Multiplier", int)  # ten-thousandths
Point = NewType("Point", int)  # hundredths: a target, a roll, a crash point
Edge = NewType("Edge", int)  # hundredths of a percent

CHIP = 1_000_000
CENT = CHIP // 100
ONE = Multiplier(10_000)
WHOLE = 10_000  # an edge of 100%


def times(stake: Chips, multiplier: Multiplier) -> Chips:
    return Chips(stake * multiplier // ONE)


def floor2(numerator: int, denominator: int) -> Multiplier:
    return Multiplier(numerator * 100 // denominator * 100)


def floor4(numerator: int, denominator: int) -> Multiplier:
    return Multiplier(numerator * ONE // denominator)


def as_multiplier(point: Point) -> Multiplier:
    return Multiplier(point * 100)


def fixed(units: int, places: int, *, least: int = 2, grouped: bool = False) -> str:
    """`units / 10**places` with `least` decimals, and more where it has them."""
    whole, part = divmod(abs(units), 10**places)
    decimals = str(part).zfill(places).rstrip("0").ljust(least, "0")
    text = f"{whole:,}" if grouped else str(whole)
    return f"{'-' if units < 0 else ''}{text}{'.' if decimals else ''}{decimals}"


def chips_text(amount: int, *, grouped: bool = False) -> str:
    return fixed(amount, 6, grouped=grouped)


def multiplier_text(multiplier: int, *, grouped: bool = False) -> str:
    return fixed(multiplier, 4, grouped=grouped)


def hundredths_text(value: int, *, grouped: bool = False) -> str:
    """A point, or an edge in percent."""
    return fixed(value, 2, grouped=grouped)


def rounded(value: Fraction, places: int) -> str:
    """Rounded half to even from the exact value."""
    return fixed(round(value * 10**places), places, least=places, grouped=True)


def percent(value: Fraction, places: int = 2) -> str:
    """
    >>> percent(Fraction(14, 13))
    '107.69%'
    """
    return rounded(value * 100, places) + "%"
