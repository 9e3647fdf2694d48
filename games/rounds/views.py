from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from games.accounts import storage_limits
from games.accounts.access import open_to_tokens, player_required
from games.accounts.models import Player
from games.fair.refusal import Refusal
from games.rounds import json_play, seeds
from games.rounds.models import Pair
from games.rounds.witness_facts import facts
from games.ui.forms import bind
from games.ui.http import answer, page_methods, see_other, tell_once
from games.ui.json_answers import json_answer, json_refusal, wants_json

PAIRS_PER_PAGE = 20


@open_to_tokens
@page_methods
@player_required
def seeds_page(request: HttpRequest, player: Player) -> HttpResponse:
    if wants_json(request):
        return _for_a_program(request, player)
    refusal = None
    if request.method == "POST":
        try:
            _tell_of_rotation(request, player, _rotate(request, player))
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
    return answer(request, "rounds/seeds.html", context, refusal)


def _for_a_program(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST":
        return json_answer(json_play.seeds(player.wallet, seeds.pair_in_force(player).public()))
    try:
        json_play.check_action(request.POST.get("action", ""), ["rotate"])
        pair = _rotate(request, player)
    except Refusal as refusal:
        return json_refusal(refusal)
    return json_answer(json_play.rotated(player.wallet, pair))


def _needs_no_room(player: Player, announced: str | None) -> bool:
    """Rounds can always be revealed, and the second tap of that rotation stores nothing."""
    pair = seeds.pair_in_force(player)
    return pair.round_count > 0 or (pair.stage, pair.commitment) == (Pair.Stage.ACTIVE, announced)


def _rotate(request: HttpRequest, player: Player) -> Pair:
    if request.POST.get("action") != "rotate":
        raise Refusal.of("unknown_action", "The only action on this page is to rotate.")
    announced = request.POST.get("announced")
    no_room = storage_limits.why_no_room(request, player)
    if no_room and not _needs_no_room(player, announced):
        raise no_room
    return seeds.rotate(
        player=player,
        client_seed=seeds.CLIENT_SEED.read(request.POST.get("client_seed", "")),
        announced=announced,
    )


def _tell_of_rotation(request: HttpRequest, player: Player, pair: Pair) -> None:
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
