"""The bet that a system is played on: ours, another house's, or any chance and pay."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache

from games.catalogue import GAMES
from games.crash.rules import CHAIN, TABLES
from games.fair import parsing
from games.fair.amounts import ONE, Edge, hundredths_text
from games.fair.fields import Field, Values, read_all, whole
from games.fair.instant import Instant, point_of, target_field
from games.fair.ladder import Ladder
from games.fair.messages import Message, phrase
from games.fair.point import chance_of_reaching, check_target
from games.fair.refusal import Refusal
from games.fair.strategy import uncapped
from games.systems.fields import BET_FIELDS
from games.systems.rules import BetTable
from verifier import prices
from verifier.engine.scheme import Operator, Scheme
from verifier.schemes import OPERATORS, operator_named

HOUSE = "fairhand"
MOST_WINS = 20  # of a ladder that has no top

NO_FIXED_BET = Message(
    "no_fixed_bet", "This game has no bet whose chance is known before it starts. Choose another."
)
TWO_BETS = Message("two_bets", "Give a game, or a chance and a multiplier, but not both.")


@dataclass(frozen=True)
class ChosenBet:
    """It has a `table` or `errors`. With no `operator`, it is a bare chance and pay."""

    operator: Operator | None = None
    scheme: Scheme | None = None
    fields: tuple[Field, ...] = ()
    terms: dict[str, str] = field(default_factory=dict)  # each field's text, given or assumed
    table: BetTable | None = None
    errors: dict[str, str] = field(default_factory=dict)
    doubt: str = ""  # why the pay rule may be wrong for this bet

    @property
    def address(self) -> dict[str, str]:
        if self.operator and self.scheme:
            return {"operator": self.operator.slug, "game": self.scheme.game}
        return {}


def choose(given: Mapping[str, str], edges: Mapping[str, Edge]) -> ChosenBet:
    """`edges` are those of our own games, where a site has changed them.

    >>> choose({"game": "limbo", "target": "3"}, {}).table.pays[1]
    (Fraction(3, 1), Fraction(33, 100))
    """
    slug, game = (given.get(name, "").strip().lower() for name in ("operator", "game"))
    if not (slug or game):
        return _bare(given)
    try:
        operator = operator_named(slug or HOUSE)
        scheme = operator.scheme(game)
    except Refusal as refusal:
        return ChosenBet(errors={refusal.field: refusal.message})
    chosen = ChosenBet(operator, scheme)
    bet = _ours(chosen, game, given, edges) if operator.slug == HOUSE else _theirs(chosen, given)
    if any(given.get(each.name) for each in BET_FIELDS):
        return replace(bet, table=None, errors={"game": TWO_BETS})
    return bet


@cache
def offered() -> list[tuple[Operator, list[Scheme]]]:
    """The games that can be priced, by house, ours first."""
    houses = sorted(OPERATORS.values(), key=lambda house: house.slug != HOUSE)
    games = [(house, [s for s in house.schemes if _has_price(house, s)]) for house in houses]
    return [(house, schemes) for house, schemes in games if schemes]


def _has_price(house: Operator, scheme: Scheme) -> bool:
    if house.slug == HOUSE:
        return bool(_our_fields(scheme.game, {}))
    if scheme.pay and scheme.pay.odds and not scheme.is_on_chain:
        return True  # it was solved, and may take a second to work out
    return bool(prices.price(scheme, {}).chances)


def typed(fields: tuple[Field, ...], given: Mapping[str, str]) -> dict[str, str]:
    """A field that is not given at all takes its example, as on a fresh form."""
    return {f.name: given.get(f.name, f.example).strip() or f.default for f in fields}


def _bare(given: Mapping[str, str]) -> ChosenBet:
    terms = typed(BET_FIELDS, given)
    if given.keys() & terms.keys():  # an example of the other half would make up an edge
        terms = {name: given.get(name, "") for name in terms}
    values, errors = read_all(BET_FIELDS, terms)
    table = None if errors else BetTable.win_or_lose(values["chance"], values["multiplier"])
    return ChosenBet(fields=BET_FIELDS, terms=terms, table=table, errors=errors)


def _theirs(bet: ChosenBet, given: Mapping[str, str]) -> ChosenBet:
    assert bet.scheme
    fields = tuple(prices.fields_of(bet.scheme))
    # Only the bet's own: a scheme also has a `stake` and `rounds`, which mean something else.
    priced = prices.price(bet.scheme, {f.name: given[f.name] for f in fields if f.name in given})
    bet = replace(bet, fields=fields if priced.terms else (), terms=priced.terms)
    if not priced.chances:
        return replace(bet, errors=priced.errors or {"game": priced.obstacle})
    return replace(bet, table=BetTable.of(priced.chances), doubt=priced.doubt)


def _ours(
    bet: ChosenBet, game: str, given: Mapping[str, str], edges: Mapping[str, Edge]
) -> ChosenBet:
    fields = _our_fields(game, edges)
    if not fields:
        return replace(bet, errors={"game": NO_FIXED_BET})
    bet = replace(bet, fields=fields, terms=typed(fields, given))
    values, errors = read_all(fields, bet.terms)
    if errors:
        return replace(bet, errors=errors)
    try:
        return replace(bet, table=_our_table(game, values))
    except Refusal as refusal:
        return replace(bet, errors={refusal.field: refusal.message})


def _our_fields(game: str, edges: Mapping[str, Edge]) -> tuple[Field, ...]:
    if game == "crash":
        table = Field("table", phrase("Table"), choices=tuple(TABLES), default=CHAIN.slug)
        return replace(target_field("2.00"), required=True), table
    rules = GAMES[game]
    default = hundredths_text(edges.get(game, rules.default_edge))
    edge = Field(
        "edge", phrase("House edge, %"), parsing.edge, default=default, numeric=True, advanced=True
    )
    params = tuple(replace(param, required=True) for param in rules.params)
    if isinstance(rules, Instant):
        return *params, edge
    if isinstance(rules, Ladder):
        wins = whole("wins", phrase("Wins in a row"), 1, rules.most_wins or MOST_WINS, default="1")
        return *params, wins, edge
    return ()


def _our_table(game: str, values: Values) -> BetTable:
    if game == "crash":
        target = check_target(point_of(values["target"]))
        chance = chance_of_reaching(target, TABLES[values["table"]].edge)
        return BetTable.win_or_lose(chance, Fraction(target, 100))
    rules = GAMES[game]
    bet = uncapped(values["edge"], **{param.name: values[param.name] for param in rules.params})
    if isinstance(rules, Instant):
        multiplier = rules.pays(bet)  # first, since it refuses a target out of range
        return BetTable.win_or_lose(rules.chance(bet), Fraction(multiplier, ONE))
    assert isinstance(rules, Ladder)
    run = rules.price(bet, (1,) * values["wins"])
    return BetTable.win_or_lose(run.chance, Fraction(run.multiplier, ONE))
