"""Games of one draw against a target, settled as soon as the stake is down."""

from abc import abstractmethod
from fractions import Fraction

from games.fair import parsing
from games.fair.amounts import (
    CENT,
    ONE,
    Chips,
    Multiplier,
    Point,
    chips_text,
    hundredths_text,
    times,
)
from games.fair.fields import Field
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.fair.rules import NOTHING, Bet, Rules, State
from games.fair.stream import Draw


def target_field(example: str) -> Field:
    return Field(
        "target",
        phrase("Target"),
        lambda text: hundredths_text(parsing.point(text)),
        example=example,
        numeric=True,
    )


def point_of(text: str) -> Point:
    """A target or an outcome in its canonical text, which has exactly two decimals."""
    return Point(int(text.replace(".", "")))


def check_max_profit(stake: Chips, multiplier: Multiplier, max_profit: Chips) -> None:
    if times(stake, multiplier) - stake <= max_profit:
        return
    largest = max_profit * ONE // (multiplier - ONE) // CENT * CENT
    advice = phrase(
        "The largest stake that fits is {stake}.", stake=chips_text(largest, grouped=True)
    )
    if largest < parsing.MIN_STAKE:
        advice = phrase("No stake fits this target, so choose an easier one.")
    limit = chips_text(max_profit, grouped=True)
    raise Refusal.of(
        "over_max_profit",
        "That win would pass the max profit of {limit}. {advice}",
        "stake",
        limit=limit,
        advice=advice,
    )


class Instant(Rules):
    @abstractmethod
    def pays(self, bet: Bet) -> Multiplier:
        """What a win pays. Refuses a target outside the range, naming the range."""

    @abstractmethod
    def chance(self, bet: Bet) -> Fraction: ...

    @abstractmethod
    def wins(self, bet: Bet, outcome: Point) -> bool: ...

    @abstractmethod
    def drift(self, bet: Bet, multiplier: Multiplier) -> int:
        """The bet's expected result, times `sides`."""

    def edge(self, bet: Bet) -> Fraction:
        return 1 - self.chance(bet) * self.pays(bet) / ONE

    def start(self, bet: Bet, draw: Draw) -> State:
        multiplier = self.pays(bet)
        check_max_profit(bet.stake, multiplier, bet.terms.max_profit)
        outcome = self.outcome(draw(0), bet.terms)
        if self.wins(bet, point_of(outcome)):
            return State(bet, (outcome,), "won", multiplier, (), self.drift(bet, multiplier))
        return State(bet, (outcome,), "lost", NOTHING, (), self.drift(bet, multiplier))
