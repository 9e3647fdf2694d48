import re
from typing import IO

from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import limits, signing
from games.accounts.access import open_to_tokens, player_required
from games.accounts.models import Player
from games.fair.messages import phrase
from games.history import export, listing, signed
from games.history.luck import luck_and_price
from games.ui import pools

JSONL, CSV = "application/jsonl; charset=utf-8", "text/csv; charset=utf-8"
TEXT = "text/plain; charset=utf-8"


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


@open_to_tokens
@pools.runs_in(pools.OWN_RECORDS)
@limits.costs(limits.LONG)
@require_safe
@player_required
def download(request: HttpRequest, player: Player, extension: str) -> FileResponse:
    name = f"fairhand-export.{extension}"
    if extension == "csv":
        return _file(export.spooled(export.records(player.wallet.pk), export.write_csv), CSV, name)
    return _file(export.spooled(signed.export_lines(player.wallet.pk), signed.write), JSONL, name)


def _file(spool: IO[bytes], content_type: str, name: str = "") -> FileResponse:
    response = FileResponse(
        spool, as_attachment=bool(name), filename=name, content_type=content_type
    )
    response.block_size = 1 << 18
    return response


def _asked(request: HttpRequest) -> dict[str, str]:
    asked = {name: request.GET.get(name, "") for name in ("pair", "bet")}
    if not "".join(asked.values()).isalnum():
        raise BadRequest(phrase("Name a `pair` by its commitment, or a `bet` by its id."))
    return asked


@open_to_tokens
@pools.runs_in(pools.OWN_RECORDS)
@limits.costs(1)
@require_safe
@player_required
def evidence(request: HttpRequest, player: Player) -> FileResponse:
    """What the browser's witness asks for."""
    records = export.evidence(player.wallet, **_asked(request))
    return _file(export.spooled(records, export.write_jsonl), JSONL)


@open_to_tokens
@pools.runs_in(pools.OWN_RECORDS)
@limits.costs(1)
@require_safe
@player_required
def statements(request: HttpRequest, player: Player) -> FileResponse:
    notes = signed.statements(player.wallet.pk, **_asked(request))
    return _file(export.spooled(notes, signed.write), TEXT)


@open_to_tokens
@pools.runs_in(pools.OWN_RECORDS)
@limits.costs(1)
@require_safe
@player_required
def receipts(request: HttpRequest, player: Player) -> FileResponse:
    after = request.GET.get("after")
    if after is not None and not re.fullmatch("[0-9]{1,18}", after):
        raise BadRequest(phrase("`after` is the serial of a receipt: a whole number, 0 or more."))
    notes = signed.receipts(player.wallet.pk, None if after is None else int(after))
    return _file(export.spooled(notes, signed.write), TEXT, "fairhand-receipts.txt")


@require_safe
def key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(f"{signing.signer().key}\n", TEXT)


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return HttpResponse("".join(signed.key_lines()), TEXT)
