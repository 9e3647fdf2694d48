"""What a sitting costs, and how it may go. This imports NumPy, so import it where it is used.

>>> from fractions import Fraction
>>> from games.systems.rules import BetTable
>>> bet = BetTable.win_or_lose(Fraction(495, 1000), Fraction(2))
>>> answer = price(Sitting(bet, "martingale", Fraction(1), Fraction(1023), Fraction(1), 1000))
>>> answer.method, round(answer.broke / 0.505**10, 9), round(answer.mean_result("broke"))
('exact', 1.0, -1023)
"""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

from games.systems.following import QUANTILES, SEED, Following
from games.systems.results import ResultChances
from games.systems.rules import ENDINGS, Ending, Sitting

WORK = 90_000_000  # in the units of `following.py`
DEVIATIONS = 4  # with 3, the bounds on a rare ending miss in more than 1 simulation of 100


@dataclass(frozen=True, eq=False)
class SittingPrice:
    sitting: Sitting
    endings: dict[Ending, ResultChances]
    bounds: dict[Ending, tuple[float, float]]  # between which each ending's true chance lies
    final: ResultChances  # of all endings together: `at_most` and `at_least` say how unusual one is
    spread: dict[int, dict[float, float]]  # the balance, by round and then by each of QUANTILES
    staked: float
    staked_error: float
    runs: int  # that were simulated

    @property
    def reach(self) -> float:
        return self.endings["reach"].chance

    @property
    def broke(self) -> float:
        return self.endings["broke"].chance

    @property
    def unfinished(self) -> float:
        return self.endings["unfinished"].chance

    @property
    def cost(self) -> float:
        return float(self.sitting.bet.edge) * self.staked

    @property
    def cost_error(self) -> float:
        return abs(float(self.sitting.bet.edge)) * self.staked_error

    @property
    def method(self) -> Literal["exact", "simulated"]:
        return "simulated" if self.runs else "exact"

    @property
    def error(self) -> float:
        """The most by which any of the three chances may be out. 0 when they are exact."""
        chances = {ending: results.chance for ending, results in self.endings.items()}
        return max(abs(bound - chances[end]) for end in ENDINGS for bound in self.bounds[end])

    def mean_result(self, ending: Ending) -> float | None:
        """The average profit of the sittings that end so, if any were found."""
        return self.endings[ending].mean

    def as_json(self) -> dict[str, object]:
        simulation = {
            "error": self.error,
            "bounds": {ending: list(bounds) for ending, bounds in self.bounds.items()},
            "staked_error": self.staked_error,
            "cost_error": self.cost_error,
            "runs": self.runs,
            "seed": SEED,
        }
        return {
            **{ending: results.chance for ending, results in self.endings.items()},
            "staked": self.staked,
            "cost": self.cost,
            "mean_result": {ending: self.mean_result(ending) for ending in ENDINGS},
            "method": self.method,
            **(simulation if self.runs else {}),
        }


def price(sitting: Sitting, work: int = WORK) -> SittingPrice:
    followed = Following(sitting, work)
    endings = {ending: followed.results(ending) for ending in ENDINGS}
    bankroll = float(sitting.bankroll)
    staked, staked_error = _staked(followed)
    return SittingPrice(
        sitting,
        endings,
        {end: _bounds(followed, end, endings[end].chance) for end in ENDINGS},
        ResultChances.gathered((each.results, each.chances) for each in endings.values()),
        {
            played: {q: bankroll + result for q, result in zip(QUANTILES, results, strict=True)}
            for played, results in followed.spread.items()
        },
        staked,
        staked_error,
        followed.run_units.size,
    )


def _bounds(followed: Following, ending: Ending, chance: float) -> tuple[float, float]:
    """Wilson's interval on the simulated part. It leaves room for an ending that no run met."""
    runs, counted = followed.run_units.size, followed.counted[ending]
    if not runs:
        return chance, chance
    part = followed.simulated_chance
    share, unseen = min(max((chance - counted) / part, 0.0), 1.0), DEVIATIONS**2 / runs
    middle = share + unseen / 2
    width = sqrt(unseen * share * (1 - share) + unseen**2 / 4)
    low, high = (counted + part * (middle + side) / (1 + unseen) for side in (-width, width))
    return max(0.0, min(low, chance)), min(1.0, max(high, chance))


def _staked(followed: Following) -> tuple[float, float]:
    """The expected total of stakes, and its error."""
    unit, runs = float(followed.sitting.unit), followed.run_units
    counted = unit * followed.counted_units
    if not runs.size:
        return counted, 0.0
    seen = DEVIATIONS * float(runs.std()) / sqrt(runs.size)
    # A streak that no run met may climb to the highest stake, and stake about twice that in all.
    unseen = DEVIATIONS**2 / runs.size * 2 * followed.lattice.highest_units
    scale = unit * followed.simulated_chance
    return counted + scale * float(runs.mean()), scale * (seen + unseen)
