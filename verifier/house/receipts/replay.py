"""Signed rounds and crash bets, sent through the audit's own checks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from games.fair.messages import Message
from games.fair.records import CrashBetRecord, PairRecord, RoundRecord
from games.fair.refusal import Refusal
from verifier.audit.auditor import Auditor
from verifier.audit.checking import Checker
from verifier.audit.findings import Finding
from verifier.audit.options import Options
from verifier.audit.result import Audit
from verifier.engine.evidence import Evidence, Origin, Remark
from verifier.engine.walker import Walker
from verifier.house.crash_tables import CrashTables
from verifier.house.receipts.contradictions import states
from verifier.house.receipts.signed import Contradiction, Signed, Wager, name_of
from verifier.schemes.fairhand.export import SIGNED
from verifier.schemes.fairhand.wager_reader import WagerReader

_NO_PAIR = Message("no_pair", "Some rounds come with no receipt for their pair of seeds.")


def wagers(notes: Sequence[Signed]) -> list[tuple[Signed, ...]]:
    """Each in its latest state, which holds the earlier ones, and a round with its pair."""
    latest = {subject: told[-1] for subject, told in states(notes).items()}
    bets = {s: bet for s in latest.values() if isinstance(bet := s.record, CrashBetRecord)}
    on_round = Counter((bet.table, bet.round) for bet in bets.values() if bet.status != "withdrawn")
    found: list[tuple[Signed, ...]] = []
    for each in latest.values():
        if isinstance(record := each.record, RoundRecord):
            pair = latest.get(("pair", record.commitment))
            found.append((each, pair) if pair else (each,))
        elif bet := bets.get(each):
            # Beside another bet on its round, an open one was withdrawn in a receipt that we lack.
            is_replaced = bet.status == "open" and on_round[bet.table, bet.round] > 1
            if bet.status != "withdrawn" and not is_replaced:
                found.append((each,))
    return found


def _earlier_states(notes: Sequence[Signed]) -> list[tuple[Signed, ...]]:
    """Of rounds, each with its pair: a later state does not hold their multipliers."""
    told = states(notes)
    return [
        (each, pair[-1])
        for history in told.values()
        for each in history[:-1]
        if isinstance(each.record, RoundRecord)
        and (pair := told.get(("pair", each.record.commitment)))
    ]


def check(audit: Audit, checker: Checker, chosen: Iterable[tuple[Signed, ...]]) -> None:
    auditor = Auditor(audit, checker, [CrashTables(audit)])
    reader = WagerReader(SIGNED, is_whole=False)
    for each, *pair in chosen:
        evidence = _evidence(reader, each.record, pair[0].record if pair else None)
        evidence.origin.line = each.line
        auditor.add(evidence, each.file)
    auditor.finish()


def _evidence(reader: WagerReader, wager: object, pair: object) -> Evidence:
    assert isinstance(wager, Wager)
    why = _NO_PAIR
    try:
        if isinstance(wager, CrashBetRecord):
            return reader.crash_bet(0, wager)
        if isinstance(pair, PairRecord):
            return reader.round(0, pair, wager, wager.nonce)
    except Refusal as refusal:
        why = Message(
            "damaged",
            "This bet is not laid out as we expect. {why}",
            why=refusal.message,
        )
    game = wager.game if isinstance(wager, RoundRecord) else "crash"
    return Evidence("fairhand", game, {}, {}, Origin(SIGNED), remark=Remark.of("gap", why))


def _failure(chosen: Sequence[tuple[Signed, ...]], walker: Walker) -> tuple[int, Finding] | None:
    """The first, and the place of its wager. Nothing but these notes goes into it."""
    audit, checker = Audit(), Checker(Options(walker=walker))
    check(audit, checker, ((replace(s, file=n), *pair) for n, (s, *pair) in enumerate(chosen, 1)))
    return next(((f.file - 1, f) for f in audit.findings if f.level == "failure"), None)


def broken_rules(notes: Sequence[Signed], walker: Walker) -> Iterator[Contradiction]:
    """The first wager that fails: alone, or else with the one crash bet that it cannot stand beside."""
    everything = wagers(notes) + _earlier_states(notes)
    if not (failure := _failure(everything, walker)):
        return
    wager = everything[failure[0]]
    bets = [each for each in everything if isinstance(each[0].record, CrashBetRecord)]
    for chosen in ([wager], *([other, wager] for other in bets if other is not wager), bets):
        if found := _failure(chosen, walker):
            shown = tuple(each for group in chosen for each in group)
            yield Contradiction(_sentence(chosen, found[1]), shown)
            return


def _sentence(chosen: Sequence[tuple[Signed, ...]], failure: Finding) -> Message:
    (first, *_), (last, *_) = chosen[0], chosen[-1]
    values = {"record": name_of(first.record), "note": first.name, "why": failure.message}
    if len(chosen) > 1:
        return Message(
            failure.code,
            "The house signed {record} in {note} and {other} in {second}, which cannot both be true. {why}",
            other=name_of(last.record),
            second=last.name,
            **values,
        )
    return Message(
        failure.code,
        "In {note} the house signed {record}, which breaks its own rules under the seeds that it signed. {why}",
        **values,
    )
