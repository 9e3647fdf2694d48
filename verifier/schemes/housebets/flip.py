"""HouseBets' coin flip: up to ten calls, against one run of flips or against a run for each coin."""

from fractions import Fraction
from math import comb

from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import inputs
from verifier.engine.parts.digests import Draws
from verifier.engine.parts.readers import pick
from verifier.engine.parts.results import Drawn, Faces
from verifier.engine.parts.rules import LOST, either
from verifier.engine.pay import Case, Pay, Undecided

_SIDES = {"h": "heads", "t": "tails"}


class _Flips(Faces):
    def draw(self, draws: Draws, values: Values) -> Drawn:
        needed = len(values["calls"] or ()) * (values["coins"] or 1)
        return super().draw(draws, values | {"count": max(values["count"] or 0, needed)})


def _calls(text: str) -> list[str]:
    letters = "".join(inputs.words(text)).lower().replace("heads", "h").replace("tails", "t")
    if not (set(letters) <= _SIDES.keys() and 1 <= len(letters) <= 10):
        raise Refusal.of("not_calls", "Give 1 to 10 calls, each H or T.")
    return [_SIDES[letter] for letter in letters]


def _pays(fair: Fraction) -> Fraction:
    return Fraction(int(9_900 * fair), 10_000)


def _terms(values: Values) -> tuple[int, int, int | None]:
    """The number of calls, how many must be right, and the coins."""
    calls, target, coins = len(values["calls"]), values["target"], values["coins"]
    if coins and target not in (None, calls):
        raise Refusal.of("target_and_coins", "A bet has a target or coins, not both.", "target")
    if target and target > calls:
        raise inputs.too_many("target", calls)
    return calls, target or calls, coins


def _chance(calls: int, target: int) -> Fraction:
    return Fraction(sum(comb(calls, right) for right in range(target, calls + 1)), 2**calls)


def _multiplier(flips: list[str], values: Values) -> Fraction:
    calls, target, coins = _terms(values)
    if len(flips) < calls * (coins or 1):
        raise Undecided.of("too_few_flips", "These calls need more flips than were given.")
    if coins:
        runs = [flips[coin * calls : (coin + 1) * calls] for coin in range(coins)]
        return _pays(Fraction(2**calls * runs.count(values["calls"]), coins))
    right = sum(call == flip for call, flip in zip(values["calls"], flips, strict=False))
    return _pays(1 / _chance(calls, target)) if right >= target else LOST


def _odds(_: object, values: Values) -> list[Case]:
    calls, target, coins = _terms(values)
    p = _chance(calls, target)
    if not coins:
        return either(p, _pays(1 / p))
    return [
        Case(comb(coins, n) * p**n * (1 - p) ** (coins - n), _pays(n / p / coins))
        for n in range(coins + 1)
    ]


FLIPS = _Flips(pick, list(_SIDES.values()), open_ended=True, aliases=_SIDES)
PAY = Pay(
    (
        Field(
            "calls", phrase("Calls"), _calls, phrase("Such as HHT."), example="HT", shown_as="terms"
        ),
        whole(
            "target",
            phrase("Calls that must be right"),
            1,
            10,
            help=phrase("All, if left empty."),
            example="2",
        ),
        whole("coins", phrase("Number of coins"), 2, 10, help=phrase("One, if left empty.")),
    ),
    _multiplier,
    odds=_odds,
    optional=("target", "coins"),
).within()
