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


class Figure(str):
    """A number as English writes it, with any sign of its unit. A page gives it the reader's marks.

    Text made from a figure is plain text again, which no page respells. Records hold plain text.
    """

    __slots__ = ()

    def bare(self) -> "Figure":
        """As JSON and CSV give it.

        >>> Figure("×1,226.77").bare()
        '1226.77'
        """
        return Figure(self.strip("×%").replace(",", ""))


def times(stake: Chips, multiplier: Multiplier) -> Chips:
    return Chips(stake * multiplier // ONE)


def paid_multiplier(stake: int, payout: int) -> Multiplier:
    """Lower than the one that a round reached, where the max profit cut its payout."""
    return Multiplier(payout * ONE // stake)


def floor2(numerator: int, denominator: int) -> Multiplier:
    return Multiplier(numerator * 100 // denominator * 100)


def floor4(numerator: int, denominator: int) -> Multiplier:
    return Multiplier(numerator * ONE // denominator)


def as_multiplier(point: Point) -> Multiplier:
    return Multiplier(point * 100)


def fixed(units: int, places: int, *, least: int = 2, grouped: bool = False) -> str:
    """`units / 10**places` with `least` decimals, and more where it has them.

    Only people want it `grouped`, so then it is a `Figure`.
    """
    if 0 < places == least and units >= 0 and not grouped:  # as a listing has millions
        digits = str(units).zfill(places + 1)
        return f"{digits[:-places]}.{digits[-places:]}"
    whole, part = divmod(abs(units), 10**places)
    decimals = str(part).zfill(places).rstrip("0").ljust(least, "0")
    sign, point = "-" if units < 0 else "", "." if decimals else ""
    if grouped:
        return Figure(f"{sign}{whole:,}{point}{decimals}")
    return f"{sign}{whole}{point}{decimals}"


def chips_text(amount: int, *, grouped: bool = False) -> str:
    return fixed(amount, 6, grouped=grouped)


def money_text(amount: int) -> str:
    """Cut to whole cents, unless that would leave nothing of it.

    >>> [money_text(amount) for amount in (1_999_999, -1_999_999, 1_000, 0)]
    ['1.99', '-1.99', '0.001', '0.00']
    """
    cents = abs(amount) // CENT * CENT or abs(amount)
    return chips_text(-cents if amount < 0 else cents, grouped=True)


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
    return Figure(rounded(value * 100, places) + "%")
