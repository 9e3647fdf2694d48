"""What a player does at a table. Each act locks the table, then the wallet, then reads the clock."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Subquery

from games.accounts import prepared_writes
from games.accounts.ledger import NO_ACCOUNT, lock_wallet, open_book
from games.accounts.models import Player, Wallet
from games.crash import chains, records, rules, tables
from games.crash.models import CrashBet, CrashRound, Table
from games.fair import stream
from games.fair.amounts import Chips, Figure, Point, fixed, hundredths_text
from games.fair.point import LOWEST_TARGET
from games.fair.records import CrashBetRecord
from games.fair.refusal import NotSignedIn, Refusal, Stale
from games.rounds import reveal_mark, seeds
from games.rounds.services import MOVED_ON

_COLUMNS = [field.name for field in CrashBet._meta.fields if not field.primary_key]


@dataclass
class Order:
    """A bet that has been asked for."""

    player: Player
    stake: Chips
    target: Point | None
    seed: str | None = None
    commitments: Collection[str] = ()  # those that the player was shown
    seen: str | None = None


@dataclass
class Accepted:
    bet: CrashBet  # without its row's id
    record: CrashBetRecord
    receipt: str
    seed_counts: bool | None

    def stored(self) -> CrashBet:
        return CrashBet.objects.select_related("round").get(public_id=self.bet.public_id)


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
        now = tables.read_clock(table)
        latest = latest_bet(wallet, slug)
        _check_seen(seen, latest)
        yield table, wallet, latest, now


def place(*, slug: str, **order: Any) -> CrashBet:
    """One `Order`, by its fields."""
    return take_one(slug, Order(**order)).stored()


def take_one(slug: str, order: Order) -> Accepted:
    (placed,) = take(slug, [order])
    if isinstance(placed, Refusal):
        raise placed
    return placed


def take(slug: str, orders: list[Order]) -> list[Accepted | Refusal]:
    """Bets on the round that is taking bets, or that wait for the next.

    In the order that they came, with one turn at the table's lock and one commit.
    """
    tables.advance(slug, watched=True)
    with transaction.atomic():
        table = tables.lock_table(slug)
        held = Wallet.objects.select_for_update().filter(player__in=[o.player.pk for o in orders])
        wallets = {wallet.player_id: wallet for wallet in held.defer("tally").order_by("id")}
        round_ = tables.round_taking_bets(table, tables.read_clock(table))
        announced = seeds.next_commitments([wallet.pk for wallet in wallets.values()])
        latest = _latest_bets(wallets.values(), slug)
        seeds_wanted = _seeds_wanted(round_)
        answers: list[Accepted | Refusal] = []
        with open_book() as book:
            for order in orders:
                try:
                    if (wallet := wallets.get(order.player.pk)) is None:
                        raise NotSignedIn(NO_ACCOUNT)
                    order.player.wallet = wallet
                    bet = _bet_for(order, wallet, latest.get(wallet.pk), round_)
                    book.stake(wallet, bet.public_id, bet.stake)  # refuses before it moves a chip
                except Refusal as refusal:
                    answers.append(refusal)
                    continue
                record, latest[wallet.pk] = records.bet_record(bet), bet
                book.sign(wallet, record, announced.get(wallet.pk))
                counts = len(book.receipts) <= seeds_wanted if bet.seed else None
                answers.append(Accepted(bet, record, book.receipts[-1].note, counts))
        if placed := [each.bet for each in answers if isinstance(each, Accepted)]:
            prepared_writes.insert(placed, *_COLUMNS)
            tables.mark_busy(table)
    return answers


def _seeds_wanted(round_: CrashRound | None) -> int:
    if round_ is None or round_.table != rules.CROWD.slug:
        return 0
    standing = round_.bets.exclude(status="withdrawn")
    return rules.COUNTED_SEEDS - standing[: rules.COUNTED_SEEDS].count()


def _latest_bets(wallets: Iterable[Wallet], slug: str) -> dict[int | None, CrashBet]:
    newest = CrashBet.objects.filter(wallet=OuterRef("pk"), table=slug).order_by("-id")
    ids = Wallet.objects.filter(pk__in=[wallet.pk for wallet in wallets]).values(
        newest=Subquery(newest.values("id")[:1])
    )
    return {bet.wallet_id: bet for bet in CrashBet.objects.filter(id__in=ids)}


def _bet_for(
    order: Order, wallet: Wallet, latest: CrashBet | None, round_: CrashRound | None
) -> CrashBet:
    target = rules.choose_target(order.stake, order.target, settings.MAX_PROFIT)
    _check_seen(order.seen, latest)
    if latest and latest.status == "open":
        raise Refusal.of(
            "bet_open",
            "You already have a bet on round {round}. It is one bet a round.",
            round=latest.round.number,
        )
    if round_ is None:
        raise Refusal(chains.why_closed())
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
        target=target,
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
        tables.hand_back(wallet, bet)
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
                point=Figure(hundredths_text(bet.cashed_at)),
            )
        if bet.status == "open":
            flying = bet.round.stage == tables.Stage.FLYING
            if not flying or (reached := tables.multiplier_now(bet.round, now)) < LOWEST_TARGET:
                raise Refusal.of(
                    "too_early", "Too early: you can cash out once your round has reached ×1.01."
                )
            with open_book() as book:
                tables.settle(book, wallet, bet, bet.round, by_hand=reached)
                book.sign(wallet, records.bet_record(bet), seeds.next_commitment(wallet))
            bet.save(update_fields=tables.SETTLED)
            tables.mark_busy(table)  # its round is still in flight
    if bet.status == "won":
        return bet
    tables.advance(slug, watched=True)  # the crash is stored before it is told
    reveal_mark.before_showing(bet.round.secret)
    assert bet.round.point is not None and bet.round.crashes_at is not None  # noqa: PT018
    raise Refusal.of(
        "too_late",
        "Too late by {seconds} s: round {round} crashed at ×{point} before your request arrived.",
        seconds=Figure(fixed(max(0, now - bet.round.crashes_at), 3)),
        round=bet.round.number,
        point=Figure(hundredths_text(bet.round.point)),
    )
