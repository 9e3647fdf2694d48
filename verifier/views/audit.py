"""Audits of uploaded files, and of a player's own history. Nothing uploaded is kept or logged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO, StringIO
from typing import IO, Any

from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.http import require_safe

from games.accounts import limits
from games.accounts.access import player_required
from games.accounts.models import Player
from games.fair.messages import Message
from games.fair.work import Work, finish
from games.history import export
from games.ui import pools
from games.ui.progress import long_page
from verifier.audit import findings_csv
from verifier.audit.files import NamedFiles
from verifier.audit.options import Options
from verifier.audit.scope import Input, typed_seeds
from verifier.audit.seeds import revealed_seeds
from verifier.engine.evidence import CutShort, Evidence, Unreadable
from verifier.engine.inputs import MAX_TEXT
from verifier.engine.walker import WEB_LINKS, Walker
from verifier.house import auditing
from verifier.house.result import HouseAudit
from verifier.intake import headings
from verifier.intake.opening import MAX_UPLOAD, TOO_LARGE, TOO_MANY, Allowance, open_text
from verifier.views import audit_answer
from verifier.views.spool import OneSpool

MOST_NAME = 100
UPLOADS = pools.Pool(
    at_once=4,
    limits=pools.Limits(seconds=60, killed_after=75),
    largest_body=MAX_UPLOAD,
    most_jobs=32,
)


def uploaded(request: HttpRequest) -> "list[UploadedFile[bytes]] | None":
    """None if they are too many. Nothing may have read the request's body yet."""
    request.upload_handlers = [OneSpool(request)]
    try:
        return request.FILES.getlist("file")
    except TooManyFilesSent:
        return None


def of_upload(request: HttpRequest, files: "list[UploadedFile[bytes]] | None") -> HttpResponseBase:
    """What was pasted beside files is searched for their seeds."""
    operator, game = (request.POST.get(n, "")[:MOST_NAME] for n in ("operator", "game"))
    options, context, errors = _options(request, operator, game, request.POST.get("q", ""))
    context["of_files"] = bool(files)
    if files is None:
        errors["file"] = TOO_MANY
    elif not files and "seeds" not in errors:
        errors["file"] = Message("required", "Choose a file to audit, or paste what you have.")
    elif sum(file.size or 0 for file in files) > MAX_UPLOAD:
        errors["file"] = TOO_LARGE
    if errors:
        return _answer(request, _refused(errors), context)
    named = [(file.name or "", file.file) for file in files or () if file.file]
    log = request.FILES.get("witness")
    allowance = Allowance(MAX_UPLOAD)
    work = _checked(named, options, allowance, context["key"], log.file if log else None)
    return _answer(request, work, context)


def _options(
    request: HttpRequest, operator: str, game: str, more_seeds: str = ""
) -> tuple[Options, dict[str, Any], dict[str, str]]:
    """What the form says of a history, what fills the form in again, and any errors."""
    errors: dict[str, str] = {}
    try:
        columns = headings.chosen("\n".join(request.POST.getlist("column")).splitlines())
    except Unreadable as refusal:
        errors["column"], columns = refusal.message, {}
    # An answer has a box for seeds only while some are missing.
    seeds = request.POST.get("seeds", request.POST.get("earlier_seeds", ""))
    seeds_from = typed_seeds(seeds) + typed_seeds(more_seeds)
    try:
        for file in request.FILES.getlist("seeds"):
            seeds_from.append(Input.of("seeds", file.name or "", file))
            seeds += "\n" + open_text(file, Allowance())[0].read(MAX_TEXT)
    except (Unreadable, CutShort):
        errors["seeds"] = Message("not_text", "The seeds should be plain text.")
    if len((seeds + more_seeds).encode()) > MAX_TEXT:
        errors["seeds"] = Message(
            "too_long",
            "Pasted seeds are limited to {most} KB. The command line has no limit.",
            most=MAX_TEXT >> 10,
        )
    context = {
        "pasted": request.POST.get("q", ""),
        "told": {name: request.POST.get(name, "")[:MOST_NAME] for name in ("operator", "game")},
        "seeds": seeds[:MAX_TEXT],
        "key": request.POST.get("key", "")[:MAX_TEXT],
        "column": "\n".join(map("=".join, columns.items())),
    }
    revealed = revealed_seeds("" if errors else f"{seeds}\n{more_seeds}")
    return Options(revealed, operator, game, columns, seeds_from=seeds_from), context, errors


@pools.runs_in(pools.OWN_RECORDS)
@limits.costs(limits.LONG)
@require_safe
@player_required
def own_history(request: HttpRequest, player: Player) -> HttpResponseBase:
    def work() -> Work[Mapping[str, Any]]:
        with export.spooled(export.records(player.wallet.pk), export.write_jsonl) as file:
            return (yield from _checked([("1", file)], Options(), Allowance()))

    return _answer(request, work(), {"own": True})


def of_text(request: HttpRequest, text: str, operator: str, game: str) -> HttpResponseBase:
    """A history that came through the paste box."""
    options, context, errors = _options(request, operator[:MOST_NAME], game[:MOST_NAME])
    files = [("1", BytesIO(text.encode(errors="replace")))]
    work = _checked(files, options, Allowance(MAX_UPLOAD), context["key"])
    return _answer(request, _refused(errors) if errors else work, context | {"pasted": text})


def of_example(request: HttpRequest, name: str, text: str) -> HttpResponseBase:
    work = _checked([(name, BytesIO(text.encode()))], Options(), Allowance(MAX_UPLOAD))
    return _answer(request, work, {})


def of_rounds(request: HttpRequest, rounds: Sequence[Evidence]) -> HttpResponseBase:
    """Several rounds that the paste box has read."""
    told, context, errors = _options(request, "", "")

    def work() -> Work[Mapping[str, Any]]:
        yield from ()
        write = findings_csv.writer(findings := StringIO())
        options = Options(told.seeds, walker=Walker(WEB_LINKS), on_finding=write)
        audit = auditing.of_rounds(rounds, options)
        return audit_answer.context(audit, findings.getvalue(), options.walker)

    return _answer(request, _refused(errors) if errors else work(), context)


def _answer(
    request: HttpRequest, work: Work[Mapping[str, Any]], context: dict[str, Any]
) -> HttpResponseBase:
    wanted = request.GET.get("format") or request.POST.get("format")
    if wanted in ("json", "findings", "report"):
        done = finish(work)
        has_file = "report" in done if wanted == "report" else not done["audit"].errors
        if wanted == "json" or not has_file:
            return JsonResponse(done["audit"].as_json(), status=done["status"])
        numbers = request.GET.get("bet_numbers") or request.POST.get("bet_numbers")
        return audit_answer.download(wanted, done, bet_numbers=numbers != "no")
    return long_page(request, "verifier/audit.html", "verifier/audit_report.html", context, work)


def _checked(
    files: NamedFiles,
    options: Options,
    allowance: Allowance,
    key: str = "",
    log: IO[bytes] | None = None,
) -> Work[Mapping[str, Any]]:
    write = findings_csv.writer(findings := StringIO())
    options = replace(options, walker=Walker(WEB_LINKS), on_finding=write)
    audit = yield from auditing.of_files(files, options, allowance, key=key, log=log)
    return audit_answer.context(audit, findings.getvalue(), options.walker)


def _refused(errors: dict[str, str]) -> Work[Mapping[str, Any]]:
    yield from ()
    return {"audit": HouseAudit(errors=errors), "status": 400}
