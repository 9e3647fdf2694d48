"""Hi-Lo: call the next card higher or lower, and cash out before a call fails.

>>> from games.fair.rules import Terms
>>> from games.fair.stream import draws
>>> bet = Bet(stake=1_000_000, terms=Terms(edge=100), params={"pricing": "classic"})
>>> state = RULES.replay(bet, ["lower", "cashout"], draws("0" * 63 + "1", "fairhand", 20)).state
>>> state.outcomes, state.status, multiplier_text(state.multiplier)
(('10S', '5D'), 'won', '1.28')
"""

from collections.abc import Mapping
from math import prod

from games.fair.amounts import (
    ONE,
    WHOLE,
    Figure,
    Multiplier,
    fixed,
    floor2,
    floor4,
    multiplier_text,
)
from games.fair.deck import CARDS, RANK_OF
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.rules import CASHOUT, Bet, State
from games.fair.run import Run, Wins
from games.fair.stream import Draw

ACE, KING = 1, 13
MOST_SKIPS = 500
PRICINGS = ("classic", "flat")


def winning_ranks(rank: int) -> dict[str, range]:
    """The two calls on a card of this rank, with the ranks that win each. A tie wins either way."""
    if rank == ACE:
        return {"higher": range(2, 14), "same": range(1, 2)}
    if rank == KING:
        return {"same": range(13, 14), "lower": range(1, 13)}
    return {"higher": range(rank, 14), "lower": range(1, rank + 1)}


def classic_step(ways: int) -> Multiplier:
    return floor2(13, ways)


_WINNERS = {card: winning_ranks(rank) for card, rank in RANK_OF.items()}
_WAYS = {card: {call: len(won) for call, won in calls.items()} for card, calls in _WINNERS.items()}


class HiLo(Run):
    slug = "hilo"
    name = phrase("Hi-Lo")
    summary = phrase("Call the next card higher or lower.")
    params = (Field("pricing", phrase("Pricing"), choices=PRICINGS, default="classic"),)
    all_moves = ("higher", "lower", "same", "skip", CASHOUT)
    faces = CARDS
    sides = 13
    classic_step = staticmethod(classic_step)  # so that a button shows its own version's step

    def start(self, bet: Bet, draw: Draw) -> State:
        return State(bet, (self.outcome(draw(0), bet.terms),))

    def calls(self, state: State) -> Mapping[str, int]:
        return _WAYS[state.outcomes[-1]]

    def free_moves(self, state: State) -> tuple[str, ...]:
        skips = len(state.outcomes) - 1 - len(state.wins)
        return ("skip",) if skips < MOST_SKIPS else ()

    def judge(self, state: State, call: str, outcome: str) -> bool:
        return RANK_OF[outcome] in _WINNERS[state.outcomes[-1]][call]

    def multiplier(self, bet: Bet, wins: Wins) -> Multiplier:
        kept = WHOLE - bet.terms.edge
        if bet.params["pricing"] == "flat":
            return floor4(kept * 13 ** len(wins), WHOLE * prod(wins))
        return floor2(kept * prod(map(self.classic_step, wins)), WHOLE * ONE ** len(wins))

    def why_not(self, state: State, move: str) -> str:
        if move == "skip" and state.status == "open":
            return Message(
                "no_skips_left",
                "A round allows {most} skips, and they are used up.",
                most=MOST_SKIPS,
            )
        return super().why_not(state, move)

    def explain_multiplier(self, state: State) -> list[str]:
        if not state.wins:
            return []
        kept = fixed(WHOLE - state.bet.terms.edge, 4)
        reached = multiplier_text(self.multiplier(state.bet, state.wins))
        if state.bet.params["pricing"] == "flat":
            return [f"floor4({kept} × {' × '.join(f'13/{k}' for k in state.wins)}) = {reached}"]
        steps = {k: multiplier_text(self.classic_step(k)) for k in state.wins}
        return [
            *(
                phrase(
                    "a call won by {k} of 13 ranks: floor2(13/{k}) = {step}", k=k, step=Figure(step)
                )
                for k, step in steps.items()
            ),
            f"floor2({' × '.join(steps[k] for k in state.wins)} × {kept}) = {reached}",
        ]


RULES = HiLo()
