"""The results that sittings can have, each with its chance. Only statistics use these floats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SAME_RESULT = 1e-14  # as a share: two roundings of one exact result differ by less


@dataclass(frozen=True, eq=False)
class ResultChances:
    """A result is a profit, and a loss is negative. They rise, and none comes twice."""

    results: Floats
    chances: Floats

    @classmethod
    def gathered(cls, parts: Iterable[tuple[Floats, Floats]]) -> Self:
        """From pairs of results and chances, in any order."""
        results, chances = map(np.concatenate, zip((np.empty(0), np.empty(0)), *parts, strict=True))
        order = results.argsort(kind="stable")  # quick, since most parts come sorted
        results = results[order]
        firsts = np.diff(results, prepend=-np.inf).nonzero()[0]
        return cls(results[firsts], np.add.reduceat(chances[order], firsts))

    @property
    def chance(self) -> float:
        return min(1.0, float(self.chances.sum()))

    @property
    def mean(self) -> float | None:
        return float((self.results * self.chances).sum()) / self.chance if self.chance else None

    def quantiles(self, shares: Sequence[float]) -> list[float]:
        """For each share, the least result that so many sittings do not exceed."""
        below = self.chances.cumsum()
        places = below.searchsorted(np.array(shares) * below[-1] * (1 - SAME_RESULT))
        return [float(result) for result in self.results[places]]

    def at_most(self, result: Fraction | float) -> float:
        """The chance of this result or a worse one."""
        bound = float(result) + abs(float(result)) * SAME_RESULT
        return min(1.0, float(self.chances[self.results <= bound].sum()))

    def at_least(self, result: Fraction | float) -> float:
        """The chance of this result or a better one."""
        bound = float(result) - abs(float(result)) * SAME_RESULT
        return min(1.0, float(self.chances[self.results >= bound].sum()))
