from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts import limits
from games.accounts.access import current_player, player_required
from games.accounts.forms import DeletionForm, UsernameForm
from games.accounts.models import STARTING_CHIPS, Player
from games.accounts.views import enter_as_guest
from games.fair.refusal import Refusal
from games.maintenance import leaving
from games.rounds.play import SESSION_ENDED
from games.ui.http import page_methods, refusal_status, see_other
from games.ui.paging import cursor
from games.ui.templatetags.ui import worded
from games.wallet import services

ENTRIES_PER_PAGE = 25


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
            messages.success(request, gettext("Your wallet is refilled."))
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
    return render(request, "wallet/account.html", context, status=refusal_status(request, refusal))


@limits.takes_a_password
@sensitive_post_parameters()
@page_methods
@player_required
def delete_account(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeletionForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            leaving.delete_account(player=player)
        except Refusal as refusal:
            form.add_error(None, worded(refusal.message))
        else:
            auth.logout(request)
            messages.success(request, gettext("Your account is deleted."))
            return see_other(request, "/")
    return render(request, "wallet/delete.html", {"form": form}, status=400 if form.errors else 200)
