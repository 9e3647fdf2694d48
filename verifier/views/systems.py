"""What a staking system costs, on any bet that we can price."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.systems.fields import ON_LOSS, ON_WIN, SITTING_FIELDS, STAKE
from games.systems.rules import SYSTEMS
from games.ui import pools
from games.ui.forms import bind
from verifier.systems import bets
from verifier.systems.replay import sources

if TYPE_CHECKING:
    from verifier.systems.answer import SystemAnswer

# The line about the chosen system says this for them, once.
FIELDS = [replace(f, help="") if f in (STAKE, ON_WIN, ON_LOSS) else f for f in SITTING_FIELDS]


@pools.runs_in(pools.LONG_WORK)
@limits.costs(10)
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    # Late, so that NumPy loads only in the child that runs this.
    from verifier.systems.answer import answer_to
    from verifier.views.systems_figures import figures

    bets.offered()  # kept from now on, since the answer may leave no budget to work it out
    answer = answer_to(request.GET.dict(), settings.EDGES)
    wanted = request.GET.get("format")
    if wanted in ("json", "csv") and answer.errors:
        return JsonResponse({"errors": answer.errors}, status=400)
    if wanted == "json":
        return JsonResponse(answer.as_json())
    if wanted == "csv":
        download = {"Content-Disposition": 'attachment; filename="odds-systems.csv"'}
        return HttpResponse(answer.as_csv(), "text/csv; charset=utf-8", headers=download)
    context = _form(answer) | (figures(answer) if answer.price else {})
    return render(request, "verifier/systems.html", context, status=400 if answer.errors else 200)


def _form(answer: "SystemAnswer") -> dict[str, Any]:
    bet = answer.bet
    bet_form = bind(bet.fields, bet.terms, answer.errors)
    form = bind(FIELDS, answer.terms, answer.errors)
    replay_form = bind(sources.fields_of(bet.scheme), answer.start, answer.errors)
    placed = bet_form | form | replay_form
    houses = [
        (operator, [(scheme, _query(answer.terms, operator.slug, scheme.game)) for scheme in games])
        for operator, games in bets.offered()
    ]
    return {
        "bet": bet,
        "bet_form": bet_form.values(),
        "form": form,
        "replay_form": list(replay_form.values()),
        "is_replay_asked": bool(answer.start),
        "systems": SYSTEMS,
        "houses": houses,
        "any_bet": _query(answer.terms),
        "stray_errors": [why for name, why in answer.errors.items() if name not in placed],
    }


def _query(sitting: Mapping[str, str], operator: str = "", game: str = "") -> str:
    """The same sitting on another bet. One game's parameters would mean nothing to the next."""
    every = {"operator": operator, "game": game, **sitting}
    return "?" + urlencode({name: text[:40] for name, text in every.items() if text})
