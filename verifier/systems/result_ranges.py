"""Where sittings end, in a few ranges of round width."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.systems.price import SittingPrice

MOST_RANGES = 8
FAR_TAIL = 0.001  # of all that is lost: so little may lie past the lowest range's width


@dataclass(frozen=True)
class ResultRange:
    """Profits from `least` to under `below`. The first and last also hold all that is beyond."""

    least: float
    below: float
    chance: float


def ranges(price: SittingPrice) -> list[ResultRange]:
    results, chances = price.final.results, price.final.chances
    # By money and not by chance, so that a rare ruin keeps its place however rare it is.
    lost = np.cumsum(np.maximum(-results, 0) * chances)
    low = min(float(results[lost.searchsorted(FAR_TAIL * lost[-1])]), 0)
    high = max(min(price.final.quantiles([1 - FAR_TAIL])[0], float(price.sitting.goal)), 0)
    edges = _round_edges(low, high)
    places = np.searchsorted(edges[1:-1], results, side="right")
    totals = np.bincount(places, chances, len(edges) - 1)
    return [
        ResultRange(least, below, min(float(total), 1.0))
        for (least, below), total in zip(pairwise(edges), totals, strict=True)
    ]


def _round_edges(low: float, high: float) -> list[float]:
    """0 is always one, so that no range holds both losses and gains.

    >>> _round_edges(-1023, 1)
    [-1200.0, -1000.0, -800.0, -600.0, -400.0, -200.0, 0.0, 200.0]
    """
    power = math.floor(math.log10((high - low) / MOST_RANGES or 1))
    for factor in (1, 2, 5, 10, 20):
        step = factor * 10.0**power
        numbers = range(math.floor(low / step), math.floor(high / step) + 2)
        if len(numbers) <= MOST_RANGES + 1:
            break
    return [float(f"{number * factor}e{power}") for number in numbers]
