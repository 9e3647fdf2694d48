"""How much likelier some results are under a cheat than under fair play.

Such a ratio is averaged over many strengths of cheating, and its p-value is one over that. By
Ville's inequality it holds however the player varied the bets, and whenever they chose to stop.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, log
from operator import add
from typing import NamedTuple

Tilts = tuple[float, ...]  # a cheat makes a score s likelier by exp(tilt × s)


@dataclass(eq=False, slots=True)
class ScoreOdds:
    """The fair chance of each score, and that of a win."""

    chances: dict[float, float]
    win: float

    def steps(self, score: float, tilts: Tilts) -> list[float]:
        """The log ratio of that score, at each tilt."""
        return [tilt * score - norm for tilt, norm in zip(tilts, _norms(self, tilts), strict=True)]


@lru_cache(4_096)  # not kept with the odds, since a long history has a great many
def _norms(odds: ScoreOdds, tilts: Tilts) -> list[float]:
    logs = [(score, log(chance)) for score, chance in odds.chances.items() if chance]
    return [log_sum([tilt * score + each for score, each in logs]) for tilt in tilts]


class Scored(NamedTuple):
    odds: ScoreOdds
    score: float
    won: bool


@lru_cache(4_096)
def trial(chance: float, won: bool, prize: float = 1) -> Scored:
    """One that scores its prize, or nothing."""
    return Scored(ScoreOdds({0: 1 - chance, prize: chance}, chance), prize * won, won)


class Likelihood:
    def __init__(self, tilts: Tilts) -> None:
        self.tilts, self.logs = tilts, [0.0] * len(tilts)
        self.trials, self.wins, self.due = 0, 0, 0.0

    def add(self, each: Scored) -> None:
        self.logs = list(map(add, self.logs, each.odds.steps(each.score, self.tilts)))
        self.trials, self.wins = self.trials + 1, self.wins + each.won
        self.due += each.odds.win

    def include(self, other: "Likelihood") -> None:
        self.logs = list(map(add, self.logs, other.logs))
        self.trials, self.wins = self.trials + other.trials, self.wins + other.wins
        self.due += other.due

    @property
    def weight(self) -> float:
        """The log of the ratio."""
        return log_mean(self.logs)


def log_sum(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + log(sum([exp(each - most) for each in logs]))


def log_mean(logs: Sequence[float]) -> float:
    return log_sum(logs) - log(len(logs))


def p_value(weight: float) -> float:
    """
    >>> round(p_value(log(50)), 6), p_value(-3)
    (0.02, 1.0)
    """
    return exp(-max(weight, 0))
