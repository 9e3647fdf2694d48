"""The board that every ladder game shares."""

from fractions import Fraction
from typing import Any

from games.fair.ladder import Ladder
from games.fair.rules import CASHOUT
from games.rounds.play import Scene

RUNGS_IN_VIEW = 5
RUNGS_IN_TABLE = 25


def ladder_board(rules: Ladder, scene: Scene) -> dict[str, Any]:
    state, live = scene.state, scene.live
    wins = len(state.wins) if state else 0
    bet = state.bet if state else scene.bet
    # They differ while a round that ended under earlier rules is still on the board.
    shown, offered = rules.governing(bet), rules.governing(scene.bet)
    rungs = shown.rungs(bet, wins + RUNGS_IN_VIEW)
    context: dict[str, Any] = {
        "wins": wins,
        "rungs": rungs[: max(wins + 3, RUNGS_IN_VIEW)][-RUNGS_IN_VIEW:],
        "all_rungs": lambda: offered.rungs(scene.bet, RUNGS_IN_TABLE),  # only whole pages call it
        "chance": Fraction(1, offered.sides),
        "standing": live and shown.price(live.bet, live.wins),
        "first_pays": offered.multiplier(scene.bet, (1,)),  # before the max profit cuts it
        "offer": offered.price(scene.bet, (*(live.wins if live else ()), 1)),
    }
    if state and state.outcomes:
        call = next(move for move in reversed(scene.moves) if move != CASHOUT)
        outcome = state.outcomes[-1]
        won = shown.judge(state, call, outcome)
        context |= {
            "call": call,
            "outcome": outcome,
            "tie": won is None,
            "climbed": won and scene.moves[-1] != CASHOUT,
        }
    return context
