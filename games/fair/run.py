"""Games played as a run: call after call, until a loss or a cash-out."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from games.fair.amounts import ONE, Chips, Multiplier
from games.fair.refusal import Refusal
from games.fair.rules import CASHOUT, NOTHING, Bet, Rules, State, Status
from games.fair.stream import Draw

Wins = tuple[int, ...]


@dataclass(frozen=True)
class Price:
    """What a run with these wins is worth, and what reaching it costs."""

    wins: Wins
    chance: Fraction
    multiplier: Multiplier  # as paid, so lower than the recorded one where the max profit bites
    payout: Chips
    capped: bool
    returns: Fraction

    @property
    def edge(self) -> Fraction:
        return 1 - self.returns


class Run(Rules):
    ties = 0  # of the `sides`, how many leave a call undecided
    most_wins: int | None = None

    @abstractmethod
    def calls(self, state: State) -> Mapping[str, int]:
        """The calls open now, each with its ways to win out of `sides`."""

    @abstractmethod
    def judge(self, state: State, call: str, outcome: str) -> bool | None:
        """Whether the call wins on this outcome; None for a tie."""

    @abstractmethod
    def multiplier(self, bet: Bet, wins: Wins) -> Multiplier:
        """The multiplier after one or more wins."""

    def free_moves(self, state: State) -> tuple[str, ...]:
        """Moves that draw and risk nothing."""
        return ()

    def start(self, bet: Bet, draw: Draw) -> State:
        return State(bet)

    def open_moves(self, state: State) -> tuple[str, ...]:
        if state.status != "open":
            return ()
        return (*self.calls(state), *self.free_moves(state), *((CASHOUT,) if state.wins else ()))

    def step(self, state: State, move: str, draw: Draw) -> State:
        if move not in self.open_moves(state):
            raise Refusal(self.why_not(state, move))
        bet, standing, wins, drift = state.bet, state.multiplier, state.wins, state.drift
        if move == CASHOUT:
            return State(bet, state.outcomes, "won", standing, wins, drift)

        outcome = self.outcome(draw(len(state.outcomes)), bet.terms)
        outcomes = (*state.outcomes, outcome)
        ways = self.calls(state).get(move)
        if ways is None:
            return State(bet, outcomes, "open", standing, wins, drift)

        more = (*wins, ways)
        raised = self.multiplier(bet, more)
        drift += ways * bet.pay(raised) - (self.sides - self.ties) * bet.pay(standing)
        won = self.judge(state, move, outcome)
        if won is None:
            return State(bet, outcomes, "open", standing, wins, drift)
        if not won:
            return State(bet, outcomes, "lost", NOTHING, wins, drift)
        status: Status = "won" if bet.reaches_cap(raised) or len(more) == self.most_wins else "open"
        return State(bet, outcomes, status, raised, more, drift)

    def price(self, bet: Bet, wins: Wins) -> Price:
        multiplier = self.multiplier(bet, wins) if wins else ONE
        chance = Fraction(prod(wins), (self.sides - self.ties) ** len(wins))
        payout = bet.pay(multiplier)
        paid = Multiplier(payout * ONE // bet.stake)
        returns = chance * payout / bet.stake
        return Price(wins, chance, paid, payout, bet.reaches_cap(multiplier), returns)
