"""Bets at casinos that we do not cover wait here for their recipe, then go on as `custom` ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from games.fair.fields import Values, read_all
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.audit.checking import Checker
from verifier.audit.findings import MOST_FINDINGS
from verifier.audit.result import Audit, FoundRecipe
from verifier.diagnosis import candidate_recipes
from verifier.diagnosis.search import Search, Seeds
from verifier.engine.evidence import Evidence, Remark
from verifier.engine.parts.recipe_text import Count, Ratio, Recipe
from verifier.schemes import OPERATORS

MOST_HELD = 1_000  # of one game. Later bets are checked by what these have shown.
MOST_SEARCHES = 50
_READ = ("server_seed", "client_seed", "hash", "salt", "nonce", "claimed")
_NO_SEEDS = Message(
    "no_recipe",
    "This casino is not one that we cover. To search for its recipe, each bet needs its revealed "
    "server seed, its client seed, its result, and its nonce if it has one.",
)
_MORE_BETS = Message(
    "more_bets", "A recipe fits, but that could be luck. Add more bets, and audit them again."
)
_NEAR = Message(
    "near_recipe",
    "This bet differs from the recipe found, but only as rounding, a cap or an instant bust might "
    "make it. That accuses no one.",
)


@dataclass
class _Game:
    held: list[Evidence] = field(default_factory=list)
    is_searched: bool = False
    recipe: Recipe | None = None
    why_not: Message = _NO_SEEDS


class Unlisted:
    def __init__(self, audit: Audit, checker: Checker) -> None:
        self.audit, self.checker = audit, checker
        self.games: dict[tuple[str, str], _Game] = {}

    def takes(self, bet: Evidence) -> bool:
        return (
            bet.origin.medium.in_cells
            and not bet.remark
            and bet.game in candidate_recipes.GAMES
            and bet.operator not in OPERATORS
            and (len(self.games) < MOST_SEARCHES or (bet.operator, bet.game) in self.games)
        )

    def add(self, bet: Evidence) -> Iterator[Evidence]:
        if seed := self.checker.seeds.get(bet.inputs.get("commitment", "").lower()):
            self.checker.seeds_met.add(seed)
            bet.inputs.setdefault("server_seed", seed)
        game = self.games.setdefault((bet.operator, bet.game), _Game())
        game.held.append(bet)
        if game.is_searched or len(game.held) >= MOST_HELD:
            yield from self._release(game)

    def finish(self) -> Iterator[Evidence]:
        for game in self.games.values():
            yield from self._release(game)

    def _release(self, game: _Game) -> Iterator[Evidence]:
        if not game.is_searched:
            self._search(game)
        held, game.held = game.held, []
        for bet in held:
            if game.recipe is None:
                bet.remark = Remark.of("gap", game.why_not)
            elif (values := _read(bet)) and _is_near(game.recipe, values):
                bet.remark = Remark.of("gap", _NEAR)
            yield _as_custom(bet, game.recipe) if game.recipe else bet

    def _search(self, game: _Game) -> None:
        bets: dict[Seeds, tuple[Evidence, str]] = {}  # a bet told twice is evidence once
        for bet in game.held:
            if values := _read(bet):
                seeds = Seeds(*(values[name] for name in Seeds._fields))
                bets.setdefault(seeds, (bet, values["claimed"][0]))
        if not bets:
            return
        game.is_searched = True
        told, name, search = list(bets.values()), game.held[0].game, Search(list(bets))
        fit = search.best(name, [claim for _, claim in told])
        if fit is None:
            game.why_not = search.none_fits(name)
            return
        game.recipe, game.why_not = fit.recipe if fit.is_sure else None, _MORE_BETS
        fitting = next(bet for at, (bet, _) in enumerate(told) if at not in fit.misfits)
        self.audit.recipes.append(
            FoundRecipe(
                game=name,
                recipe=str(fit.recipe),
                words=fit.recipe.in_words(),
                fit=fit.in_words(len(told), search.tried(name)),
                is_sure=fit.is_sure,
                luck=max(10**fit.luck, 1e-300),
                misfits=[told[at][0].line for at in fit.misfits[:MOST_FINDINGS]],
                link=_as_custom(fitting, fit.recipe).address,
            )
        )


def _read(bet: Evidence) -> Values | None:
    """Its seeds and its result, if it has them. A chain's hash and salt stand for the seeds."""
    scheme = OPERATORS["custom"].scheme(bet.game)
    values, errors = read_all((f for f in scheme.fields if f.name in _READ), bet.parameters)
    if errors:
        return None
    if values.get("hash"):
        values |= {"server_seed": values["hash"], "client_seed": values["salt"], "nonce": None}
    is_whole = values["server_seed"] and values["client_seed"] and values["claimed"]
    return values if is_whole else None


def _as_custom(bet: Evidence, recipe: Recipe) -> Evidence:
    # Two casinos may give out the same id.
    origin = replace(bet.origin, bet_id=bet.origin.bet_id and f"{bet.operator} {bet.origin.bet_id}")
    inputs = {"recipe": ""} | bet.inputs | {"recipe": str(recipe)}
    return replace(bet, operator="custom", inputs=inputs, origin=origin)


def _is_near(recipe: Recipe, values: Values) -> bool:
    """Whether it misses as it would if the true recipe had a detail that the search does not know."""
    result = recipe.result
    if isinstance(result, Count) and result.sides < 10_000:
        return False
    try:
        drawn = Fraction(recipe.draw(values).outcomes[0])
    except Refusal:
        return False
    claimed = Fraction(values["claimed"][0])
    unit = Fraction(1, 10 ** (result.places if isinstance(result, Count) else 2))
    if abs(claimed - drawn) == unit:
        return True
    if not isinstance(result, Ratio) or claimed == drawn:
        return False
    if claimed and abs(1 / claimed - 1 / drawn) < Fraction(1, 2**23):
        return True  # the low bits, read otherwise
    is_bust = claimed <= 1 and (result.kept == 10_000 or drawn == 1)
    return is_bust or (claimed < drawn and claimed in (10**3, 10**4, 10**5, 10**6))
