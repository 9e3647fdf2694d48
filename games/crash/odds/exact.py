"""What each crash target costs, in exact fractions."""

from dataclasses import dataclass
from fractions import Fraction

from games.crash import rules
from games.fair.amounts import WHOLE, Edge, Point
from games.fair.messages import phrase
from games.fair.point import LOWEST_TARGET, chance_of_reaching


@dataclass(frozen=True)
class StatedGame:
    """Another site's game, as its maker states it."""

    name: str
    edges: tuple[Edge, ...]  # one, or the two ends of a range
    model: str
    mapping_published: str


OPERATORS = (
    StatedGame(
        "Bustabit, Stake, BC.Game", (Edge(100),), phrase("salted hash chain"), phrase("yes")
    ),
    StatedGame(
        "Aviator (Spribe)",
        (Edge(300),),
        phrase("server seed and three players' seeds"),
        phrase("no"),
    ),
    StatedGame(
        "Space XY (BGaming)",
        (Edge(300),),
        phrase("server seed and client seed"),
        phrase("not found"),
    ),
    StatedGame(
        "JetX (SmartSoft)", (Edge(380), Edge(110)), phrase("the provider's generator"), phrase("no")
    ),
)


def rtp(edge: Edge) -> Fraction:
    return 1 - Fraction(edge, WHOLE)


def bust_chance(edge: Edge) -> Fraction:
    """The share of rounds that end at 1.00, short of every target.

    >>> bust_chance(100)
    Fraction(2, 101)
    """
    return 1 - chance_of_reaching(LOWEST_TARGET, edge)


def expected_return(target: Point, edge: Edge) -> Fraction:
    return chance_of_reaching(target, edge) * Fraction(target, 100)


def drought_chance(target: Point, edge: Edge, rounds: int) -> Fraction:
    """The chance that so many rounds, named beforehand, all miss the target."""
    return (1 - chance_of_reaching(target, edge)) ** rounds


def after_delay(target: Point, ms: int) -> Point:
    """Where a cash-out lands if it arrives this long after the curve shows the target."""
    return max(target, rules.multiplier_at(rules.time_to(target) + ms))
