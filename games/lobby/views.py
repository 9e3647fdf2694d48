from fractions import Fraction
from importlib import import_module

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair.rules import Rules
from games.rounds.odds import Odds
from games.rounds.services import terms_on_offer


def _price(rules: Rules) -> Fraction:
    """What one near-even bet really costs, which ties and rounding put above the stated edge."""
    odds: Odds = import_module(f"games.{rules.slug}.odds").ODDS
    return odds.cost(terms_on_offer(rules).edge, 1)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    games = [(rules, _price(rules)) for rules in GAMES.values()]
    return render(request, "lobby/lobby.html", {"games": games, "tables": TABLES.values()})
