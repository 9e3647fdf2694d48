"""A bet on a multiplier that climbs until it crashes."""

from dataclasses import replace
from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import pay
from verifier.engine.parts import rules
from verifier.engine.pay import Pay, Undecided

ASSUMED = Message(
    "assumed_pay", "The pay rule is assumed, with no real bet to confirm it, so this is no failure."
)
_TO_TARGET = rules.target().multiplier


def _moment(text: str) -> Fraction:
    if (moment := pay.exact(text)) < 1:
        raise Refusal.of("cash_out_too_low", "A cash-out is at 1.00 or more.")
    return moment


TARGET = replace(rules.TARGET, help=phrase("Where the bet was set to cash out by itself."))
CASHED_AT = Field(
    "cashed_at",
    phrase("Cashed out at"),
    _moment,
    phrase("Only if you cashed out by hand."),
    numeric=True,
    advanced=True,
)


def _paid(point: str, values: Values) -> Fraction:
    by_hand: Fraction | None = values.get("cashed_at")
    if by_hand is None or by_hand > values["target"]:
        return _TO_TARGET([point], values)
    least = by_hand * (1 - pay.TOLERANCE)  # the moment is kept as a 32-bit float
    return by_hand if _TO_TARGET([point], {"target": least}) else rules.LOST


def _multiplier(points: list[str], values: Values) -> Fraction:
    """`points` holds each crash point that the round may have had."""
    due, *others = {_paid(point, values) for point in points}
    if others:
        raise Undecided.of(
            "several_points",
            "The round may have had more than one result, and they pay differently.",
        )
    return due


def confirmed(returns: Fraction, evidence: str) -> Pay:
    return Pay((TARGET,), _multiplier, returns, evidence=evidence)


USUAL = Pay((TARGET,), _multiplier).assumed(
    ASSUMED, phrase("None: it is assumed to pay the target if the result reaches it.")
)
