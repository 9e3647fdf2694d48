"""The board that every one-draw game shares."""

from typing import Any

from games.fair.instant import Instant
from games.fair.refusal import Refusal
from games.rounds.play import Scene


def instant_board(rules: Instant, scene: Scene) -> dict[str, Any]:
    context: dict[str, Any] = {"outcome": scene.state and scene.state.outcomes[0]}
    try:
        pays = rules.pays(scene.bet)
    except Refusal:  # the last round's target, which new terms no longer allow
        return context
    return context | {
        "pays": pays,
        "chance": rules.chance(scene.bet),
        "edge": rules.edge(scene.bet),
    }
