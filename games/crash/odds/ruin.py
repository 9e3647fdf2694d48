"""The chance of going broke with a fixed stake and target, summed over every path.

`games.systems` gives the same chance, but steps through every round and carries a goal: at 100,000
rounds it takes some 60 times as long as this, and more than a request has.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from games.crash.odds import binomial
from games.fair import budget
from games.fair.amounts import Chips, Edge, Point
from games.fair.point import chance_of_reaching

NEGLIGIBLE = 1e-16
TRIM_EVERY = 64

Chances = NDArray[np.float64]


def _spread_of_wins(rounds: int, win: float) -> Chances:
    chances = np.array([binomial.exactly(wins, rounds, win) for wins in range(rounds + 1)])
    return chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]


def chances_of_ruin(
    bankroll: Chips, stake: Chips, target: Point, edge: Edge, checkpoints: Sequence[int]
) -> list[float]:
    """For each number of rounds, the chance of being left with less than a stake by then.

    A player with w wins runs out at one round only: floor(bankroll / stake + w * target). So the
    spread of wins among those still playing is carried from each such round to the next.
    """
    win = float(chance_of_reaching(target, edge))
    wins_in = cache(lambda rounds: _spread_of_wins(rounds, win))
    last = max(checkpoints)
    ruined = np.zeros(last + 1)
    playing, fewest, now = np.ones(1), 0, 0  # playing[i] is the chance of fewest + i wins
    for wins in count():
        budget.check()
        runs_out = (100 * bankroll + wins * stake * target) // (100 * stake)
        if runs_out > last or not playing.size:
            break
        playing, now = np.convolve(playing, wins_in(runs_out - now)), runs_out
        if fewest == wins:
            ruined[now], playing, fewest = playing[0], playing[1:], fewest + 1
        if wins % TRIM_EVERY == 0:
            kept = np.flatnonzero(playing > NEGLIGIBLE)
            if not kept.size:
                break
            playing, fewest = playing[kept[0] : kept[-1] + 1], fewest + int(kept[0])
    by_round = ruined.cumsum()
    return [min(1.0, float(by_round[rounds])) for rounds in checkpoints]
