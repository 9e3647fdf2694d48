"""Removing players: at their own request, and guests who never played.

A player goes in one short transaction. That takes their wallet off the books, so its rows can go a
batch at a time, and a kill halfway leaves nothing but work for `tidy`.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from math import inf
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.ledger import lock_wallet
from games.accounts.models import Entry, Player, StoredReceipt, Usage, Wallet
from games.crash.models import CrashBet
from games.fair.refusal import Refusal
from games.rounds.models import Pair, Round

UNPLAYED_GUESTS_STAY = timedelta(days=30)
PLAYERS_AT_ONCE, ROWS_AT_ONCE = 200, 1_000
SECONDS_IN_A_REQUEST = 3.0
SHORTEST_PAUSE = 0.03  # longer than a writer that waits for SQLite's lock sleeps

Rows = QuerySet[Any]


def delete_account(*, player: Player) -> None:
    with transaction.atomic():
        wallet = lock_wallet(player)
        if wallet.crash_bets.filter(payout=None).exists():
            raise Refusal.of(
                "crash_bet_open",
                "You have a crash bet open. Withdraw it, or let its round end, first.",
            )
        _remove_players([player.pk])
    with suppress(OperationalError):  # the account is gone all the same
        _pace(_erase_wallets([wallet.pk]), SECONDS_IN_A_REQUEST)


def tidy() -> int:
    """Clear away what has lapsed, and what deleted accounts left. Returns how many guests went."""
    _pace(_in_batches(Session.objects.filter(expire_date__lt=timezone.now())))
    _pace(_in_batches(Usage.objects.filter(until__lt=timezone.now())))
    cleared = 0
    while batch := _ids(_unplayed(), PLAYERS_AT_ONCE):
        with transaction.atomic():
            list(Wallet.objects.select_for_update().filter(player__in=batch).order_by("id"))
            # Asked again under the locks, since one of them may just have placed a first bet.
            batch = _ids(_unplayed().filter(pk__in=batch), PLAYERS_AT_ONCE)
            _remove_players(batch)
        cleared += len(batch)
        time.sleep(SHORTEST_PAUSE)
    while batch := _ids(Wallet.with_ownerless.filter(player=None), PLAYERS_AT_ONCE):
        _pace(_erase_wallets(batch))
        time.sleep(SHORTEST_PAUSE)
    return cleared


def _unplayed() -> QuerySet[Player]:
    played = (Exists(kind.objects.filter(wallet=OuterRef("wallet"))) for kind in (Round, CrashBet))
    old = Player.objects.filter(username=None, joined_at__lt=timezone.now() - UNPLAYED_GUESTS_STAY)
    return old.filter(*(~each for each in played))


def _ids(rows: Rows, most: int) -> list[Any]:
    return list(rows.values_list("pk", flat=True)[:most])


def _remove_players(players: list[int]) -> None:
    Player.objects.filter(pk__in=players).delete()
    LogEntry.objects.filter(content_type__model="player", object_id__in=map(str, players)).delete()


def _erase_wallets(wallets: list[int]) -> Iterator[None]:
    """Each table before those that it points at, so that nothing cascades."""
    bets = CrashBet.objects.filter(wallet__in=wallets)
    yield from _in_batches(bets, lambda batch: batch.update(wallet=None))
    for kind in (StoredReceipt, Round, Pair, Entry):
        yield from _in_batches(kind.objects.filter(wallet__in=wallets))
    yield from _in_batches(Wallet.with_ownerless.filter(pk__in=wallets))


def _in_batches(rows: Rows, remove: Callable[[Rows], object] = QuerySet.delete) -> Iterator[None]:
    """A transaction for each batch. It yields between two of them."""
    while True:
        with transaction.atomic():
            # Every worker tidies, and none needs to wait for rows that another has in hand.
            batch = _ids(rows.select_for_update(skip_locked=True), ROWS_AT_ONCE)
            remove(rows.model._base_manager.filter(pk__in=batch))
        if len(batch) < ROWS_AT_ONCE:
            return
        yield


def _pace(batches: Iterator[None], seconds: float = inf) -> None:
    """Leaves the write lock free for at least half of the time, and stops after `seconds`."""
    began = time.monotonic()
    deadline = began + seconds
    for _ in batches:
        if time.monotonic() > deadline:
            return
        time.sleep(max(SHORTEST_PAUSE, time.monotonic() - began))
        began = time.monotonic()
