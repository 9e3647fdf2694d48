from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.access import player_required
from games.accounts.models import Player
from games.history import export, listing
from games.history.luck import luck_and_price

FORMATS = {
    "jsonl": (export.write_jsonl, "application/jsonl; charset=utf-8"),
    "csv": (export.write_csv, "text/csv; charset=utf-8"),
}


@require_safe
@player_required
def history(request: HttpRequest, player: Player) -> HttpResponse:
    game, pair = request.GET.get("game", ""), request.GET.get("pair", "")
    if game and game not in listing.NAMES:
        raise BadRequest(f"There is no such game. Choose from: {', '.join(listing.NAMES)}.")
    if pair and not pair.isalnum():
        raise BadRequest("A pair is named by its commitment.")
    page = listing.page(player.wallet, game=game, pair=pair, before=request.GET.get("before", ""))
    context = {"page": page, "game": game, "pair": pair, "names": listing.NAMES}
    context |= luck_and_price(player.wallet)
    return render(request, "history/history.html", context)


@require_safe
@player_required
def download(request: HttpRequest, player: Player, extension: str) -> FileResponse:
    write, content_type = FORMATS[extension]
    spool = export.spooled(player.wallet.pk, write)
    response = FileResponse(
        spool,
        as_attachment=True,
        filename=f"fairhand-export.{extension}",
        content_type=content_type,
    )
    response.block_size = 1 << 18
    return response
