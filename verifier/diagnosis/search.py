"""Finds a casino's recipe from its bets, and says how likely so good a fit is to be luck."""

import heapq
import math
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from games.fair import budget
from games.fair.amounts import Figure
from games.fair.fields import Values
from games.fair.messages import Message, joined, phrase
from games.fair.refusal import Refusal
from verifier.diagnosis import candidate_recipes
from verifier.engine.parts.recipe_text import CLASSIC, READERS, Count, Joined, Ratio, Recipe

TINY = -6  # a fit is beyond luck when its chance is under this power of ten
SAMPLE = 20  # bets that every recipe is tried on. The best recipes are then tried on all.
_FINALISTS = 100
_TYPICAL_MULTIPLIER = 270  # in hundredths: the geometric mean of a crash point is about e
_MOST = Fraction(2, 3)


class Seeds(NamedTuple):
    server_seed: str
    client_seed: str
    nonce: int | None


@dataclass(frozen=True)
class Fit:
    recipe: Recipe
    misfits: list[int]  # places among the bets
    luck: float  # as a power of ten: at most this often would any recipe tried fit so well

    @property
    def is_sure(self) -> bool:
        return self.luck < TINY

    def in_words(self, count: int, tried: int) -> Message:
        odds = (
            f"{math.floor(10**-self.luck):,}" if self.luck > -9 else f"10^{math.floor(-self.luck)}"
        )
        said = Message(
            "recipe_fit",
            "It fits {fitted:,} of the {count:,} bets searched. With {tried:,} recipes tried, the chance that a fit this good is luck is at most 1 in {odds}.",
            fitted=count - len(self.misfits),
            count=count,
            tried=tried,
            odds=Figure(odds),
        )
        if not self.is_sure:
            return joined(said, phrase("That is not small enough to rely on, so add more bets."))
        return joined(
            said,
            phrase("The recipe comes from the bets, so compare it with the casino's own page."),
        )


def _window(digest: bytes) -> int:
    text = digest.hex()
    runs = (int(text[at : at + 5], 16) for at in range(0, 60, 5))
    return next((run for run in runs if run < 10**6), 0)


# The readers again, a column of digests at a time. They only choose the finalists.
_COLUMNS: dict[str, Callable[[list[int], int], list[int]]] = {
    "scaled": lambda tops, n: [(h >> 20) * n >> 32 for h in tops],
    "modulo": lambda tops, n: [(h >> 20) % n for h in tops],
    "rounded": lambda tops, n: [((h >> 20) * (n - 1) + 2**31) >> 32 for h in tops],
    "top52": lambda tops, n: [h * n >> 52 for h in tops],
    "window": lambda windows, n: [each % n for each in windows],
}


class _Digests:
    """Every candidate digest of one bet, indexed by what each reader makes of it."""

    def __init__(self, candidates: Sequence[Joined], values: Values) -> None:
        made = []
        for candidate in candidates:
            budget.check()
            made.append(candidate.at(values, 0))
        self.tops = [int.from_bytes(digest[:7]) >> 4 for digest in made]
        self.windows = [_window(digest) for digest in made]
        self.columns: dict[tuple[str, int], tuple[Sequence[int], Sequence[int]]] = {}

    def giving(self, read: str, result: Count | Ratio, units: int) -> Sequence[int]:
        """The places of the candidates that give this result."""
        span = result.sides if isinstance(result, Count) else READERS[read][1]
        numbers, order = self._sorted(read, span)
        if isinstance(result, Count):
            return order[bisect_left(numbers, units) : bisect_right(numbers, units)]
        sign = 1 if result.added is None else -1

        def rising(h: int) -> int:
            above, below = result.terms(h, span)
            return sign * max(100, 100 * above // below)

        low = bisect_left(numbers, sign * units, key=rising)
        return order[low : bisect_right(numbers, sign * units, low, key=rising)]

    def _sorted(self, read: str, span: int) -> tuple[Sequence[int], Sequence[int]]:
        if (read, span) not in self.columns:
            budget.check()
            numbers = _COLUMNS[read](self.windows if read == "window" else self.tops, span)
            order = sorted(range(len(numbers)), key=numbers.__getitem__)
            self.columns[read, span] = array("q", sorted(numbers)), array("I", order)
        return self.columns[read, span]


def _units(result: Count | Ratio, claim: str) -> int | None:
    """A claim as the reader's number, or a multiplier's hundredths. None if it cannot be this result."""
    if isinstance(result, Ratio):
        return max(100, int(Fraction(claim) * 100))
    if claim.isalpha():
        return result.text.split(",").index(claim)
    units = Fraction(claim) * 10**result.places - result.first
    return int(units) if units.denominator == 1 and 0 <= units < result.sides else None


def _chance(result: Count | Ratio, units: int) -> float:
    """At most how often an unrelated digest gives this."""
    if isinstance(result, Count):
        return 1 / result.sides
    # The edge and the busts pile up at 1.00, and the narrowest reader has a million values.
    return 1 / 7 if units == 100 else 100 / units / (units + 1) + 1e-6


def _can_digest(candidate: Joined, bets: Sequence[Values]) -> bool:
    """Not where it takes a seed as bytes, and one is not hex."""
    if "bytes" in f"{candidate.key}{candidate.message}":
        try:
            for values in bets:
                candidate.key_and_message(values, 0)
        except Refusal:
            return False
    return True


class Search:
    """The work on these seeds is done once, whatever is then claimed of them. No two may be alike."""

    def __init__(self, bets: Sequence[Seeds]) -> None:
        self.bets: list[Values] = [each._asdict() for each in bets]
        count = min(SAMPLE, len(bets))
        self.sample = [n * len(bets) // count for n in range(count)]
        sampled, candidates = [self.bets[at] for at in self.sample], []
        if all(each.nonce is not None for each in bets):
            candidates += candidate_recipes.digests(with_nonce=True)
        # Without a nonce one pair gives one result, and a file that repeats it would seem to fit.
        if len({each[:2] for each in bets}) == len(bets):
            candidates += candidate_recipes.digests(with_nonce=False)
        self.candidates = [each for each in candidates if _can_digest(each, sampled)]
        self.digests = [_Digests(self.candidates, each) for each in sampled]

    def tried(self, game: str) -> int:
        """How many recipes the search covers."""
        bare = (Recipe(Joined(None, ""), *reading) for reading in candidate_recipes.readings(game))
        return len(self.candidates) * sum(len(_variants(recipe)) for recipe in bare)

    def best(self, game: str, claims: Sequence[str]) -> Fit | None:
        """The recipe that fits most bets, unless luck would do as well."""
        results = dict.fromkeys(result for _, result in candidate_recipes.readings(game))
        units = {result: [_units(result, claim) for claim in claims] for result in results}
        fits = (
            self._fit(recipe, units[recipe.result], game)
            for finalist in self._finalists(game, units)
            for recipe in _variants(finalist)
        )
        likely = (fit for fit in fits if fit and fit.luck < 0)
        return min(likely, key=lambda fit: len(fit.misfits), default=None)

    def none_fits(self, game: str) -> Message:
        return Message(
            "no_recipe",
            "Of {tried:,} common recipes for {game}, none fits better than luck would. That "
            "accuses no one: the casino may use another, or more bets may be needed.",
            tried=self.tried(game),
            game=game,
        )

    def bets_needed(self, game: str, claims: Sequence[str]) -> int:
        """About how many more would put a recipe that fits them all beyond luck."""
        results = (result for _, result in candidate_recipes.readings(game))
        possible = [r for r in results if None not in (_units(r, claim) for claim in claims)]
        # Rolls that are all whole may be from a game that has no others.
        usual = min(possible, key=lambda r: r.places if isinstance(r, Count) else 0, default=None)
        if usual is None or not self.candidates:
            return 0
        so_far = sum(math.log10(_chance(usual, _units(usual, claim) or 0)) for claim in claims)
        each = math.log10(_chance(usual, _TYPICAL_MULTIPLIER))
        return max(0, math.ceil((TINY - so_far - math.log10(self.tried(game))) / each))

    def _finalists(self, game: str, units: dict[Count | Ratio, list[int | None]]) -> list[Recipe]:
        found, enough = [], math.ceil(len(self.sample) / 2)
        for rank, (read, result) in enumerate(candidate_recipes.readings(game)):
            wanted = [units[result][at] for at in self.sample]
            if len(wanted) - wanted.count(None) < enough:
                continue
            hits: Counter[int] = Counter()
            for digests, each in zip(self.digests, wanted, strict=True):
                hits.update(() if each is None else digests.giving(read, result, each))
            found += [(-count, place, rank) for place, count in hits.items() if count >= enough]
        return [
            Recipe(self.candidates[place], *candidate_recipes.readings(game)[rank])
            for _, place, rank in heapq.nsmallest(_FINALISTS, found)
        ]

    def _fit(self, recipe: Recipe, units: list[int | None], game: str) -> Fit | None:
        misfits, luck, allowed = [], 0.0, int(len(units) * (1 - _MOST))
        for at, (values, claimed) in enumerate(zip(self.bets, units, strict=True)):
            budget.check()
            if claimed is not None and claimed == _drawn(recipe, values):
                luck += math.log10(_chance(recipe.result, claimed))
                continue
            misfits.append(at)
            if len(misfits) > allowed:
                return None
        # Any of the recipes might have fitted, and with any choice of this many bets left out.
        ways = self.tried(game) * math.comb(len(units), len(misfits))
        return Fit(recipe, misfits, luck + math.log10(ways))


def _drawn(recipe: Recipe, values: Values) -> int | None:
    try:
        return _units(recipe.result, recipe.draw(values).outcomes[0])
    except Refusal:
        return None


def _variants(recipe: Recipe) -> list[Recipe]:
    """It, and those that differ on so few bets that the sample cannot tell them apart."""
    if recipe.result.text == CLASSIC:
        return [recipe, *(replace(recipe, bust=bust) for bust in candidate_recipes.BUSTS)]
    return [recipe, replace(recipe, read="unbiased")] if recipe.read == "modulo" else [recipe]
