"""What the games that no real bet confirms have in common. Their pay rules never fail a bet."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from games.fair.amounts import hundredths_text
from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine import claims, shapes
from verifier.engine.pay import TOLERANCE, Case, Pay
from verifier.schemes.stake.pay import multipliers_in

DIFFICULTY = Field(
    "difficulty", phrase("Difficulty"), choices=("easy", "medium", "hard", "expert"), required=True
)

FROM_THE_GAME = phrase(
    "The pays were read from Stake's game or calculator. No real bet confirms them."
)
PARTLY_READ = phrase(
    "The pays were read from Stake's game or calculator, but how they combine is a third party's reading. No real bet confirms it."
)
FROM_COPIES = phrase(
    "The pay rule comes from public copies of the game. Nothing from Stake confirms it."
)
ASSUMED = phrase(
    "The pay rule is assumed from games like this one. Nothing from Stake confirms it."
)


def unconfirmed(rule: Pay, evidence: str, factors: Callable[[Values], int] = lambda _: 1) -> Pay:
    """How real bets are rounded is unknown, so each factor of the multiplier may be out by 0.01."""

    def leeway(values: Values) -> Fraction:
        if values["stake"] and values["payout"] and values["multiplier"]:
            implied = values["stake"] * Fraction(values["multiplier"])
            if abs(Fraction(values["payout"]) - implied) > implied * TOLERANCE + Fraction(1, 10**8):
                return Fraction()  # rounding would have moved them together
        return Fraction(factors(values), 100)

    return replace(rule, leeway=leeway).assumed(evidence)


def shown(multiplier: Fraction) -> str:
    return hundredths_text(int(100 * multiplier))


def combined(
    draws: Iterable[Mapping[int, int]], join: Callable[[int, int], int], unit: int
) -> list[Case]:
    """The odds of pays that are added or multiplied. Each draw maps a pay to its weight.

    >>> [str(case.chance) for case in combined([{0: 1, 1: 1}] * 2, int.__add__, 1)]
    ['1/4', '1/2', '1/4']
    """
    so_far, *rest = draws
    for draw in rest:
        weights = Counter[int]()
        for before, weight in so_far.items():
            for pays, times in draw.items():
                weights[join(before, pays)] += weight * times
        so_far = weights
    total = sum(so_far.values())
    return [Case(Fraction(so_far[pays], total), Fraction(pays, unit)) for pays in sorted(so_far)]


def weighted(pays: Iterable[Fraction], weights: Iterable[int]) -> Counter[int]:
    """Each pay, in hundredths, with its whole weight."""
    found = Counter[int]()
    for each, weight in zip(pays, weights, strict=True):
        found[int(100 * each)] += weight
    return found


@dataclass
class Multipliers(shapes.Shape):
    """Outcomes that are multipliers, in the order drawn."""

    example: str

    def read(self, text: str) -> list[str]:
        numbers = multipliers_in(text) if "," in self.example else [text]
        return [shapes.Number().read(claims.number(each)[0])[0] for each in numbers]

    def chance(self, claimed: list[str]) -> Fraction:
        return Fraction(1, 2) ** len(claimed)  # about that of a table's commonest entry
