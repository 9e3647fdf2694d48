"""The public record of one of the house's rounds."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from games.accounts.access import current_player
from games.crash import clock, records, tables
from games.crash.models import CrashRound
from games.crash.rules import TABLES
from games.fair.evidence import crash_inputs, round_inputs
from games.rounds.models import Round
from games.rounds.records import pair_record, round_record
from verifier.engine.report import Report
from verifier.schemes import OPERATORS
from verifier.views.result import address

UNFINISHED = (
    "This round has not crashed yet. Its proof appears here once it has.",
    "This round was called off when a backup was restored, and its bets were refunded.",
)


@require_safe
def round_page(request: HttpRequest, public_id: str) -> HttpResponse:
    round_ = get_object_or_404(Round.objects.select_related("pair"), public_id=public_id)
    pair = to_builtins(pair_record(round_.pair.public()))
    record = to_builtins(round_record(round_, pair["commitment"]))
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


@require_safe
def crash_round_page(request: HttpRequest, slug: str, number: str) -> HttpResponse:
    tables.advance(slug, watched=False)
    round_ = get_object_or_404(
        CrashRound.objects.select_related("chain"), table=slug, number=number
    )
    record = {
        "table": slug,
        "round": round_.number,
        "stage": round_.stage,
        **records.revealed(round_),
    }
    report, link = Report(obstacle=UNFINISHED[round_.stage == CrashRound.Stage.VOID]), None
    evidence = record["proof"] or records.promised(round_)
    if record["proof"]:
        inputs = crash_inputs(record)
        link = address("fairhand", "crash", inputs)
        if round_.chain:
            # One link is enough here, where the whole walk could be millions.
            inputs["previous_hash"] = record["previous_hash"] = _previous_hash(round_)
            evidence = {**evidence, "previous_hash": inputs["previous_hash"]}
            for name in ("commitment", "round", "first_round", "last_round"):
                del inputs[name]
        report = OPERATORS["fairhand"].scheme("crash").verify(inputs)
    record["bets"] = records.public_bets(round_)

    if request.GET.get("format") == "json":
        return JsonResponse({**report.as_json(), **record, "verifier": link})
    context = {
        "table": TABLES[slug],
        "round": record,
        "at": round_.flies_at and clock.moment(round_.flies_at),
        "evidence": [
            (
                name.replace("_", " ").capitalize(),
                ",".join(value) if isinstance(value, list) else value,
            )
            for name, value in evidence.items()
            if value and name not in ("first_round", "last_round")
        ],
        "report": report,
        "link": link,
    }
    return render(request, "verifier/crash_round.html", context)


def _previous_hash(round_: CrashRound) -> str:
    assert round_.chain is not None
    if round_.number == round_.chain.first_round:
        return round_.chain.terminating_hash
    return CrashRound.objects.get(table=round_.table, number=round_.number - 1).secret
