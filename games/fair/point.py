"""The multiplier that limbo and crash draw, and the targets that are set against it."""

from fractions import Fraction

from games.fair.amounts import WHOLE, Edge, Figure, Point, fixed, hundredths_text
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.fair.stream import SPAN

LOWEST_TARGET = Point(101)
HIGHEST_TARGET = Point(100_000_000)


def point(h: int, edge: Edge) -> Point:
    """max(1, floor2(rtp * 2^52 / (2^52 - h))), where rtp is 1 - edge.

    >>> point(0, 100), point(2**51, 100)
    (100, 198)
    """
    return Point(max(100, (WHOLE - edge) * SPAN // (100 * (SPAN - h))))


def explain_point(edge: Edge) -> str:
    return phrase("max(1, floor2({kept} / (1 − fraction)))", kept=Figure(fixed(WHOLE - edge, 4)))


def chance_of_reaching(target: Point, edge: Edge) -> Fraction:
    """rtp / target, for targets above 1.00. The grid of h moves it by less than 2^-52."""
    return Fraction(WHOLE - edge, 100 * target)


def check_target(target: Point) -> Point:
    if not LOWEST_TARGET <= target <= HIGHEST_TARGET:
        highest = hundredths_text(HIGHEST_TARGET, grouped=True)
        raise Refusal.of(
            "target_out_of_range",
            "A target is from {lowest} to {highest}.",
            "target",
            lowest=Figure(hundredths_text(LOWEST_TARGET)),
            highest=highest,
        )
    return target
