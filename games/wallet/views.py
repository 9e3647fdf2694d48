from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts import limits
from games.accounts.access import current_player
from games.accounts.forms import DeletionForm, UsernameForm
from games.accounts.models import STARTING_CHIPS, Player
from games.accounts.views import enter_as_guest
from games.fair.refusal import Refusal
from games.maintenance import leaving
from games.rounds.play import SESSION_ENDED
from games.ui.http import page_methods, refusal_status, see_other, tell_once
from games.ui.language import worded
from games.ui.paging import cursor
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
            tell_once(request, messages.SUCCESS, gettext("Your wallet is refilled."))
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
def delete_account(request: HttpRequest) -> HttpResponse:
    # The form names its account, so a second tap finds it gone and a stale page takes no other.
    player, named = current_player(request), request.POST.get("account", "")
    if named and not named.isalnum():
        raise BadRequest(gettext("An account is named by its id."))
    if named and not (player and player.public_id == named):
        if not Player.objects.filter(public_id=named).exists():
            return _deleted(request, named)
        return see_other(request, request.path)
    if player is None:
        return redirect_to_login(request.path)
    form = DeletionForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            leaving.delete_account(player=player)
        except Refusal as refusal:
            if refusal.code != "no_account":
                form.add_error(None, worded(refusal.message))
        if not form.errors:
            auth.logout(request)
            return _deleted(request, player.public_id)
    return render(request, "wallet/delete.html", {"form": form}, status=400 if form.errors else 200)


def _deleted(request: HttpRequest, account: str) -> HttpResponse:
    tell_once(request, messages.SUCCESS, gettext("Your account is deleted."), f"deleted {account}")
    return see_other(request, "/")
