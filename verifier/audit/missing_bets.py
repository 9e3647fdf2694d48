"""Whether the bets missing from an archive are the ones that would have won."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from games.fair import budget
from games.fair.fields import Values
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.audit.checking import Checked
from verifier.audit.odds import Kind, cases_of, kind_of
from verifier.engine.drawn import DrawnGame

LONGEST_HOLE = 20  # a longer one is a missing day, and would only drown the evidence
MOST_TRIED = 500  # of one pair


@dataclass(frozen=True)
class Wager:
    """A kind of bet under a revealed seed, with its chance of winning."""

    recipe: DrawnGame
    values: Values

    @cached_property
    def chance(self) -> float:
        """0 where the odds are not known. Only a bet that stands before a hole is asked."""
        return float(sum(c.chance for c in cases_of(self.recipe, self.values) if c.multiplier > 1))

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


def wager_of(checked: Checked, known: dict[Kind, Wager]) -> Wager | None:
    """`known` holds a pair's kinds of bet, so that each is kept once."""
    recipe, report = checked.scheme, checked.report
    if not (report and report.result_of("commitment") and (kind := kind_of(checked))):
        return None
    assert isinstance(recipe, DrawnGame)
    return known.get(kind) or known.setdefault(kind, Wager(recipe, checked.values))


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
        if (wager := wagers.get(before)) and 1 < after - before <= LONGEST_HOLE + 1 and wager.chance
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
