"""Runs in which every win is the same bet again, so the multipliers form a ladder."""

from collections.abc import Mapping

from games.fair.amounts import WHOLE, Edge, Multiplier, fixed, floor2, multiplier_text
from games.fair.rules import CASHOUT, Bet, State
from games.fair.run import Price, Run, Wins


class Ladder(Run):
    """A subclass names its `faces` and says, in `beats`, which face each call wins against."""

    beats: Mapping[str, str]

    def __init__(self) -> None:
        self.sides = len(self.faces)
        self.all_moves = (*self.faces, CASHOUT)
        self._calls = dict.fromkeys(self.faces, 1)

    def calls(self, state: State) -> Mapping[str, int]:
        return self._calls

    def judge(self, state: State, call: str, outcome: str) -> bool | None:
        if outcome == self.beats[call]:
            return True
        return None if outcome == call else False

    def base(self, edge: Edge) -> Multiplier:
        """The pay for a win that makes one draw, ties and all, return 1 - edge."""
        return Multiplier(self.sides * (WHOLE - edge) - self.ties * WHOLE)

    def multiplier(self, bet: Bet, wins: Wins) -> Multiplier:
        return floor2(self.base(bet.terms.edge) ** len(wins), WHOLE ** len(wins))

    def rungs(self, bet: Bet, count: int) -> list[Price]:
        """The price of the first `count` rungs, or as far as a run can go."""
        rungs = []
        for wins in range(1, count + 1):
            rungs.append(self.price(bet, (1,) * wins))
            if rungs[-1].capped or wins == self.most_wins:
                break
        return rungs

    def explain_multiplier(self, state: State) -> list[str]:
        if not state.wins:
            return []
        edge = state.bet.terms.edge
        base = multiplier_text(self.base(edge))
        less_ties = f" − {self.ties}" if self.ties else ""
        reached = multiplier_text(self.multiplier(state.bet, state.wins))
        return [
            f"base = {self.sides} × (1 − {fixed(edge, 4)}){less_ties} = {base}",
            f"floor2({base}^{len(state.wins)}) = {reached}",
        ]
