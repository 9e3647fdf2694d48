from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.fair.amounts import Multiplier, floor4
from games.fair.messages import phrase
from games.fair.rules import CASHOUT, State
from games.fair.run import Price
from games.hilo.models import HiloRound
from games.hilo.rules import RULES
from games.rounds.play import Scene, play_page
from games.ui.http import page_methods

CARDS_IN_STRIP = 24
OR_SAME = {"higher": phrase("Higher or same"), "lower": phrase("Lower or same")}
STRICTLY = {"higher": phrase("Higher"), "lower": phrase("Lower"), "same": phrase("Same")}


@dataclass(frozen=True)
class Button:
    move: str
    label: str
    chance: Fraction | None = None
    step: Multiplier | None = None
    price: Price | None = None


def buttons(state: State | None) -> list[Button]:
    if state is None:
        return [Button(move, label) for move, label in OR_SAME.items()]
    rules = RULES.governing(state.bet)
    calls = rules.calls(state)
    labels = STRICTLY if "same" in calls else OR_SAME
    offered = []
    for move, ways in calls.items():
        price = rules.price(state.bet, (*state.wins, ways))
        # The edge is taken once, from the total, so a step is the bare price of its call.
        classic = state.bet.params["pricing"] == "classic"
        step = rules.classic_step(ways) if classic else floor4(rules.sides, ways)
        offered.append(Button(move, labels.get(move, move), Fraction(ways, 13), step, price))
    return offered


def board(scene: Scene) -> dict[str, Any]:
    cards = scene.state.outcomes if scene.state else ()
    drawn_by = ("start", *(move for move in scene.moves if move != CASHOUT))
    return {
        "card": cards[-1] if cards else None,
        "strip": list(zip(cards, drawn_by, strict=False))[::-1][:CARDS_IN_STRIP],
        "buttons": buttons(scene.live),
        "standing": scene.live
        and RULES.governing(scene.bet).price(scene.live.bet, scene.live.wins),
    }


@page_methods
def play(request: HttpRequest) -> HttpResponse:
    return play_page(request, RULES, HiloRound, board)
