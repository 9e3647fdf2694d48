"""The price of other houses' bets, one game at a time and side by side."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair import parsing
from games.fair.amounts import ONE, Edge, hundredths_text, percent, rounded
from games.fair.fields import Field, read_all
from games.fair.instant import Instant, point_of
from games.fair.ladder import Ladder
from games.fair.messages import phrase
from games.fair.point import chance_of_reaching, check_target
from games.fair.refusal import Refusal
from games.fair.strategy import uncapped
from games.rounds.odds import edge_field
from games.ui import pools
from games.ui.charts import bar_chart
from games.ui.forms import bind
from games.ui.http import error_page
from games.ui.sheets import Sheet, sheet_response
from verifier import prices
from verifier.engine.scheme import GIVEN_TWICE, STRENGTHS, TWICE
from verifier.like_bets import LikeBet, like_bets
from verifier.schemes import operator_named

TARGET = Field(
    "target",
    phrase("Crash target"),
    lambda text: hundredths_text(check_target(parsing.point(text))),
    default="2.00",
    numeric=True,
)
PAYS = {
    "multiplier": phrase("Pays"),
    "chance_percent": phrase("Chance"),
    "one_in": phrase("One in"),
}
RANKS = {
    "house": phrase("House"),
    "game": phrase("Game"),
    "return_percent": phrase("Return"),
    "profit_chance_percent": phrase("Chance of a profit"),
    "strength": phrase("Evidence"),
    "address": phrase("Address"),
}


class Offer(NamedTuple):
    house: str
    game: str
    returns: Fraction
    chance: Fraction
    strength: str
    address: str


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def game_page(request: HttpRequest, operator: str, game: str) -> HttpResponse:
    try:
        house = operator_named(operator)
        scheme = house.scheme(game)
    except Refusal as refusal:
        if request.GET.get("format") in ("json", "csv"):
            return JsonResponse({"errors": {refusal.field: refusal.message}}, status=404)
        return error_page(request, 404, phrase("Not covered"), refusal.message)
    if operator == "fairhand":
        return redirect(reverse("odds-game", args=[game], query=request.GET))

    fields = prices.fields_of(scheme)
    given = scheme.by_field((name, text) for name, texts in request.GET.lists() for text in texts)
    priced = prices.price(scheme, given)
    if TWICE in given:
        priced = prices.Price(priced.terms, errors={given[TWICE]: GIVEN_TWICE})
    context: dict[str, Any] = {
        "operator": house,
        "scheme": scheme,
        "form": bind(fields, priced.terms, priced.errors).values(),
        "price": priced,
        "stray_errors": [why for name, why in priced.errors.items() if name not in priced.terms],
        "pay_evidence": prices.pay_evidence(scheme),
    }
    if priced.chances:
        context |= _figures(priced)
    elif request.GET.get("format") == "csv":
        context["unpriced"] = Sheet("", {"why_not": ""}, [[priced.obstacle]])
    data = {
        "operator": operator,
        "game": game,
        **priced.as_json(),
        "evidence": context["pay_evidence"],
    }
    return sheet_response(request, "verifier/odds.html", context, errors=priced.errors, data=data)


def _figures(priced: prices.Price) -> dict[str, Any]:
    rows = [
        (f"×{prices.decimal(pays, 6)}", percent(p, 6), rounded(1 / p, 2))
        for pays, p in priced.chances.items()
    ]
    total = [
        (
            percent(priced.returns, 4),
            percent(1 - priced.returns, 4),
            percent(priced.chance_of_profit, 4),
        )
    ]
    columns = {
        "return_percent": phrase("Return"),
        "edge_percent": phrase("House edge"),
        "profit_chance_percent": phrase("Chance of a profit"),
    }
    return {
        "total": Sheet(phrase("This bet, on average"), columns, total),
        "pays": Sheet(phrase("Each pay, stake included"), PAYS, rows),
        "chart": bar_chart(
            phrase("How often each pay comes"),
            [prices.decimal(pays, 2).rstrip("0").rstrip(".") for pays in priced.chances],
            {phrase("chance"): [100 * chance for chance in priced.chances.values()]},
            phrase("multiplier"),
            phrase("chance, %"),
        ),
    }


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    fields = [TARGET, replace(edge_field(), label=phrase("Our edge, %"))]
    values, errors = read_all(fields, request.GET)
    ranked = {
        bet.key: _ranked(bet, values["target"], values["edge"])
        for bet in (() if errors else like_bets(values["target"]))
    }
    sheets = {key: sheet for key, sheet in ranked.items() if sheet.rows}
    context = {"form": bind(fields, request.GET, errors).values(), "bets": sheets, **sheets}
    return sheet_response(request, "verifier/odds_compare.html", context, errors=errors)


def _ranked(bet: LikeBet, target: str, edge: Edge | None) -> Sheet:
    theirs = (
        Offer(
            operator.name,
            scheme.name,
            priced.returns,
            priced.chance_of_profit,
            phrase("pay assumed") if priced.doubt else STRENGTHS[scheme.strength],
            reverse("odds-operator", args=[operator.slug, scheme.game], query=priced.terms),
        )
        for operator, scheme, priced in bet.offers()
    )
    offers = sorted([*theirs, *_ours(bet.key, target, edge)], key=lambda offer: -offer.returns)
    rows = [
        (o.house, o.game, percent(o.returns, 4), percent(o.chance, 4), o.strength, o.address)
        for o in offers
    ]
    return Sheet(bet.title, RANKS, rows)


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
