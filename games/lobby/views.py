from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.access import current_player
from games.accounts.forms import UsernameForm
from games.accounts.services import STARTING_CHIPS
from games.accounts.views import enter_as_guest
from games.catalogue import GAMES
from games.crash.rules import TABLES
from games.fair.refusal import Refusal
from games.lobby import services
from games.rounds.play import SESSION_ENDED
from games.rounds.services import terms_on_offer
from games.ui.http import page_methods, refusal_status, see_other
from games.ui.paging import cursor

ENTRIES_PER_PAGE = 25


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    games = [(rules, terms_on_offer(rules)) for rules in GAMES.values()]
    return render(request, "lobby/lobby.html", {"games": games, "tables": TABLES.values()})


@page_methods
def account(request: HttpRequest) -> HttpResponse:
    player, refusal = current_player(request), None
    if request.method == "POST":
        if request.POST.get("action") == "guest":
            return enter_as_guest(request, request.path)
        try:
            if player is None:
                raise Refusal(SESSION_ENDED)
            services.refill(player=player)
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, "Your wallet is refilled.")
            return see_other(request, request.path)

    context: dict[str, Any] = {"refusal": refusal, "full": STARTING_CHIPS, "form": UsernameForm()}
    if player:
        older = player.wallet.entries.filter(id__lt=cursor(request.GET.get("before")))
        entries = list(older.order_by("-id")[: ENTRIES_PER_PAGE + 1])
        context |= {
            "no_refill": services.why_no_refill(player.wallet),
            "entries": entries[:ENTRIES_PER_PAGE],
            "before": entries[ENTRIES_PER_PAGE:] and entries[ENTRIES_PER_PAGE - 1].pk,
        }
    return render(request, "lobby/account.html", context, status=refusal_status(request, refusal))
