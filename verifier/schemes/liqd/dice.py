"""LIQD's dice is a bet on a range of rolls, or on all that is outside it."""

from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine.parts.rules import LOST, either
from verifier.engine.pay import Pay, Undecided, exact

RETURN = Fraction("0.99")


def _bound(text: str) -> Fraction:
    if (bound := exact(text)) > 100 or (bound * 100).denominator > 1:
        raise Refusal.of("not_a_bound", "This is from 0.00 to 100.00, with at most two decimals.")
    return bound


def _chance(values: Values) -> Fraction:
    inside = Fraction(values["upper"] - values["lower"], 100)
    if not 0 < inside < 1:
        raise Refusal.of(
            "not_a_range", "This must be above the lower end, and leave some rolls out.", "upper"
        )
    return 1 - inside if values["inverted"] == "true" else inside


def _multiplier(outcomes: list[str], values: Values) -> Fraction:
    roll, due = Fraction(outcomes[0]), RETURN / _chance(values)
    if roll >= 100:
        raise Undecided.of("roll_too_high", "A roll is at most 99.99.")
    is_inside = values["lower"] <= roll < values["upper"]
    return due if is_inside != (values["inverted"] == "true") else LOST


PAY = Pay(
    (
        Field("lower", phrase("Lower end"), _bound, numeric=True, example="0.00"),
        Field("upper", phrase("Upper end"), _bound, numeric=True, example="49.50"),
        Field("inverted", phrase("Wins outside the range"), choices=("false", "true")),
    ),
    _multiplier,
    RETURN,
    odds=lambda _, values: either(_chance(values), RETURN / _chance(values)),
).within()
