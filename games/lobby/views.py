from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.rounds.services import terms_on_offer


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    games = [(rules, terms_on_offer(rules)) for rules in GAMES.values()]
    return render(request, "lobby/lobby.html", {"games": games, "tables": TABLES.values()})
