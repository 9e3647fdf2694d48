"""The price of a bet at another house."""

from bisect import bisect_right
from collections import defaultdict
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.fair.amounts import Figure, percent, rounded
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from games.ui import pools
from games.ui.charts import bar_chart
from games.ui.forms import bind
from games.ui.http import error_page
from games.ui.sheets import Sheet, sheet_response
from verifier import prices
from verifier.engine.scheme import GIVEN_TWICE, TWICE
from verifier.schemes import operator_named

MOST_ROWS = 50  # on a page
BANDS = [Fraction(), *(Fraction(n * 10**power, 10) for power in range(5) for n in (1, 2, 5))]
PAYS = {
    "multiplier": phrase("Pays"),
    "chance_percent": phrase("Chance"),
    "one_in": phrase("One in"),
}


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def game_page(request: HttpRequest, operator: str, game: str) -> HttpResponse:
    wanted = request.GET.get("format")
    try:
        house = operator_named(operator)
        scheme = house.scheme(game)
    except Refusal as refusal:
        if wanted in ("json", "csv"):
            return JsonResponse({"errors": {refusal.field: refusal.message}}, status=404)
        return error_page(request, 404, phrase("Not covered"), refusal.message)
    if operator == "fairhand":
        return redirect(reverse("odds-game", args=[game], query=request.GET))

    fields = prices.fields_of(scheme)
    given = scheme.by_field((name, text) for name, texts in request.GET.lists() for text in texts)
    priced = prices.price(scheme, given)
    if TWICE in given:
        priced = prices.BetPrice(priced.terms, errors={given[TWICE]: GIVEN_TWICE})
    context: dict[str, Any] = {
        "operator": house,
        "scheme": scheme,
        "form": bind(fields, priced.terms, priced.errors).values(),
        "price": priced,
        "stray_errors": [why for name, why in priced.errors.items() if name not in priced.terms],
        "pay_evidence": scheme.pay_evidence,
        "system_query": "?" + urlencode({"operator": operator, "game": game, **priced.terms}),
    }
    if priced.chances:
        context |= _figures(priced, is_page=wanted not in ("json", "csv"))
    elif wanted == "csv":
        context["unpriced"] = Sheet("", {"why_not": ""}, [[priced.obstacle]])
    data = {"operator": operator, "game": game, **priced.as_json(), "evidence": scheme.pay_evidence}
    return sheet_response(request, "verifier/odds.html", context, errors=priced.errors, data=data)


def _in_bands(chances: dict[Fraction, Fraction]) -> dict[Fraction, Fraction]:
    """By the least of each band: 0, 0.1, 0.2, 0.5, 1, 2, 5, 10 and so on."""
    bands: dict[Fraction, Fraction] = defaultdict(Fraction)
    for pays, chance in chances.items():
        bands[BANDS[bisect_right(BANDS, pays) - 1]] += chance
    return bands


def _chart(chances: dict[Fraction, Fraction]) -> str:
    return bar_chart(
        phrase("How often each pay comes"),
        [prices.decimal(pays, 2).rstrip("0").rstrip(".") for pays in chances],
        {phrase("chance"): [100 * chance for chance in chances.values()]},
        phrase("multiplier"),
        phrase("chance, %"),
    )


def _figures(priced: prices.BetPrice, is_page: bool) -> dict[str, Any]:
    chances, title = priced.chances, phrase("Each pay, stake included")
    if is_page and len(chances) > MOST_ROWS:
        chances = _in_bands(chances)
        title = phrase(
            "Pays from each figure up to the next, stake included. The JSON and CSV list all {count:,}.",
            count=len(priced.chances),
        )
    rows = [
        (Figure(f"×{prices.decimal(pays, 6)}"), percent(p, 6), rounded(1 / p, 2))
        for pays, p in chances.items()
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
        "pays": Sheet(title, PAYS, rows),
        "chart": _chart(chances) if is_page else None,
    }
