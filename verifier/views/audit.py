"""Audits of uploaded files, and of a player's own history. Nothing uploaded is kept or logged."""

from collections.abc import Mapping, Sequence
from io import BytesIO, StringIO
from typing import IO, Any

from django.core.exceptions import TooManyFilesSent
from django.db import connection
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.accounts.access import player_required
from games.accounts.models import Player
from games.fair.messages import Message
from games.history import export
from games.ui import pools
from games.ui.http import page_methods
from games.ui.progress import Work, finish, long_page
from verifier.audit import engine, findings_csv
from verifier.audit.findings import MOST_LISTED, Audit
from verifier.engine.inputs import MAX_TEXT
from verifier.engine.walker import WEB_LINKS, Walker
from verifier.intake import headings
from verifier.intake.opening import (
    MAX_UPLOAD,
    TOO_LARGE,
    TOO_MANY,
    Allowance,
    CutShort,
    Unreadable,
    open_text,
)
from verifier.views import audit_answer
from verifier.views.spool import OneSpool

MOST_NAME = 100
COLUMN_FIELDS = (
    *("operator", "game", "id", "server_seed", "commitment", "client_seed", "nonce", "claimed"),
    *("round", "hash", "stake", "multiplier", "payout", "currency", "target"),
)
UPLOADS = pools.Pool(threads=8, largest_body=MAX_UPLOAD, seconds=60, most_jobs=16)


@pools.runs_in(pools.LONG_WORK, posted=UPLOADS)
@limits.costs(1, posted=limits.LONG)
@csrf_exempt  # it changes nothing, and scripts post to it
@page_methods
def upload(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "verifier/audit.html")
    if not connection.in_atomic_block:
        connection.close()  # or long uploads would hold the pooled connections that play needs
    request.upload_handlers = [OneSpool(request)]
    audit = Audit(walker=Walker(WEB_LINKS))
    try:
        files = request.FILES.getlist("file")
    except TooManyFilesSent:
        audit.errors["file"] = TOO_MANY
        files = []
    audit.names = [file.name or "" for file in files]
    try:
        audit.columns = headings.chosen("\n".join(request.POST.getlist("column")).splitlines())
    except Unreadable as refusal:
        audit.errors["column"] = refusal.message
    audit.operator, audit.game = (request.POST.get(n, "")[:MOST_NAME] for n in ("operator", "game"))
    audit.key = request.POST.get("key", "")[:MAX_TEXT]
    seeds = request.POST.get("seeds", "")
    try:
        for file in request.FILES.getlist("seeds"):
            seeds += "\n" + open_text(file, Allowance())[0].read(MAX_TEXT)
    except (Unreadable, CutShort):
        audit.errors["seeds"] = Message("not_text", "The seeds should be plain text.")
    if len(seeds.encode()) > MAX_TEXT:
        audit.errors["seeds"] = Message(
            "too_long",
            "Pasted seeds are limited to {most} KB. The command line has no limit.",
            most=MAX_TEXT >> 10,
        )
    elif not files:
        audit.errors.setdefault("file", Message("required", "Choose a file to audit."))
    elif sum(file.size or 0 for file in files) > MAX_UPLOAD:
        audit.errors["file"] = TOO_LARGE
    else:
        audit.seeds = engine.revealed_seeds(seeds)
    log = request.FILES.get("witness")
    opened = [] if audit.errors else [file.file for file in files if file.file]
    return _answer(
        request,
        _checked(audit, opened, Allowance(MAX_UPLOAD), log.file if log else None),
        {
            "seeds": seeds[:MAX_TEXT],
            "key": audit.key,
            "operator": audit.operator,
            "game": audit.game,
            "column": "\n".join(map("=".join, audit.columns.items())),
            "column_fields": COLUMN_FIELDS,
        },
    )


@pools.runs_in(pools.LONG_WORK)
@limits.costs(limits.LONG)
@require_safe
@player_required
def own_history(request: HttpRequest, player: Player) -> HttpResponseBase:
    def work() -> Work[Mapping[str, Any]]:
        with export.spooled(export.records(player.wallet.pk), export.write_jsonl) as file:
            return (yield from _checked(Audit(walker=Walker(WEB_LINKS)), [file], Allowance()))

    return _answer(request, work(), {"own": True})


def of_text(request: HttpRequest, text: str, operator: str, game: str) -> HttpResponseBase:
    """A history that came through the paste box."""
    audit = Audit(walker=Walker(WEB_LINKS))
    audit.operator, audit.game = operator[:MOST_NAME], game[:MOST_NAME]
    work = _checked(audit, [BytesIO(text.encode(errors="replace"))], Allowance(MAX_UPLOAD))
    return _answer(request, work, {"operator": audit.operator, "game": audit.game})


def _answer(
    request: HttpRequest, work: Work[Mapping[str, Any]], context: dict[str, Any]
) -> HttpResponseBase:
    wanted = request.GET.get("format") or request.POST.get("format")
    if wanted in ("json", "findings", "report"):
        done = finish(work)
        if wanted == "json" or done["audit"].errors:
            return JsonResponse(done["audit"].as_json(), status=done["status"])
        return audit_answer.download(wanted, done["audit"], done["findings"])
    return long_page(request, "verifier/audit.html", "verifier/audit_report.html", context, work)


def _checked(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None = None
) -> Work[Mapping[str, Any]]:
    audit.on_finding = findings_csv.writer(findings := StringIO())
    yield from engine.run(audit, files, allowance, log)
    return {
        "audit": audit,
        "status": 400 if audit.errors else 200,
        "several": len(audit.names) > 1,
        "missing": list(audit.missing_seeds.items())[:MOST_LISTED],
        "findings": (text := findings.getvalue()),
        **audit_answer.context(audit, text),
    }
