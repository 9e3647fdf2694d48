"""What Stake's roulette pays, with its chips named as in its archive."""

from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import inputs, pay
from verifier.engine.parts.rules import LOST
from verifier.engine.pay import Pay, Undecided

_RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
_CHIPS = {
    **{f"number{n}": {n} for n in range(37)},
    "colorred": _RED,
    "colorblack": set(range(1, 37)) - _RED,
    "parityodd": set(range(1, 37, 2)),
    "parityeven": set(range(2, 37, 2)),
    **{f"row{n}": set(range(n, 37, 3)) for n in (1, 2, 3)},
    **{
        f"range{a:02}{b}": set(range(a, b + 1))
        for a, b in ((1, 18), (19, 36), (1, 12), (13, 24), (25, 36))
    },
}


def _chips(text: str) -> list[tuple[str, Fraction]]:
    chips = [word.lower().partition(":") for word in inputs.words(text)]
    for name, _, amount in chips:
        if name not in _CHIPS or not (amount or len(chips) == 1):
            raise Refusal.of(
                "not_a_chip",
                "{chip} is not a chip with its amount, such as colorRed:0.5.",
                chip=quoted(name),
            )
    return [(name, pay.exact(amount or "1")) for name, _, amount in chips]


def _roulette(outcomes: list[str], values: Values) -> Fraction:
    chips: list[tuple[str, Fraction]] = values["chips"]
    if not (staked := sum(amount for _, amount in chips)):
        raise Undecided.of("nothing_staked", "With nothing staked, a spin has no multiplier.")
    won = (
        amount * 36 / len(_CHIPS[name])
        for name, amount in chips
        if int(outcomes[0]) in _CHIPS[name]
    )
    return sum(won, LOST) / staked


def _row_chips(values: Values) -> str:
    rows = any(name.startswith("row") for name, _ in values["chips"])
    return phrase("No real bet shows which numbers a row chip covers.") if rows else ""


PAY = Pay(
    (
        Field(
            "chips",
            phrase("Chips"),
            _chips,
            phrase("For example number17:0.25, colorRed:0.5, range0112:1"),
            example="colorRed",
        ),
    ),
    _roulette,
    Fraction(36, 37),
    _row_chips,
)
