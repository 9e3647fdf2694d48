"""“See it happen”: a strategy played through the real stream, beside its exact rates."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.crash.odds import strategies as crash
from games.crash.rules import CHAIN
from games.fair import budget, parsing, stream
from games.fair.amounts import percent, rounded
from games.fair.fields import Field, read_all, whole
from games.fair.messages import Message, phrase
from games.fair.strategy import CLIENT_SEED, Rate, Strategy, measure
from games.fair.work import Work, finish
from games.odds.views import ODDS
from games.rounds.odds import edge_field
from games.ui import pools
from games.ui.forms import bind
from games.ui.progress import long_page
from games.ui.sheets import Sheet, sheet_response

MOST_ROUNDS = 200_000
ROUNDS = whole("rounds", phrase("Rounds"), 1, MOST_ROUNDS, default="20000")
SEED = Field("seed", phrase("Seed"), parsing.client_seed, required=True, verbatim=True)


@pools.runs_in(pools.LONG_WORK)
@limits.costs(limits.LONG)
@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponseBase:
    name: str
    if slug == "crash":
        name, edge, strategies = phrase("Crash"), CHAIN.edge, crash.strategies
    elif slug in ODDS:
        name, edge, strategies = ODDS[slug].rules.name, settings.EDGES[slug], ODDS[slug].strategies
    else:
        raise Http404
    names = tuple(strategies(edge))
    fields = (
        Field("strategy", phrase("Strategy"), choices=names, default=names[0]),
        ROUNDS,
        SEED,
        edge_field(edge),
    )
    as_data = request.GET.get("format") in ("json", "csv")
    asked = as_data or "seed" in request.GET
    typed = (
        request.GET.dict() if asked else {**request.GET.dict(), "seed": stream.new_client_seed()}
    )
    values, errors = read_all(fields, typed)
    context = {
        "slug": slug,
        "name": name,
        "form": bind(fields, typed, errors).values(),
        "client_seed": CLIENT_SEED,
    }
    if errors or not asked:
        return sheet_response(request, "odds/replay.html", context, errors=errors)

    work = _compare(
        strategies(values["edge"])[values["strategy"]], values["seed"], values["rounds"]
    )
    if as_data:
        done = finish(work)
        data = {"verdict": "incomplete", "summary": done["stopped"], "rounds": done["played"]}
        if done["stopped"] and request.GET["format"] == "csv":
            raise budget.Spent  # a bare table would pass for that of all the rounds
        return sheet_response(
            request, "odds/replay.html", done, errors={}, data=data if done["stopped"] else None
        )
    return long_page(request, "odds/replay.html", "odds/replay_result.html", context, work)


def _compare(strategy: Strategy, seed: str, rounds: int) -> Work[Mapping[str, Any]]:
    played, measured = yield from measure(strategy, seed, rounds)
    rows = [
        (rate.label, _rate_text(rate, value), _rate_text(rate, rate.exact))
        for rate, value in zip(strategy.rates, measured, strict=True)
    ]
    stopped = Message(
        "limit",
        "The replay stopped at the limit of work for one request, after {played:,} of {rounds:,} rounds.",
        played=played,
        rounds=rounds,
    )
    return {
        "strategy": strategy,
        "played": played,
        "stopped": stopped if played < rounds else "",
        "rates": Sheet(
            phrase("After {rounds:,} rounds", rounds=played),
            {
                "rate": phrase("Rate"),
                "measured_percent": phrase("Measured"),
                "exact_percent": phrase("Exact"),
            },
            rows,
        ),
    }


def _rate_text(rate: Rate, value: Fraction) -> str:
    return percent(value) if rate.is_share else rounded(value, 3)
