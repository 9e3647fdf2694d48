"""A system's replay, as its page shows it."""

import math
from functools import partial
from typing import Any

from games.fair.amounts import Figure
from games.systems.price import SittingPrice
from verifier.systems import wording
from verifier.systems.replay import telling
from verifier.systems.replay.playing import PlayedRound, SystemReplay

AT_EACH_END = 50  # rounds that the page links; the JSON and the CSV have all


def shown(replay: SystemReplay, price: SittingPrice) -> dict[str, Any]:
    rounds = replay.rounds
    is_cut = len(rounds) > 2 * AT_EACH_END
    linked = rounds[:AT_EACH_END] + rounds[-AT_EACH_END:] if is_cut else rounds
    return {
        "summary": telling.summary(replay, price),
        "notes": replay.notes,
        "rows": [_row(replay, played) for played in linked],
        "at_each_end": is_cut and AT_EACH_END,
    }


def balances(replay: SystemReplay) -> list[tuple[int, float]]:
    every = [replay.sitting.bankroll, *(played.balance for played in replay.rounds)]
    return list(enumerate(map(float, every)))


def _row(replay: SystemReplay, played: PlayedRound) -> dict[str, object]:
    # Down to a hundredth of the first stake, so that a sitting in coins shows its steps too.
    places = max(2, 2 - math.floor(math.log10(replay.sitting.stake)))
    amount = partial(wording.amount, places=places)
    return {
        "number": str(played.drawn.number),
        "address": replay.address(played),
        "outcomes": Figure(played.settled.outcomes.replace(",", ", ")),
        "stake": amount(played.stake),
        "paid": amount(played.stake * played.settled.multiplier),
        "balance": amount(played.balance),
    }
