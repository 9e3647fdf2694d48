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
from games.fair.messages import phrase
from games.rounds.models import Round
from games.rounds.records import pair_record, round_record
from games.ui import pools
from verifier.engine.report import Report
from verifier.schemes import OPERATORS
from verifier.views.result import address

_NOT_CRASHED = phrase("This round has not crashed yet. Its proof appears here once it has.")
_CALLED_OFF = phrase(
    "This round was called off when a backup was restored, and its bets were refunded."
)
_EVIDENCE = {
    "hash": phrase("Hash"),
    "salt": phrase("Salt"),
    "salt_source": phrase("Salt source"),
    "salt_signature": phrase("drand's signature"),
    "terminating_hash": phrase("Terminating hash"),
    "server_seed": phrase("Server seed"),
    "client_seeds": phrase("Client seeds"),
    "commitment": phrase("Commitment"),
    "previous_hash": phrase("Previous hash"),
}


@pools.runs_in(pools.LONG_WORK)  # it replays every move, and anyone may ask
@require_safe
def round_page(request: HttpRequest, public_id: str) -> HttpResponse:
    owned = Round.objects.filter(wallet__player__isnull=False)
    round_ = get_object_or_404(owned.select_related("pair"), public_id=public_id)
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
    labels = {field.name: field.label for field in scheme.fields}
    context = {
        "round": record | seeds,
        "params": [(labels.get(name, name), value) for name, value in record["params"].items()],
        "at": round_.at,
        "max_profit": round_.max_profit,
        "capped_at": round_.paid_multiplier if round_.reached_max_profit else None,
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
    is_void = round_.stage == CrashRound.Stage.VOID
    report, link = Report(obstacle=_CALLED_OFF if is_void else _NOT_CRASHED), None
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
            (label, ",".join(value) if isinstance(value, list) else value)
            for name, label in _EVIDENCE.items()
            if (value := evidence.get(name))
            and (name, value) != ("salt_source", "self")  # a note says so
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
