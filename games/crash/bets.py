"""What a player does at a table. Each act locks the table, then the wallet, then reads the clock."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.db.models import OuterRef, Subquery

from games.accounts.ledger import NO_ACCOUNT, Book, lock_wallet, open_book, written_in_this_request
from games.accounts.models import Player, Wallet
from games.crash import clock, records, rules, tables
from games.crash.batches import Batches
from games.crash.models import CrashBet, CrashRound, Table
from games.fair import stream
from games.fair.amounts import Chips, Point, fixed, hundredths_text
from games.fair.messages import Message
from games.fair.point import LOWEST_TARGET
from games.fair.refusal import Refusal, Stale
from games.rounds import seeds
from games.rounds.services import MOVED_ON

CLOSED = Message(
    "table_closed", "This table is closed until its next chain has been given a public salt."
)


@dataclass
class Order:
    """A bet that has been asked for."""

    player: Player
    stake: Chips
    target: Point
    seed: str | None
    commitments: Collection[str]
    seen: str | None
    written: bool = False


def latest_bet(wallet: Wallet, slug: str) -> CrashBet | None:
    return wallet.crash_bets.filter(table=slug).select_related("round").order_by("-id").first()


def _check_seen(seen: str | None, latest: CrashBet | None) -> None:
    """`seen` is the id of the latest bet that the player's page knew of."""
    if seen not in (None, latest.public_id if latest else ""):
        raise Stale(MOVED_ON)


@contextmanager
def _with_table_and_wallet_locked(
    player: Player, slug: str, seen: str | None
) -> Iterator[tuple[Table, Wallet, CrashBet | None, int]]:
    tables.advance(slug, watched=True)
    with transaction.atomic():
        table = tables.lock_table(slug)
        wallet = lock_wallet(player)
        # Only now: with any earlier stamp, a held-back request could be finished after the crash.
        now = clock.now()
        latest = latest_bet(wallet, slug)
        _check_seen(seen, latest)
        yield table, wallet, latest, now


def _sign(book: Book, wallet: Wallet, bet: CrashBet) -> None:
    book.sign(wallet, records.bet_record(bet), seeds.next_commitment(wallet))


def place(
    *,
    player: Player,
    slug: str,
    stake: Chips,
    target: Point | None,
    seed: str | None = None,
    commitments: Collection[str] = (),
    seen: str | None = None,
) -> CrashBet:
    """Bet on the round that is taking bets, or wait for the next. `commitments` are those shown."""
    target = rules.choose_target(stake, target, settings.MAX_PROFIT)
    order = Order(player, stake, target, seed, commitments, seen)
    written = written_in_this_request.get()
    try:
        # Another's bet must not ride in a transaction that this caller could still roll back.
        alone = connection.in_atomic_block
        placed = _take(slug, [order])[0] if alone else _QUEUES[slug].do(order)
    finally:
        written_in_this_request.set(written or order.written)  # whichever thread did the writing
    if isinstance(placed, Refusal):
        raise placed
    return placed


def _take(slug: str, orders: list[Order]) -> list[CrashBet | Refusal]:
    """In the order that they came, with one turn at the table's lock and one commit."""
    tables.advance(slug, watched=True)
    with transaction.atomic():
        table = tables.lock_table(slug)
        held = Wallet.objects.select_for_update().filter(player__in=[o.player.pk for o in orders])
        wallets = {wallet.player_id: wallet for wallet in held.order_by("id")}
        round_ = tables.round_taking_bets(table, clock.now())
        announced = seeds.next_commitments([wallet.pk for wallet in wallets.values()])
        latest = _latest_bets(wallets.values(), slug)
        answers: list[CrashBet | Refusal] = []
        with open_book() as book:
            for order in orders:
                try:
                    if (wallet := wallets.get(order.player.pk)) is None:
                        raise Refusal(NO_ACCOUNT)
                    order.player.wallet = wallet
                    bet = _bet_for(order, wallet, latest.get(wallet.pk), round_)
                    book.stake(wallet, bet.public_id, bet.stake)  # refuses before it moves a chip
                except Refusal as refusal:
                    answers.append(refusal)
                    continue
                book.sign(wallet, records.bet_record(bet), announced.get(wallet.pk))
                latest[wallet.pk], order.written = bet, True
                answers.append(bet)
        if CrashBet.objects.bulk_create(each for each in answers if isinstance(each, CrashBet)):
            tables.mark_busy(table)
    return answers


_QUEUES = {slug: Batches(partial(_take, slug)) for slug in rules.TABLES}


def _latest_bets(wallets: Iterable[Wallet], slug: str) -> dict[int | None, CrashBet]:
    newest = CrashBet.objects.filter(wallet=OuterRef("pk"), table=slug).order_by("-id")
    ids = Wallet.objects.filter(pk__in=[wallet.pk for wallet in wallets]).values(
        newest=Subquery(newest.values("id")[:1])
    )
    return {bet.wallet_id: bet for bet in CrashBet.objects.filter(id__in=ids)}


def _bet_for(
    order: Order, wallet: Wallet, latest: CrashBet | None, round_: CrashRound | None
) -> CrashBet:
    _check_seen(order.seen, latest)
    if latest and latest.status == "open":
        raise Refusal.of(
            "bet_open",
            "You already have a bet on round {round}. It is one bet a round.",
            round=latest.round.number,
        )
    if round_ is None:
        raise Refusal(CLOSED)
    crowd = round_.table == rules.CROWD.slug
    # A seed that the house draws itself gains nothing from arriving after the commitment.
    if crowd and order.seed and order.commitments and round_.commitment not in order.commitments:
        raise Stale.of(
            "commitment_unseen",
            "The table has moved on to a commitment that you had not seen. Bet again.",
        )
    return CrashBet(
        wallet=wallet,
        round=round_,
        table=round_.table,
        rules=rules.VERSION,
        edge=rules.TABLES[round_.table].edge,
        max_profit=settings.MAX_PROFIT,
        stake=order.stake,
        target=order.target,
        seed=(order.seed or stream.new_client_seed()) if crowd else None,
    )


def withdraw(*, player: Player, slug: str, seen: str | None = None) -> CrashBet:
    with _with_table_and_wallet_locked(player, slug, seen) as (table, wallet, bet, now):
        if bet is None or bet.status != "open":
            raise Refusal.of("nothing_to_withdraw", "You have no bet waiting to withdraw.")
        if not bet.round.takes_bets(now):
            raise Refusal.of(
                "taken_off", "The round has taken off, so the bet stands. You can cash out."
            )
        bet.status, bet.payout = "withdrawn", bet.stake
        bet.save(update_fields=["status", "payout"])
        with open_book() as book:
            book.refund(wallet, bet.public_id, bet.stake)
            _sign(book, wallet, bet)
        tables.mark_changed(table)
    return bet


def cash_out(*, player: Player, slug: str, seen: str | None = None) -> CrashBet:
    with _with_table_and_wallet_locked(player, slug, seen) as (table, wallet, bet, now):
        if (
            bet is None
            or bet.status in ("withdrawn", "void")
            or (seen is None and bet.round.number < table.number - 1)
        ):
            raise Refusal.of(
                "no_bet", "You have no bet in this round, so there is nothing to cash out."
            )
        if bet.cashed_at:
            raise Stale.of(
                "cashed_out",
                "That bet was already cashed out, at ×{point}.",
                point=hundredths_text(bet.cashed_at),
            )
        if bet.status == "open":
            flying = bet.round.stage == tables.Stage.FLYING
            if not flying or (reached := tables.multiplier_now(bet.round, now)) < LOWEST_TARGET:
                raise Refusal.of(
                    "too_early", "Too early: you can cash out once your round has reached ×1.01."
                )
            with open_book() as book:
                tables.settle(book, wallet, bet, bet.round, by_hand=reached)
                _sign(book, wallet, bet)
            bet.save(update_fields=tables.SETTLED)
            tables.mark_busy(table)  # its round is still in flight
    if bet.status == "won":
        return bet
    tables.advance(slug, watched=True)  # the crash is stored before it is told
    assert bet.round.point is not None and bet.round.crashes_at is not None  # noqa: PT018
    raise Refusal.of(
        "too_late",
        "Too late by {seconds} s: round {round} crashed at ×{point} before your request arrived.",
        seconds=fixed(now - bet.round.crashes_at, 3),
        round=bet.round.number,
        point=hundredths_text(bet.round.point),
    )
