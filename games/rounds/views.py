from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from games.accounts.access import player_required
from games.accounts.models import Player
from games.fair.refusal import Refusal
from games.rounds import seeds
from games.rounds.facts import facts
from games.rounds.models import Pair
from games.ui.forms import bind
from games.ui.http import page_methods, refusal_status, see_other, tell_once

PAIRS_PER_PAGE = 20


@page_methods
@player_required
def seeds_page(request: HttpRequest, player: Player) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            _rotate(request, player)
        except Refusal as refused:
            refusal = refused
        else:
            return see_other(request, request.path)

    wallet = player.wallet
    revealed = wallet.pairs.filter(stage=Pair.Stage.REVEALED).order_by("-id")
    page = Paginator(revealed, PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    pair = seeds.pair_in_force(player).public()
    context = {
        "pair": pair,
        "facts": facts(player, pair),
        "past": [pair.public() for pair in page],
        "earlier": page.has_next() and page.next_page_number(),
        "later": page.has_previous() and page.previous_page_number(),
        "form": bind([seeds.CLIENT_SEED], request.POST, refusal),
        "refusal": refusal if refusal and not refusal.field else None,
    }
    return render(request, "rounds/seeds.html", context, status=refusal_status(request, refusal))


def _rotate(request: HttpRequest, player: Player) -> None:
    if request.POST.get("action") != "rotate":
        raise Refusal.of("unknown_action", "The only action on this page is to rotate.")
    pair = seeds.rotate(
        player=player,
        client_seed=seeds.CLIENT_SEED.read(request.POST.get("client_seed", "")),
        announced=request.POST.get("announced"),
    )
    tell_once(
        request,
        messages.SUCCESS,
        gettext("Rotated. Your next round uses the new pair."),
        pair.commitment,
    )
    if player.wallet.pairs.filter(client_seed=pair.client_seed).exclude(pk=pair.pk).exists():
        tell_once(
            request,
            messages.WARNING,
            gettext(
                "You kept a client seed that you have used before. The house knew it when it drew "
                "this server seed, so it could have picked one to suit. Rotate with a fresh one to "
                "rule that out."
            ),
        )
