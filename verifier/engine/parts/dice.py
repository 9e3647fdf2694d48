"""The pay rule of a bet that a roll falls above, or below, a target."""

from fractions import Fraction
from typing import Any

from games.fair.amounts import Figure, fixed
from games.fair.fields import Field, Values
from games.fair.messages import joined, phrase
from games.fair.refusal import Refusal
from verifier.engine import pay
from verifier.engine.parts import readers, rules
from verifier.engine.parts.results import Roll
from verifier.engine.pay import Case, Pay, Undecided
from verifier.engine.shapes import FLOAT_NOISE

SIDES = {"over": "above", "under": "below", "above": "above", "below": "below"}


class _Condition(Field):
    def read(self, text: str) -> Any:
        return super().read(SIDES.get(text.strip().lower(), text))


CONDITION = _Condition("condition", phrase("Roll above or below"), choices=("above", "below"))


def _written(roll: Roll, units: int) -> str:
    return fixed(units, roll.places, least=roll.places)


def _target(roll: Roll) -> Field:
    scale, highest = 10**roll.places, roll.sides - 2  # some roll must be able to pass it

    def parse(text: str) -> Fraction:
        exact = pay.exact(text) * scale
        units = round(exact)  # without the noise of a number that has been a float
        if abs(exact - units) > roll.sides * FLOAT_NOISE or not 0 < units <= highest:
            raise Refusal.of(
                "target_out_of_range",
                "A target is from {lowest} to {highest}, with no more decimals than those.",
                lowest=Figure(_written(roll, 1)),
                highest=Figure(_written(roll, highest)),
            )
        return Fraction(units, scale)

    example = _written(roll, roll.sides * 505 // 1_000)
    return Field("target", phrase("Target"), parse, numeric=True, example=example)


def _is_paid(values: Values) -> bool:
    amounts = (Fraction(values.get(name) or 0) for name in ("payout", "multiplier"))
    return values.get("status") == "won" or any(amounts)


def above_or_below(
    roll: Roll, returns: Fraction, *, priced_of: int = 0, tie_loses: bool = False
) -> Pay:
    """Pays `returns` over the share of rolls that win.

    Some houses take that share of a round number, `priced_of`, though they have one roll more.
    That price counts a roll on the target as a loss. One that was paid is left undecided, unless
    a source says that it loses.
    """
    scale = 10**roll.places

    def winning_rolls(values: Values) -> int:
        target: int = values["target"].numerator * scale // values["target"].denominator
        return roll.sides - 1 - target if values["condition"] == "above" else target

    def pays(values: Values) -> Fraction:
        return Fraction(
            returns.numerator * (priced_of or roll.sides),
            returns.denominator * winning_rolls(values),
        )

    def multiplier(outcomes: list[str], values: Values) -> Fraction:
        rolled, target = round(Fraction(outcomes[0]) * scale), values["target"] * scale
        if rolled >= roll.sides:
            highest = Figure(_written(roll, roll.sides - 1))
            raise Undecided.of("not_a_roll", "A roll is at most {highest}.", highest=highest)
        if rolled == target and not tie_loses and _is_paid(values):
            raise rules.too_close()
        is_won = rolled > target if values["condition"] == "above" else rolled < target
        return pays(values) if is_won else rules.LOST

    def odds(_: object, values: Values) -> list[Case]:
        chance = Fraction(winning_rolls(values), roll.sides)
        if roll.read is readers.nearest:  # each end comes half as often
            chance = Fraction(2 * winning_rolls(values) - 1, 2 * (roll.sides - 1))
        return rules.either(chance, pays(values))

    return Pay((_target(roll), CONDITION), multiplier, returns, odds=odds)


def unconfirmed(rule: Pay, source: str) -> Pay:
    """A rule that a source states and no real bet confirms. It never fails a bet."""
    why = joined(source, phrase("No real bet confirms it, so a payout that differs is no failure."))
    return rule.assumed(why)
