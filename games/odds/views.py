"""The odds index, and each seed-pair game's page."""

from fractions import Fraction
from importlib import import_module
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair.amounts import WHOLE, Edge, hundredths_text, percent
from games.fair.fields import read_all
from games.fair.instant import Instant
from games.fair.ladder import Ladder
from games.fair.messages import phrase
from games.rounds.odds import Odds, edge_field
from games.ui import pools
from games.ui.charts import bar_chart
from games.ui.forms import bind
from games.ui.sheets import Sheet, sheet_response

ODDS: dict[str, Odds] = {slug: import_module(f"games.{slug}.odds").ODDS for slug in GAMES}
RUNS = {  # a column's key -> its label, and the wins in a row
    "one_bet_percent": (phrase("One bet"), 1),
    "three_wins_percent": (phrase("Three wins"), 3),
    "ten_wins_percent": (phrase("Ten wins"), 10),
}


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    fields = [edge_field()]
    values, errors = read_all(fields, request.GET)
    context: dict[str, Any] = {
        "form": bind(fields, request.GET, errors).values(),
        "games": GAMES.values(),
    }
    if not errors:
        context |= _side_by_side(values["edge"])
    return sheet_response(request, "odds/index.html", context, errors=errors)


def _side_by_side(chosen: Edge | None) -> dict[str, Any]:
    rows, costs = [], {}
    for slug, odds in ODDS.items():
        edge = settings.EDGES[slug] if chosen is None else chosen
        costs[slug] = [odds.cost(edge, wins) for _, wins in RUNS.values()]
        rows.append(
            (
                odds.rules.name,
                percent(Fraction(edge, WHOLE)),
                *map(percent, costs[slug]),
                odds.typical,
            )
        )
    for slug, table in TABLES.items():
        share = Fraction(table.edge, WHOLE)
        costs[slug] = [1 - (1 - share) ** wins for _, wins in RUNS.values()]
        rows.append((table.name, percent(share), *map(percent, costs[slug]), phrase("any target")))
    labels = {key: label for key, (label, _) in RUNS.items()}
    columns = {"game": phrase("Game"), "stated_edge_percent": phrase("Stated edge"), **labels}
    series = {
        label: [100 * cost[n] for cost in costs.values()] for n, label in enumerate(labels.values())
    }
    return {
        "costs": Sheet(
            phrase("What is lost on average, as a share of the first stake"),
            columns | {"the_bet": phrase("The bet")},
            rows,
        ),
        "chart": bar_chart(
            phrase("The same, side by side"), list(costs), series, "", phrase("cost, %")
        ),
    }


@pools.runs_in(pools.LONG_WORK)
@limits.costs(1)
@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in ODDS:
        raise Http404
    odds = ODDS[slug]
    fields = (edge_field(settings.EDGES[slug]), *odds.fields)
    values, errors = read_all(fields, request.GET)
    context: dict[str, Any] = {
        "rules": odds.rules,
        "has_fixed_bet": isinstance(odds.rules, Instant | Ladder),
        "form": bind(fields, request.GET, errors).values(),
    }
    data = {}
    if not errors:
        context |= {"edge": Fraction(values["edge"], WHOLE), "priced": True, **odds.sheet(values)}
        data = {"game": slug, "edge": hundredths_text(values["edge"])}
    return sheet_response(request, f"{slug}/odds.html", context, errors=errors, data=data)
