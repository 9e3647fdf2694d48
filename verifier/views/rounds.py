"""The public record of one of the house's rounds."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts.access import current_player
from games.fair.evidence import round_inputs
from games.rounds.models import Round
from games.rounds.records import pair_record, round_record
from verifier.schemes import OPERATORS
from verifier.views.result import address


@require_safe
def round_page(request: HttpRequest, public_id: str) -> HttpResponse:
    round_ = get_object_or_404(Round.objects.select_related("pair"), public_id=public_id)
    pair = pair_record(round_.pair.public())
    record = round_record(round_, pair["commitment"])
    inputs = round_inputs(pair, record)
    scheme = OPERATORS["fairhand"].scheme(round_.game)
    report = scheme.verify(inputs)
    link = address("fairhand", round_.game, inputs) if pair["server_seed"] else None
    seeds = {name: pair[name] for name in ("server_seed", "client_seed", "client_seed_source")}

    if request.GET.get("format") == "json":
        return JsonResponse({**report.as_json(), **record, **seeds, "verifier": link})
    player = current_player(request)
    context = {
        "round": record | seeds,
        "at": round_.at,
        "name": scheme.name,
        "report": report,
        "link": link,
        "own": player and player.wallet.pk == round_.wallet_id,
    }
    return render(request, "verifier/round.html", context)
