"""The binomial distribution, in floats: it serves statistics, never a price."""

from bisect import bisect_left
from math import exp, lgamma, log, log1p

NEGLIGIBLE = 1e-17  # as a share of a sum, too little to change it
GRID = 2**50  # a chance is solved for to one part in this


def exactly(hits: int, rounds: int, chance: float) -> float:
    ways = lgamma(rounds + 1) - lgamma(hits + 1) - lgamma(rounds - hits + 1)
    return exp(ways + hits * log(chance) + (rounds - hits) * log1p(-chance))


def at_most(hits: int, rounds: int, chance: float) -> float:
    """
    >>> round(at_most(1, 3, 0.5), 12)
    0.5
    """
    if not 0 <= hits < rounds:
        return float(hits >= rounds)
    if hits > rounds * chance:  # the terms must shrink, so sum the other tail
        return 1 - at_most(rounds - hits - 1, rounds, 1 - chance)
    total, term = 0.0, exactly(hits, rounds, chance)
    while term > total * NEGLIGIBLE:
        total += term
        term *= hits * (1 - chance) / ((rounds - hits + 1) * chance)
        hits -= 1
    return total


def quantile(share: float, rounds: int, chance: float) -> int:
    """The least count that the hits stay within at least `share` of the time."""
    return bisect_left(range(rounds), share, key=lambda hits: at_most(hits, rounds, chance))


def highest_chance(hits: int, rounds: int, doubt: float) -> float:
    """The chance above which so few hits are rarer than `doubt`: Clopper and Pearson's bound."""
    steps = range(GRID)
    return bisect_left(steps, True, 1, key=lambda n: at_most(hits, rounds, n / GRID) < doubt) / GRID
