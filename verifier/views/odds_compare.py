"""Bets that many houses offer, priced at each on the same terms."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair import parsing
from games.fair.amounts import ONE, Edge, Figure, hundredths_text, percent
from games.fair.fields import Field, read_all
from games.fair.instant import Instant, point_of
from games.fair.ladder import Ladder
from games.fair.messages import Message, code_of, phrase
from games.fair.point import chance_of_reaching, check_target
from games.fair.strategy import uncapped
from games.rounds.odds import edge_field
from games.ui import pools
from games.ui.forms import bind
from games.ui.sheets import Sheet, sheet_response
from verifier import prices
from verifier.engine.scheme import STRENGTHS, Operator, Scheme
from verifier.schemes import OPERATORS

TARGET = Field(
    "target",
    phrase("Crash target"),
    lambda text: hundredths_text(check_target(parsing.point(text))),
    default="2.00",
    numeric=True,
)
RANKS = {
    "house": phrase("House"),
    "game": phrase("Game"),
    "return_percent": phrase("Return"),
    "profit_chance_percent": phrase("Chance of a profit"),
    "strength": phrase("Evidence"),
    "address": phrase("Address"),
}
_NO_RULE = Message("no_pay_rule", "We do not know what these pay:")
_OTHER_TERMS = Message("other_terms", "We cannot price these on the same terms:")


class Offer(NamedTuple):
    house: str
    game: str
    returns: Fraction
    chance: Fraction
    strength: str
    address: str


class LeftOut(NamedTuple):
    house: str
    game: str
    why: str


@dataclass(frozen=True)
class LikeBet:
    key: str
    title: str
    games: tuple[str, ...]
    spellings: tuple[Mapping[str, str], ...]  # of the bet. The first that a house takes is used
    is_alike: Callable[[prices.BetPrice], bool] = lambda _: True


def _about_even(priced: prices.BetPrice) -> bool:
    return len(priced.chances) == 2 and Fraction(45, 100) <= priced.chance_of_profit <= Fraction(
        51, 100
    )


def like_bets(target: str) -> list[LikeBet]:
    """`target` is that of limbo and crash."""
    return [
        LikeBet(
            "dice",
            phrase("Dice, at about even money"),
            ("dice", "prime-dice", "ultimate-dice", "hash-dice"),
            ({"condition": "above"},),  # the side that real bets confirm at every house
            _about_even,
        ),
        LikeBet(
            "target",
            phrase("Limbo and crash, at ×{target}", target=Figure(target)),
            ("limbo", "crash", "slide"),
            ({"target": target},),
        ),
        LikeBet(
            "flip",
            phrase("One flip of a coin"),
            ("flip",),
            ({"calls": "heads"}, {"calls": "H"}, {}),
            _about_even,
        ),
        LikeBet(
            "mines",
            phrase("Mines: three mines, three tiles opened"),
            ("mines",),
            ({"mines": "3", "opened": "1,2,3"},),
        ),
        LikeBet(
            "plinko",
            phrase("Plinko: 16 rows, medium risk"),
            ("plinko",),
            ({"rows": "16", "risk": "medium"},),
        ),
        LikeBet(
            "keno",
            phrase("Keno: five numbers, medium risk"),
            ("keno",),
            ({"picks": "1,2,3,4,5", "risk": "medium"},),
        ),
        LikeBet(
            "wheel",
            phrase("Wheel: ten segments, medium risk"),
            ("wheel",),
            ({"segments": "10", "risk": "medium"},),
        ),
        LikeBet(
            "roulette",
            phrase("Roulette, on red"),
            ("roulette",),
            ({"chips": "colorRed:1"}, {}),
            _about_even,
        ),
    ]


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    fields = [TARGET, replace(edge_field(), label=phrase("Our edge, %"))]
    values, errors = read_all(fields, request.GET)
    bets = [] if errors else like_bets(values["target"])
    sheets: dict[str, Sheet] = {}
    left_out: dict[str, list[LeftOut]] = {}
    for bet in bets:
        theirs = [_priced(bet, house, game) for house, game in _games() if game.game in bet.games]
        offers = [each for each in theirs if isinstance(each, Offer)]
        offers += _ours(bet.key, values["target"], values["edge"])
        sheets[bet.key] = _ranked(bet, offers)
        left_out[bet.key] = [each for each in theirs if isinstance(each, LeftOut)]
    absent = _without_any_of(bets) if bets else []
    context = {
        "form": bind(fields, request.GET, errors).values(),
        "bets": [(key, sheet, _by_reason(left_out[key])) for key, sheet in sheets.items()],
        "absent": absent,
        **sheets,
    }
    data = {
        "left_out": {
            key: [
                {"house": each.house, "game": each.game, "why": code_of(each.why)} for each in games
            ]
            for key, games in left_out.items()
        },
        "in_no_list": absent,
    }
    return sheet_response(request, "verifier/odds_compare.html", context, errors=errors, data=data)


def _games() -> list[tuple[Operator, Scheme]]:
    """Of the other houses."""
    return [(house, scheme) for house, scheme in OPERATORS.games() if house.slug != "fairhand"]


def _without_any_of(bets: list[LikeBet]) -> list[str]:
    compared = {game for bet in bets for game in bet.games}
    listed = {house.name for house, scheme in _games() if scheme.game in compared}
    return sorted({house.name for house, _ in _games()} - listed)


def _by_reason(left_out: list[LeftOut]) -> dict[str, list[LeftOut]]:
    reasons = dict.fromkeys(each.why for each in left_out)
    return {why: [each for each in left_out if each.why == why] for why in reasons}


def _ranked(bet: LikeBet, offers: list[Offer]) -> Sheet:
    rows = [
        (o.house, o.game, percent(o.returns, 4), percent(o.chance, 4), o.strength, o.address)
        for o in sorted(offers, key=lambda offer: -offer.returns)
    ]
    return Sheet(bet.title, RANKS, rows)


def _priced(bet: LikeBet, house: Operator, scheme: Scheme) -> Offer | LeftOut:
    for terms in bet.spellings:
        priced = prices.price(scheme, terms)
        if priced.chances and bet.is_alike(priced):
            strength = phrase("pay assumed") if priced.doubt else STRENGTHS[scheme.strength]
            page = reverse("odds-operator", args=[house.slug, scheme.game], query=priced.terms)
            return Offer(
                house.name, scheme.name, priced.returns, priced.chance_of_profit, strength, page
            )
    return LeftOut(house.name, scheme.name, _OTHER_TERMS if scheme.pay else _NO_RULE)


def _ours(key: str, target: str, edge: Edge | None) -> Iterator[Offer]:
    """At the edges that this site is set to, unless another is asked for."""

    def offer(name: str, slug: str, chance: Fraction, pays: Fraction) -> Offer:
        address = reverse("odds-game", args=[slug])
        return Offer("Fairhand", name, chance * pays, chance, STRENGTHS["strong"], address)

    slug, params = {
        "dice": ("dice", {"target": "49.50", "side": "under"}),
        "target": ("limbo", {"target": target}),
    }.get(key, (key, {}))
    if rules := GAMES.get(slug):
        bet = uncapped(settings.EDGES[slug] if edge is None else edge, **params)
        if isinstance(rules, Instant):
            yield offer(rules.name, slug, rules.chance(bet), Fraction(rules.pays(bet), ONE))
        elif isinstance(rules, Ladder):
            first = rules.price(bet, (1,))
            yield offer(rules.name, slug, first.chance, Fraction(first.multiplier, ONE))
    for table in TABLES.values() if key == "target" else ():
        chance = chance_of_reaching(point_of(target), table.edge)
        yield offer(table.name, "crash", chance, Fraction(target))
