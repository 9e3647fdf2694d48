"""What a player does at a table. Each act locks the table, then the wallet, then reads the clock."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction

from games.accounts.ledger import Book, lock_wallet, open_book
from games.accounts.models import Player, Wallet
from games.crash import clock, records, rules, tables
from games.crash.models import CrashBet, Table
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


def latest_bet(wallet: Wallet, slug: str) -> CrashBet | None:
    return wallet.crash_bets.filter(table=slug).select_related("round").order_by("-id").first()


@contextmanager
def _with_table_and_wallet_locked(
    player: Player, slug: str, seen: str | None
) -> Iterator[tuple[Table, Wallet, CrashBet | None, int]]:
    """`seen` is the id of the latest bet that the player's page knew of."""
    tables.advance(slug, watched=True)
    with transaction.atomic():
        table = tables.lock_table(slug)
        wallet = lock_wallet(player)
        # Only now: with any earlier stamp, a held-back request could be finished after the crash.
        now = clock.now()
        latest = latest_bet(wallet, slug)
        if seen not in (None, latest.public_id if latest else ""):
            raise Stale(MOVED_ON)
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
    with _with_table_and_wallet_locked(player, slug, seen) as (table, wallet, latest, now):
        if latest and latest.status == "open":
            raise Refusal.of(
                "bet_open",
                "You already have a bet on round {round}. It is one bet a round.",
                round=latest.round.number,
            )
        round_ = tables.round_taking_bets(table, now)
        if round_ is None:
            raise Refusal(CLOSED)
        crowd = slug == rules.CROWD.slug
        # A seed that the house draws itself gains nothing from arriving after the commitment.
        if crowd and seed and commitments and round_.commitment not in commitments:
            raise Stale.of(
                "commitment_unseen",
                "The table has moved on to a commitment that you had not seen. Bet again.",
            )
        bet = CrashBet(
            wallet=wallet,
            round=round_,
            table=slug,
            rules=rules.VERSION,
            edge=rules.TABLES[slug].edge,
            max_profit=settings.MAX_PROFIT,
            stake=stake,
            target=target,
            seed=(seed or stream.new_client_seed()) if crowd else None,
        )
        with open_book() as book:
            book.stake(wallet, bet.public_id, stake)
            _sign(book, wallet, bet)
        bet.save()
        tables.mark_busy(table)
    return bet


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
