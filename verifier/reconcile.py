"""The house's check of its own books: every stored round replayed, and every wallet added up."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Sum
from msgspec import to_builtins

from games.accounts import tally
from games.accounts.models import Wallet
from games.accounts.snapshot import snapshot
from games.crash import rules
from games.crash.models import CrashRound
from games.fair import stream
from games.fair.amounts import chips_text
from games.history import export
from verifier.audit.money import Money
from verifier.audit.options import Options
from verifier.engine.evidence import Medium, Unreadable
from verifier.engine.walker import Walker
from verifier.house import auditing
from verifier.schemes.fairhand.export import Export

STORED = Medium(encoded=False, is_complete_record=True)


@dataclass
class Reconciliation:
    wallets: int = 0
    rounds: int = 0
    crash_rounds: int = 0
    faults: list[str] = field(default_factory=list)


def reconcile() -> Reconciliation:
    result = Reconciliation()
    with snapshot():
        for wallet in Wallet.objects.order_by("id").iterator():
            result.wallets += 1
            result.faults += (
                f"wallet {wallet.pk}: {fault}" for fault in _wallet_faults(wallet, result)
            )
        for table in rules.TABLES.values():
            result.faults += _table_faults(table, result)
    return result


def _wallet_faults(wallet: Wallet, result: Reconciliation) -> Iterator[str]:
    ledger = wallet.entries.aggregate(sum=Sum("amount"))["sum"] or 0
    if ledger != wallet.balance:
        yield f"The balance is {chips_text(wallet.balance)}, and its ledger adds up to {chips_text(int(ledger))}."
    # The auditor is lent the unrevealed seeds. Chains are walked once, below, and not for each player.
    seeds = dict(wallet.pairs.values_list("commitment", "secret"))
    if any(stream.commit(secret) != commitment for commitment, secret in seeds.items()):
        yield "A server seed does not hash to its commitment."
    try:
        records = enumerate(map(to_builtins, export.records(wallet.pk)), 1)
        audit = auditing.of_rounds(Export(STORED).read(records), Options(seeds, walker=Walker(0)))
    except Unreadable as refusal:
        yield f"Line {refusal.line} of its export cannot be read: {refusal.message}"
        return
    result.rounds += audit.rounds
    yield from (
        f"line {f.line} of its export: {f.message}" for f in audit.findings if f.level == "failure"
    )
    money = audit.money.get("chips", Money(6))
    if tally.overall(wallet.tally)[:3] != (money.rounds, money.staked, money.returned):
        yield "The running totals on its history page differ from its rounds."


def _table_faults(table: rules.TableRules, result: Reconciliation) -> Iterator[str]:
    rounds = CrashRound.objects.filter(table=table.slug).select_related("chain").order_by("number")
    before: CrashRound | None = None
    for round_ in rounds.iterator():
        result.crash_rounds += 1
        chain, tie = round_.chain, round_.commitment
        if chain:
            follows = round_.number != chain.first_round
            tie = before.secret if before and follows else chain.terminating_hash
            digest = rules.chain_digest(round_.secret, chain.salt or "")
        else:
            digest = rules.crowd_digest(round_.secret, round_.client_seeds)
        if round_.number != (before.number if before else 0) + 1:
            yield f"{round_}: The round before it is missing."
        elif stream.commit(round_.secret) != tie:
            yield f"{round_}: Its secret does not hash to what was committed to."
        elif round_.point not in (None, table.point(digest)):
            yield f"{round_}: Its crash point does not follow from its seeds."
        before = round_
