"""What every seed-pair game has in common: a bet, a state, and the moves between states."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Self, cast

from games.fair.amounts import (
    CHIP,
    ONE,
    Chips,
    Edge,
    Figure,
    Multiplier,
    chips_text,
    multiplier_text,
    times,
)
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from games.fair.stream import Draw, below

Status = Literal["open", "won", "lost"]

DEFAULT_MAX_PROFIT = Chips(1_000_000 * CHIP)
NOTHING = Multiplier(0)
CASHOUT = "cashout"


@dataclass(frozen=True, slots=True)
class Terms:
    """What the house offered when a round began. A later setting never changes them."""

    edge: Edge
    max_profit: Chips = DEFAULT_MAX_PROFIT
    rules: int = 1


# The next three are never changed once made. They are not frozen, which would slow an audit by a tenth.
@dataclass(slots=True)
class Bet:
    stake: Chips
    terms: Terms
    params: Mapping[str, str]

    def pay(self, multiplier: Multiplier) -> Chips:
        return Chips(min(self.stake * multiplier // ONE, self.stake + self.terms.max_profit))

    def reaches_cap(self, multiplier: Multiplier) -> bool:
        return times(self.stake, multiplier) >= self.stake + self.terms.max_profit


@dataclass(slots=True)
class State:
    """A round so far. It holds the draws that were played, and so nothing secret."""

    bet: Bet
    outcomes: tuple[str, ...] = ()
    status: Status = "open"
    multiplier: Multiplier = ONE
    wins: tuple[int, ...] = ()  # for each call won, the ways there were to win it
    drift: int = 0  # the expected result of the moves so far, in chips times the rules' `sides`

    @property
    def value(self) -> Chips:
        """What the round paid, or while it is open what it stands at."""
        return self.bet.pay(self.multiplier)

    @property
    def payout(self) -> Chips | None:
        return None if self.status == "open" else self.value


@dataclass(slots=True)
class Replay:
    """How far a list of moves got: all the way, unless `refusal` says why not."""

    state: State
    played: int
    refusal: str = ""


class Rules(ABC):
    """One version of one game. Play, prices, odds and the verifier all go through it."""

    slug: str
    name: str
    summary: str
    version = 1
    previous: "Rules | None" = None  # the version this one replaced, kept for its rounds
    default_edge = Edge(100)
    params: tuple[Field, ...] = ()  # chosen with the stake; each reads to its canonical text
    all_moves: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()  # what a draw can show; empty where it shows a number
    sides: int  # the equally likely cases that a move's chance is counted in

    def at(self, version: int) -> Self:
        if version == self.version:
            return self
        if self.previous is None:
            raise Refusal.of(
                "unknown_rules",
                "This release knows no version {version} of {game}.",
                "rules",
                version=version,
                game=self.name,
            )
        return cast(Self, self.previous.at(version))

    def governing(self, bet: Bet) -> Self:
        """The version that the bet was placed under, which alone may price it."""
        return self.at(bet.terms.rules)

    def outcome(self, h: int, terms: Terms) -> str:
        return self.faces[below(h, len(self.faces))]

    def explain_draw(self, h: int, terms: Terms) -> str:
        count = len(self.faces)
        return phrase("floor(fraction × {count}) = {place}", count=count, place=below(h, count))

    @abstractmethod
    def start(self, bet: Bet, draw: Draw) -> State:
        """The state once the stake is down. Refuses a bet that the rules do not allow."""

    @abstractmethod
    def explain_multiplier(self, state: State) -> list[str]:
        """The arithmetic behind the multiplier, a line a step."""

    def open_moves(self, state: State) -> tuple[str, ...]:
        """The moves allowed now: both the buttons offered and the moves accepted."""
        return ()

    def step(self, state: State, move: str, draw: Draw) -> State:
        raise Refusal(self.why_not(state, move))

    def why_not(self, state: State, move: str) -> str:
        if move not in self.all_moves:
            return Message(
                "unknown_move", "{move} is not a move in {game}.", move=quoted(move), game=self.name
            )
        if state.status != "open":
            return Message("round_over", "That round is already over.")
        if move == CASHOUT:
            return Message("nothing_to_cash_out", "You can cash out once you have a win.")
        return Message(
            "move_not_open",
            "{move} is not open now. Choose from: {moves}.",
            move=quoted(move),
            moves=", ".join(self.open_moves(state)),
        )

    def replay(self, bet: Bet, moves: Iterable[str], draw: Draw) -> Replay:
        state, played = self.start(bet, draw), 0
        for move in moves:
            try:
                state = self.step(state, move, draw)
            except Refusal as refusal:
                return Replay(state, played, refusal.message)
            played += 1
        return Replay(state, played)

    def expected(self, state: State) -> Chips:
        """The sum of each move's expected change in cash-out value, to the nearest millionth."""
        return Chips((2 * state.drift + self.sides) // (2 * self.sides))


def explain_payout(bet: Bet, multiplier: Multiplier) -> str:
    uncapped = times(bet.stake, multiplier)
    line = f"{chips_text(bet.stake)} × {multiplier_text(multiplier)} = {chips_text(uncapped)}"
    if uncapped > bet.pay(multiplier):
        return phrase(
            "{line}, cut to {payout} by the max profit",
            line=Figure(line),
            payout=Figure(chips_text(bet.pay(multiplier))),
        )
    return line
