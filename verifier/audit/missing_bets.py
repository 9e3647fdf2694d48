"""Whether the bets missing from an archive are the ones that would have won."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from games.fair import budget
from games.fair.fields import Values
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.audit.checking import Checked
from verifier.engine.drawn import DrawnGame

LONGEST_HOLE = 20  # a longer one is a missing day, and would only drown the evidence
MOST_TRIED = 500  # of one pair


@dataclass(frozen=True)
class Wager:
    """A kind of bet under a revealed seed, with its chance of winning."""

    recipe: DrawnGame
    values: Values
    chance: float

    def wins_at(self, nonce: int) -> bool:
        budget.draw()
        assert self.recipe.pay is not None
        try:
            return (
                self.recipe.pay.multiplier(self.recipe.outcomes_at(self.values, nonce), self.values)
                > 1
            )
        except Refusal:
            return False


def wager_of(checked: Checked, known: dict[str, Wager]) -> Wager | None:
    """`known` holds a pair's kinds of bet, so that each is kept once."""
    recipe, values, report = checked.scheme, checked.values, checked.report
    if not (isinstance(recipe, DrawnGame) and recipe.pay and recipe.pay.chance and report):
        return None
    choices = [
        values.get(field.name)
        for field in (
            *recipe.pay.choices,
            *(f for f in recipe.fields if f.required and f.name not in ("client_seed", "nonce")),
        )
    ]
    if not (report.result_of("commitment") and all(choices)):
        return None
    key = repr((recipe.game, choices))
    return known.get(key) or known.setdefault(
        key, Wager(recipe, values, float(recipe.pay.chance(values)))
    )


def at_least(wins: int, chances: list[float]) -> float:
    """The chance of that many wins or more, from bets with these chances.

    >>> at_least(2, [0.5, 0.5, 0.5])
    0.5
    """
    exactly = [1.0]
    for chance in chances:
        pairs = zip([*exactly, 0], [0, *exactly], strict=True)
        exactly = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return sum(exactly[wins:])


def luck_of_holes(
    nonces: list[int], wagers: Mapping[int, Wager | None]
) -> tuple[float, Message] | None:
    """Each missing nonce is played as the bet before it was."""
    tried = [
        (wager, nonce)
        for before, after in pairwise(nonces)
        if (wager := wagers.get(before)) and after - before <= LONGEST_HOLE + 1
        for nonce in range(before + 1, after)
    ][:MOST_TRIED]
    if not tried:
        return None
    wins = sum(wager.wins_at(nonce) for wager, nonce in tried)
    chance = at_least(wins, [wager.chance for wager, _ in tried])
    times = round(1 / max(Fraction(chance), Fraction(1, 10**15)))
    return chance, Message(
        "missing_wins",
        "Played like the bet before it, {wins:,} of {tried:,} missing would have won. By chance, "
        "that many or more happens no more than about 1 time in {times:,}.",
        wins=wins,
        tried=len(tried),
        times=times,
    )
