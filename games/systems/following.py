"""Follows all the ways that a sitting can go, a round at a time.

While the work allows, every state of profit and level is carried with its chance. If the work runs
out first, runs are drawn from the states still in play, and each is played on with random draws. So
nothing that was counted is lost, and only the chance still in play is open to error.

Work is counted, never timed, so the same sitting always gets the same answer. Its unit is one
round of one simulated run.
"""

from copy import deepcopy

import numpy as np

from games.fair import budget
from games.systems.lattice import Flags, Lattice, Wholes
from games.systems.results import Floats, ResultChances
from games.systems.rules import ENDINGS, Ending, Sitting

SEED = 20_260_101
QUANTILES = (0.001, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 0.999)
EVEN_MARKS = 32

COUNTING_SHARE = 0.65  # of the work
WORK_OF_A_BRANCH = 3
WORK_OF_A_COUNTED_ROUND = 2_000  # whatever its size, over that of a simulated one
WORK_OF_AN_ENDED_STATE = 10
WIDE_SLOWDOWN = 12
SEARCH_SLOWDOWN = 2  # of a simulation whose bet has more than two outcomes
MOST_BRANCHES = 200_000  # in one round, for memory's sake
TRIAL_RUNS, FEWEST_RUNS, MOST_RUNS = 100, 1_000, 50_000
NEGLIGIBLE = 1e-16


def marks(rounds: int) -> set[int]:
    """The rounds at which the spread is taken: evenly, and closer at first for short sittings."""
    even = {rounds * n // EVEN_MARKS for n in range(1, EVEN_MARKS + 1)}
    early = {round(1.5**n) for n in range(rounds.bit_length() * 2)}
    return even | {mark for mark in early if mark * 8 < rounds}


class Following:
    """Once made, it has followed the sitting to its end."""

    def __init__(self, sitting: Sitting, work: int) -> None:
        self.sitting, self.lattice = sitting, Lattice(sitting)
        self.slowdown = WIDE_SLOWDOWN if self.lattice.is_wide else 1
        self.marks = marks(sitting.rounds)

        self.played = 0
        self.profits, self.levels = self.lattice.wholes([0]), self.lattice.first_levels()
        self.chances: Floats = np.ones(1)

        self.ended: dict[Ending, list[tuple[Floats, Floats]]] = {end: [] for end in ENDINGS}
        self.just_ended: list[tuple[Wholes, Floats]] = []
        self.spread = {0: [0.0] * len(QUANTILES)}
        self.counted_units = 0.0  # staked on average, in the rounds that were counted
        self.simulated_chance = 0.0
        self.run_units: Floats = np.empty(0)  # staked by each simulated run

        self._count(work * COUNTING_SHARE)
        self._file_endings()
        self.counted = {end: self.results(end).chance for end in ENDINGS}
        if self._goes_on():
            self._simulate(work * (1 - COUNTING_SHARE))
        self._take_spread()
        self.ended["unfinished"].append((self.lattice.amounts(self.profits), self.chances))

    def results(self, ending: Ending) -> ResultChances:
        return ResultChances.gathered(self.ended[ending])

    def _goes_on(self) -> bool:
        budget.check()
        return self.played < self.sitting.rounds and self.chances.size > 0

    def _count(self, work: float) -> None:
        lattice, sitting = self.lattice, self.sitting
        outcomes = np.arange(len(lattice.chances))[:, None]
        # A rare state may still hold a large stake, so the deeper the pocket, the less is dropped.
        negligible = NEGLIGIBLE * float(sitting.stake / (sitting.bankroll + sitting.goal))
        while self._goes_on():
            branches = self.chances.size * outcomes.size * self.slowdown
            work -= WORK_OF_A_COUNTED_ROUND + branches * WORK_OF_A_BRANCH
            if work < 0 or branches > MOST_BRANCHES:
                return
            units = lattice.units(self.levels)
            self.counted_units += float((units.astype(np.float64) * self.chances).sum())
            self.profits = (self.profits + units * lattice.gains[outcomes]).ravel()
            self.levels = lattice.next_levels(self.levels, outcomes).ravel()
            self.chances = (self.chances * lattice.chances[outcomes]).ravel()
            self._merge()
            ended = self._end_round()
            work -= int(np.count_nonzero(ended)) * WORK_OF_AN_ENDED_STATE * self.slowdown
            self._keep(~ended & (self.chances > negligible))
            self._mark()

    def _merge(self) -> None:
        """Paths that came to the same profit and level become one state."""
        span = self.lattice.bankroll + self.lattice.goal + 1
        # The key only brings equals together, so no harm is done if it wraps or two share it.
        keys = self.levels.astype(self.lattice.dtype, copy=False) * span + self.profits
        order = keys.argsort(kind="stable")  # quick on the sorted runs that a round leaves
        profits, levels = self.profits[order], self.levels[order]
        is_new = np.ones(order.size, bool)
        is_new[1:] = (profits[1:] != profits[:-1]) | (levels[1:] != levels[:-1])
        firsts = is_new.nonzero()[0]
        self.profits, self.levels = profits[firsts], levels[firsts]
        self.chances = np.bincount(is_new.cumsum(), self.chances[order])[1:].astype(np.float64)

    def _simulate(self, work: float) -> None:
        """As many runs as the work allows. If they end early, a trial shows how many that is."""
        work /= self.slowdown * (1 if self.lattice.chances.size == 2 else SEARCH_SLOWDOWN)
        rounds_left = self.sitting.rounds - self.played
        runs = max(int(work / rounds_left), FEWEST_RUNS // self.slowdown)
        if runs < MOST_RUNS:
            trial = deepcopy(self, {id(same): same for same in (self.lattice, self.sitting)})
            bets = trial._play(TRIAL_RUNS, until=self.played + rounds_left // 4)
            mean_length = (bets + trial.chances.size * rounds_left) / TRIAL_RUNS
            runs = max(runs, int(work / (mean_length + rounds_left / TRIAL_RUNS)))
        self._play(min(runs, MOST_RUNS), until=self.sitting.rounds)

    def _play(self, runs: int, until: int) -> int:
        """Draws runs from the states in play, plays them on, and returns the number of bets."""
        lattice, random = self.lattice, np.random.default_rng([SEED, until])
        self.simulated_chance = float(self.chances.sum())
        drawn = random.choice(self.chances.size, runs, p=self.chances / self.simulated_chance)
        self.profits, self.levels = self.profits[drawn], self.levels[drawn]
        self.chances = np.full(runs, self.simulated_chance / runs)

        bounds = lattice.chances.cumsum()[:-1]
        staked, staked_by_ended = np.zeros(runs), []
        bets = 0
        while self._goes_on() and self.played < until:
            bets += staked.size
            outcomes = _outcomes(random.random(staked.size), bounds)
            units = lattice.units(self.levels)
            staked += units.astype(np.float64)
            self.profits = self.profits + units * lattice.gains[outcomes]
            self.levels = lattice.next_levels(self.levels, outcomes)
            ended = self._end_round()
            if ended.any():
                staked_by_ended.append(staked[ended])
                staked = staked[~ended]
                self._keep(~ended)
            self._mark()
        self.run_units = np.concatenate([staked, *staked_by_ended])
        return bets

    def _end_round(self) -> Flags:
        self.played += 1
        ended = self.lattice.has_ended(self.profits, self.lattice.units(self.levels))
        if ended.any():
            self.just_ended.append((self.profits[ended], self.chances[ended]))
        return ended

    def _keep(self, kept: Flags) -> None:
        self.profits, self.levels = self.profits[kept], self.levels[kept]
        self.chances = self.chances[kept]

    def _mark(self) -> None:
        if self.played in self.marks:
            self._take_spread()

    def _file_endings(self) -> None:
        if not self.just_ended:
            return
        profits, chances = map(np.concatenate, zip(*self.just_ended, strict=True))
        self.just_ended = []
        reached = profits >= self.lattice.goal
        for ending, chosen in zip(ENDINGS, (reached, ~reached), strict=False):
            self.ended[ending].append((self.lattice.amounts(profits[chosen]), chances[chosen]))
            merged = self.results(ending)
            self.ended[ending] = [(merged.results, merged.chances)]

    def _take_spread(self) -> None:
        """A sitting that has ended stays in the spread, at its last balance."""
        self._file_endings()
        playing = (self.lattice.amounts(self.profits), self.chances)
        everyone = ResultChances.gathered([playing, *self.ended["reach"], *self.ended["broke"]])
        self.spread[self.played] = everyone.quantiles(QUANTILES)


def _outcomes(draws: Floats, bounds: Floats) -> Wholes:
    if bounds.size == 1:  # most bets, and far quicker than a search
        return np.asarray(draws >= bounds[0], np.intp)
    return bounds.searchsorted(draws, side="right")
