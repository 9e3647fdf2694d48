"""Moving a table on. Its state follows from stored times and the clock, so any process may do it."""

from django.conf import settings
from django.db import transaction
from django.db.models import F, Min

from games.accounts import prepared_writes
from games.accounts.ledger import Book, open_book
from games.accounts.models import Wallet
from games.accounts.prepared_reads import PreparedRead
from games.crash import chains, clock, records, rules
from games.crash.models import CrashBet, CrashRound, Table
from games.fair import stream
from games.fair.amounts import Point
from games.rounds import reveal_mark, seeds

Stage = CrashRound.Stage
CLOSED_RECHECK_MS = 5_000
SETTLED = ("cashed_at", "status", "payout")
_TABLE = PreparedRead(Table, source="crash_table WHERE slug = %s")
_ROUND = PreparedRead(CrashRound, source='crash_crashround WHERE "table" = %s AND number = %s')


def prepare() -> None:
    """Create what a first start lacks, the first chain included."""
    chains.remind_of_salts()
    for slug in rules.TABLES:
        with transaction.atomic():
            _commit_to_next_round(lock_table(slug))


def lock_table(slug: str) -> Table:
    found = _TABLE.one(slug, locked=True)
    return found or Table.objects.select_for_update().get_or_create(slug=slug)[0]


def round_at(table: Table, offset: int = 0) -> CrashRound | None:
    found: CrashRound | None = _ROUND.one(table.slug, table.number + offset)
    return found


def round_taking_bets(table: Table, now: int) -> CrashRound | None:
    """None at a closed table."""
    current = round_at(table)
    return current if current and current.takes_bets(now) else round_at(table, 1)


def advance(slug: str, *, watched: bool) -> Table:
    """Bring a table up to the present. It takes no lock unless something is due."""
    table: Table | None = _TABLE.one(slug)
    if table and (not (watched or table.busy) or table.seen_at <= clock.now() < table.due_at):
        return table
    with transaction.atomic():
        table = lock_table(slug)
        now = read_clock(table)
        if table.due_at <= now:
            table.due_at = _do_what_is_due(table, now, watched)
            mark_changed(table)
    return table


def read_clock(table: Table) -> int:
    """For a locked table. If the clock was set back, its round's times go back by as much.

    So the round goes on from where it was: no moment comes twice, and nobody waits for the clock.
    """
    now = clock.now()
    lost, table.seen_at = table.seen_at - now, now
    if lost > 0:
        CrashRound.objects.filter(table=table.slug, number=table.number).update(
            flies_at=F("flies_at") - lost, crashes_at=F("crashes_at") - lost
        )
        table.due_at -= lost
        mark_changed(table)
    return now


def note_seen(slug: str, *, version: int, at: int) -> None:
    """Viewers saw this version at that time. If it has changed since, the change read the clock."""
    Table.objects.filter(slug=slug, version=version, seen_at__lt=at).update(seen_at=at)


def mark_changed(table: Table) -> None:
    table.version += 1
    under_way = CrashRound.objects.filter(
        table=table.slug, number=table.number, stage__in=[Stage.BETTING, Stage.FLYING]
    )
    open_bets = CrashBet.objects.filter(table=table.slug, payout=None)
    table.busy = under_way.exists() or open_bets.exists()
    table.save()


def mark_busy(table: Table) -> None:
    """`mark_changed` for a caller who knows that play is under way, and keeps a crowd waiting."""
    Table.objects.filter(slug=table.slug).update(
        version=table.version + 1, busy=True, seen_at=table.seen_at
    )


def _do_what_is_due(table: Table, now: int, watched: bool) -> int:
    """Returns when the next thing will be."""
    current = round_at(table)
    if current and current.stage == Stage.BETTING:
        assert current.flies_at is not None
        if now < current.flies_at:
            return current.flies_at
        _take_off(current)
    if current and current.stage == Stage.FLYING and (due := _settle_passed_targets(current, now)):
        return due
    if current and current.stage == Stage.CRASHED:
        assert current.crashes_at is not None
        if now < (reopens_at := current.crashes_at + rules.PAUSE_MS // current.speed):
            return reopens_at

    _hand_back_stranded_bets(table)
    upcoming = _commit_to_next_round(table)
    if upcoming is None:
        return now + CLOSED_RECHECK_MS
    if not watched and not upcoming.bets.filter(payout=None).exists():
        return now
    upcoming.stage, upcoming.speed = Stage.BETTING, settings.CRASH_SPEED
    upcoming.flies_at = now + rules.BETTING_MS // upcoming.speed
    upcoming.save()
    table.number = upcoming.number
    _commit_to_next_round(table)  # now, so that even a waiting bet's seed arrives after it
    return upcoming.flies_at


def _hand_back_stranded_bets(table: Table) -> None:
    """Earlier releases could store a bet on a round that had crashed. It never took part."""
    waiting = CrashBet.objects.filter(table=table.slug, payout=None)
    for bet in waiting.filter(round__stage=Stage.CRASHED).order_by("wallet_id"):
        if wallet := Wallet.objects.select_for_update().filter(pk=bet.wallet_id or 0).first():
            hand_back(wallet, bet)


def hand_back(wallet: Wallet, bet: CrashBet) -> None:
    bet.status, bet.payout = "withdrawn", bet.stake
    bet.save(update_fields=["status", "payout"])
    with open_book() as book:
        book.refund(wallet, bet.public_id, bet.stake)
        book.sign(wallet, records.bet_record(bet), seeds.next_commitment(wallet))


def _commit_to_next_round(table: Table) -> CrashRound | None:
    if existing := round_at(table, 1):
        return existing
    upcoming = CrashRound(table=table.slug, number=table.number + 1)
    if table.slug == rules.CROWD.slug:
        upcoming.secret = stream.new_server_seed()
        upcoming.commitment = stream.commit(upcoming.secret)
    elif chain := chains.chain_for(upcoming.number):
        upcoming.chain, upcoming.secret = chain, chains.hash_of(chain, upcoming.number)
    else:
        return None
    upcoming.save()
    return upcoming


def _take_off(round_: CrashRound) -> None:
    if round_.chain:
        assert round_.chain.salt is not None
        digest = rules.chain_digest(round_.secret, round_.chain.salt)
    else:
        sent = round_.bets.filter(payout=None).order_by("id").values_list("seed", flat=True)
        round_.client_seeds = list(sent[: rules.COUNTED_SEEDS])
        digest = rules.crowd_digest(round_.secret, round_.client_seeds)
    round_.stage, round_.point = Stage.FLYING, rules.TABLES[round_.table].point(digest)
    round_.crashes_at = round_.reaches_at(round_.point + 1)
    round_.save()


def multiplier_now(round_: CrashRound, now: int) -> Point:
    """What the curve shows, which from the crash on is more than the crash point."""
    assert round_.flies_at is not None and round_.crashes_at is not None  # noqa: PT018
    return rules.multiplier_at((min(now, round_.crashes_at) - round_.flies_at) * round_.speed)


def _settle_passed_targets(round_: CrashRound, now: int) -> int | None:
    """Returns when to look again, or None once it has crashed."""
    assert round_.crashes_at is not None
    if now >= round_.crashes_at:
        end_flight(round_)
        return None
    waiting = round_.bets.filter(payout=None)
    _settle_and_sign(round_, list(waiting.filter(target__lte=multiplier_now(round_, now))))
    lowest = waiting.aggregate(lowest=Min("target"))["lowest"]
    return min(round_.crashes_at, round_.reaches_at(lowest)) if lowest else round_.crashes_at


def end_flight(round_: CrashRound) -> None:
    """Every bet gets a receipt with the proof, also those that were paid in flight."""
    round_.stage = Stage.CRASHED
    round_.save(update_fields=["stage"])
    _settle_and_sign(round_, list(round_.bets.exclude(status__in=["withdrawn", "void"])))
    reveal_mark.count_reveal()


def _settle_and_sign(round_: CrashRound, bets: list[CrashBet]) -> None:
    """In the same few statements however many bets there are."""
    held = Wallet.objects.select_for_update(of=["self"]).select_related("player").order_by("id")
    owners = [bet.wallet_id for bet in bets if bet.wallet_id]
    wallets = {each.pk: each for each in held.filter(pk__in=owners)}
    announced = seeds.next_commitments(wallets)
    unsettled = [bet for bet in bets if bet.payout is None]
    with open_book() as book:
        for bet in bets:
            if bet.wallet_id not in wallets:
                continue  # paid in flight, and the account deleted since
            wallet = wallets[bet.wallet_id]
            if bet.payout is None:
                settle(book, wallet, bet, round_)
            book.sign(wallet, records.bet_record(bet), announced.get(wallet.pk))
    prepared_writes.update(unsettled, *SETTLED)


def settle(
    book: Book, wallet: Wallet, bet: CrashBet, round_: CrashRound, by_hand: Point | None = None
) -> None:
    """The caller saves the bet's `SETTLED` fields."""
    assert round_.point is not None
    bet.cashed_at = cashed_at = rules.cashes_at(bet.target, round_.point, by_hand)
    bet.status, bet.payout = "won" if cashed_at else "lost", rules.payout(bet.stake, cashed_at)
    book.settle(
        wallet,
        bet.public_id,
        game=f"crash-{bet.table}",
        stake=bet.stake,
        payout=bet.payout,
        expected=rules.expected(bet.stake, bet.edge),
    )
