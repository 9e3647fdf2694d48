from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.accounts.access import player_required
from games.accounts.models import Player
from games.fair.messages import phrase
from games.history import export, listing
from games.history.luck import luck_and_price
from games.ui import pools

FORMATS = {
    "jsonl": (export.write_jsonl, "application/jsonl; charset=utf-8"),
    "csv": (export.write_csv, "text/csv; charset=utf-8"),
}


@require_safe
@player_required
def history(request: HttpRequest, player: Player) -> HttpResponse:
    game, pair = request.GET.get("game", ""), request.GET.get("pair", "")
    if game and game not in listing.NAMES:
        raise BadRequest(
            phrase("There is no such game. Choose from: {games}.", games=", ".join(listing.NAMES))
        )
    if pair and not pair.isalnum():
        raise BadRequest(phrase("A pair is named by its commitment."))
    page = listing.page(player.wallet, game=game, pair=pair, before=request.GET.get("before", ""))
    context = {"page": page, "game": game, "pair": pair, "names": listing.NAMES}
    context |= luck_and_price(player.wallet)
    return render(request, "history/history.html", context)


@pools.runs_in(pools.LONG_WORK)
@limits.costs(limits.LONG)
@require_safe
@player_required
def download(request: HttpRequest, player: Player, extension: str) -> FileResponse:
    write, content_type = FORMATS[extension]
    spool = export.spooled(export.records(player.wallet.pk), write)
    response = FileResponse(
        spool,
        as_attachment=True,
        filename=f"fairhand-export.{extension}",
        content_type=content_type,
    )
    response.block_size = 1 << 18
    return response


@limits.costs(1)
@require_safe
@player_required
def evidence(request: HttpRequest, player: Player) -> FileResponse:
    """What the browser's witness asks for."""
    asked = {name: request.GET.get(name, "") for name in ("pair", "bet")}
    if not "".join(asked.values()).isalnum():
        raise BadRequest(phrase("Name a `pair` by its commitment, or a `bet` by its id."))
    write, content_type = FORMATS["jsonl"]
    return FileResponse(
        export.spooled(export.evidence(player.wallet, **asked), write), content_type=content_type
    )
