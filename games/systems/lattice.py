"""The rules of `rules.py` for many sittings at once, in whole numbers.

A profit is counted in grains, so small that every payout is a whole number of them. Where 64 bits
could overflow, the arrays hold Python's own integers, which is slower and as exact.
"""

from fractions import Fraction
from math import ceil, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.systems.results import Floats
from games.systems.rules import CUSTOM, Sitting

Wholes = NDArray[Any]
Flags = NDArray[np.bool_]

LOST, RETURNED, WON = range(3)
SAMPLE_PAYS = (Fraction(0), Fraction(1), Fraction(2))  # one of each kind


class Lattice:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        # In whole numbers, since a bet may have 50,000 pays and fractions are slow.
        ratios = [multiplier.as_integer_ratio() for multiplier, _ in sitting.bet.pays]
        self.per_unit = lcm(*{below for _, below in ratios})
        gains = [(above - below) * (self.per_unit // below) for above, below in ratios]
        self.grain = sitting.unit / self.per_unit
        self.bankroll = sitting.bankroll // self.grain
        self.goal = ceil(sitting.goal / self.grain)
        richest = sitting.bankroll + sitting.goal
        self.most_units = min(richest, sitting.max_stake or richest) // sitting.unit

        factors = [self._factor(kind) for kind in (LOST, WON)]
        growth = max(2, ceil(sitting.bet.pays[-1][0]), *map(ceil, factors))
        in_grains = 2 * (self.bankroll + self.goal + self.per_unit) * growth
        in_units = self.most_units * max(factor.numerator for factor in factors)
        self.is_wide = max(in_grains, in_units) >= 2**63
        self.dtype = object if self.is_wide else np.int64

        self.chances = np.array([float(chance) for _, chance in sitting.bet.pays])
        self.kinds = np.array([(gain >= 0) + (gain > 0) for gain in gains])
        self.gains = self.wholes(gains)
        if sitting.system == CUSTOM:
            self._tabulate_changes()
        else:
            self._tabulate_levels()

    def wholes(self, numbers: list[int]) -> Wholes:
        return np.array(numbers, self.dtype)

    def first_levels(self) -> Wholes:
        first = [self.sitting.first_level]
        return self.wholes(first) if self.sitting.system == CUSTOM else np.array(first)

    def _factor(self, kind: int) -> Fraction:
        """By which a custom system multiplies the stake. A reset is 0, plus the first stake."""
        change = (self.sitting.on_loss, Fraction(0), self.sitting.on_win)[kind]
        return Fraction(0) if change is None else 1 + change / 100

    def _tabulate_changes(self) -> None:
        by_kind = [self._factor(kind) for kind in (LOST, RETURNED, WON)]
        sitting, factors = self.sitting, [by_kind[kind] for kind in self.kinds]
        self.highest_units = self.most_units if max(factors) > 1 else sitting.first_level
        self.times = self.wholes([factor.numerator for factor in factors])
        self.over = self.wholes([factor.denominator for factor in factors])
        self.floors = self.wholes(
            [sitting.lowest_level if factor else sitting.first_level for factor in factors]
        )

    def _tabulate_levels(self) -> None:
        sitting = self.sitting
        units, moves = [], []
        highest = level = 0
        while level <= min(highest, sitting.rounds):
            units.append(min(sitting.units_at(level), self.most_units + 1))
            moves.append([sitting.next_level(level, pays) for pays in SAMPLE_PAYS])
            if units[-1] <= self.most_units:
                highest = max(highest, *moves[-1])
            level += 1
        self.units_by_level, self.highest_units = self.wholes(units), max(units)
        self.moves = np.array(moves).ravel()  # by kind: by pay, it could take 400 MB

    def units(self, levels: Wholes) -> Wholes:
        return levels if self.sitting.system == CUSTOM else self.units_by_level[levels]

    def next_levels(self, levels: Wholes, outcomes: Wholes) -> Wholes:
        """An outcome is a row's place in the bet's table."""
        if self.sitting.system == CUSTOM:
            changed = levels * self.times[outcomes] // self.over[outcomes]
            return np.asarray(np.maximum(changed, self.floors[outcomes]))
        return np.asarray(self.moves[levels * len(SAMPLE_PAYS) + self.kinds[outcomes]])

    def has_ended(self, profits: Wholes, next_units: Wholes) -> Flags:
        """By reaching the goal, or by a next stake that cannot be placed."""
        cannot_pay = next_units * self.per_unit - self.bankroll > profits
        return np.asarray((profits >= self.goal) | cannot_pay | (next_units > self.most_units))

    def amounts(self, profits: Wholes) -> Floats:
        if self.is_wide:  # a count of grains may be past any float
            return np.asarray(profits * self.grain.numerator / self.grain.denominator, np.float64)
        return np.asarray(profits * float(self.grain.numerator) / float(self.grain.denominator))
