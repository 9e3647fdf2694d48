from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts import limits, tokens
from games.accounts.access import NO_TOKEN, current_player, open_to_tokens
from games.accounts.forms import DeletionForm, UsernameForm
from games.accounts.models import STARTING_CHIPS, Player
from games.accounts.views import enter_as_guest
from games.fair.refusal import NotSignedIn, Refusal
from games.maintenance import player_removal
from games.rounds import json_play
from games.rounds.play import SESSION_ENDED
from games.ui.forms import bind
from games.ui.http import page_methods, refusal_status, see_other, tell_once
from games.ui.json_answers import json_answer, json_refusal, wants_json
from games.ui.language import worded
from games.ui.paging import cursor
from games.wallet import services

ENTRIES_PER_PAGE = 25


@open_to_tokens
@page_methods
def account(request: HttpRequest) -> HttpResponse:
    player, refusal = current_player(request), None
    if wants_json(request):
        return _for_a_program(request, player)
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
    return _wallet_page(request, player, refusal)


def _for_a_program(request: HttpRequest, player: Player | None) -> HttpResponse:
    if player is None:
        return json_refusal(NotSignedIn(NO_TOKEN))
    if request.method == "POST":
        try:
            json_play.check_action(request.POST.get("action", ""), ["refill"])
            services.refill(player=player)
        except Refusal as refusal:
            return json_refusal(refusal)
    return json_answer(json_play.money(player.wallet))


@page_methods
def manage_tokens(request: HttpRequest) -> HttpResponse:
    """Apart from the wallet's own address, which is open to tokens."""
    player = current_player(request)
    if player is None:
        return redirect_to_login(reverse("account"))
    if request.method != "POST":
        return see_other(request, reverse("account") + "#tokens")
    if "revoke" in request.POST:
        tokens.revoke(player=player, token_id=request.POST.get("revoke", ""))
        tell_once(request, messages.SUCCESS, gettext("That token is revoked."))
        return see_other(request, reverse("account"))
    try:
        token = tokens.make(player=player, name=tokens.NAME.read(request.POST.get("name", "")))
    except Refusal as refusal:
        return _wallet_page(request, player, refusal)
    # With no redirect, since the token would have to wait in a cookie or the database.
    return _wallet_page(request, player, new_token=token)


def _wallet_page(
    request: HttpRequest, player: Player | None, refusal: Refusal | None = None, new_token: str = ""
) -> HttpResponse:
    context: dict[str, Any] = {
        "refusal": refusal if refusal and not refusal.field else None,
        "full": STARTING_CHIPS,
        "form": UsernameForm(),
    }
    if player:
        older = player.wallet.entries.filter(id__lt=cursor(request.GET.get("before")))
        entries = list(older.order_by("-id")[: ENTRIES_PER_PAGE + 1])
        context |= {
            "no_refill": services.why_no_refill(player.wallet),
            "entries": entries[:ENTRIES_PER_PAGE],
            "before": entries[ENTRIES_PER_PAGE:] and entries[ENTRIES_PER_PAGE - 1].pk,
            "tokens": player.tokens.order_by("id").values("id", "name", "made_at"),
            "most_tokens": tokens.MOST,
            "token_form": bind([tokens.NAME], request.POST if refusal else {}, refusal),
            "new_token": new_token,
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
            player_removal.delete_account(player=player)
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
