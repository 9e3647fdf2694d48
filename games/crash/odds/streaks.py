"""The distribution of the longest losing run, by de Moivre's formula."""

from bisect import bisect_left
from decimal import Decimal, localcontext
from fractions import Fraction
from math import comb

from games.fair import budget

# The formula's terms alternate and reach e^CERTAIN, which floats would not survive.
DIGITS = 60
CERTAIN = 50  # with this many runs expected, the chance of none is below e^-50
NEGLIGIBLE = Decimal("1e-30")


def _alternating_sum(rounds: int, length: int, start: Decimal) -> Decimal:
    total = Decimal(1)
    for runs in range(1, rounds // (length + 1) + 1):
        term = comb(rounds - runs * length, runs) * (-start) ** runs
        total += term
        if abs(term) < NEGLIGIBLE:
            break
    return total


def chance_of_run(length: int, rounds: int, win: Fraction) -> Fraction:
    """The chance of `length` or more losses in a row somewhere in `rounds`, to 20 decimals.

    >>> chance_of_run(2, 3, Fraction(1, 2))
    Fraction(3, 8)
    """
    budget.check()
    if not 0 < length <= rounds:
        return Fraction(length <= 0)
    with localcontext(prec=DIGITS):
        p = Decimal(win.numerator) / win.denominator
        all_lost = (1 - p) ** length
        start = p * all_lost  # a win, then the run
        if (rounds - length) * start > CERTAIN:
            return Fraction(1)
        none = _alternating_sum(rounds, length, start)
        none -= all_lost * _alternating_sum(rounds - length, length, start)
        return Fraction(round(1 - none, 20))


def longest_run_quantile(share: Fraction, rounds: int, win: Fraction) -> int:
    """The least length that the longest run stays within at least `share` of the time."""
    return bisect_left(
        range(rounds), True, key=lambda k: 1 - chance_of_run(k + 1, rounds, win) >= share
    )


def median_longest_run(rounds: int, win: Fraction) -> int:
    return longest_run_quantile(Fraction(1, 2), rounds, win)
