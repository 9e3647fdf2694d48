"""A bet as the chances that it took, for weighing luck. Only statistics use these floats."""

from collections.abc import Mapping
from fractions import Fraction
from math import log2
from operator import mul
from typing import NamedTuple


class PayOdds:
    """What a stake of 1 can pay, and how likely each is."""

    __slots__ = ("chances", "mean", "pays", "width")

    def __init__(self, chances: Mapping[Fraction, Fraction] | Mapping[float, float]) -> None:
        self.pays, self.chances = tuple(map(float, chances)), tuple(map(float, chances.values()))
        self.mean = mean = sum(map(mul, self.pays, self.chances))
        variance = sum(map(mul, [(pays - mean) ** 2 for pays in self.pays], self.chances))
        self.width = log2(variance or 2**-64)  # by which like odds are put together


class RiskTaken(NamedTuple):
    odds: PayOdds
    share: float  # of the bet's stake. Later in a run it is more than 1.
    fell: float  # the multiplier that came
