"""Bets that are taken in one transaction, and the room that they are given together."""

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games.accounts import limits, storage_limits
from games.accounts.models import Player, StoredReceipt, Wallet
from games.accounts.services import create_guest
from games.accounts.storage_limits import ACCOUNT, ADDRESS, PORTION
from games.crash import bets, tables
from games.crash.models import CrashBet, Table
from games.fair.refusal import NotSignedIn, Refusal
from games.maintenance.player_removal import delete_account
from tests.support.known import balance

FULL, CHIP = 10**9, 10**6


def take(stakes):
    orders = [bets.Order(who, stake, 200, f"{n:020x}") for n, (who, stake) in enumerate(stakes)]
    return bets.take("crowd", orders)


def test_a_batch_keeps_its_order_and_refuses_only_the_bad_bets(pit):
    a, b, c, d, e = (create_guest() for _ in range(5))
    assert take([(a, CHIP)])[0].seed_counts
    version = Table.objects.get(slug="crowd").version
    answers = take([(e, CHIP), (b, FULL + CHIP), (e, CHIP), (a, CHIP), (d, CHIP), (c, CHIP)])

    told = [each.code if isinstance(each, Refusal) else each.seed_counts for each in answers]
    assert told == [True, "over_balance", "bet_open", "bet_open", True, False]
    assert Table.objects.get(slug="crowd").version == version + 1
    assert [FULL - balance(player) for player in (a, b, c, d, e)] == [CHIP, 0, CHIP, CHIP, CHIP]
    for bet in CrashBet.objects.all():
        assert bet.wallet.receipts.filter(note__contains=bet.public_id).count() == 1
    pit.fly(0, "crowd")
    assert pit.round("crowd").client_seeds == [f"{n:020x}" for n in (0, 0, 4)]


def test_a_player_deleted_meanwhile_is_not_signed_in(pit):
    gone, other = create_guest(), create_guest()
    delete_account(player=Player.objects.get(pk=gone.pk))
    refused, placed = take([(gone, CHIP), (other, CHIP)])
    assert (type(refused), refused.code, placed.record.stake) == (NotSignedIn, "no_account", "1.00")


def test_a_bet_neither_reads_nor_writes_its_wallets_tally(pit, player):
    with CaptureQueriesContext(connection) as queries:
        assert take([(player, CHIP)])[0].receipt
    assert [query for query in queries if "tally" in query["sql"]] == []


def test_nothing_is_left_of_a_batch_that_fails(pit, monkeypatch):
    players = [create_guest() for _ in range(3)]
    receipts = StoredReceipt.objects.count()

    def fail(_):
        raise OperationalError("the database went away")

    monkeypatch.setattr(tables, "mark_busy", fail)
    with pytest.raises(OperationalError):
        take([(player, CHIP) for player in players])
    assert [balance(player) for player in players] == [FULL] * 3
    assert (CrashBet.objects.count(), StoredReceipt.objects.count()) == (0, receipts)


def test_room_runs_out_in_the_middle_of_a_batch_as_it_would_one_by_one(db, rf, settings):
    players = [create_guest() for _ in range(5)]
    settings.RATE_LIMITS = True
    limits.spend(ADDRESS, "127.0.0.1", ADDRESS.most - PORTION - 1)
    limits.spend(ACCOUNT, players[0].public_id, ACCOUNT.most)
    asking = dict.fromkeys(players[:4], rf.post("/"))
    asking[players[4]] = rf.post("/", REMOTE_ADDR="127.0.0.2")

    assert set(storage_limits.without_room(asking)) == {players[0], players[3]}
    rooms = [Wallet.objects.get(player=player).room for player in players]
    assert rooms == [0, PORTION, PORTION, 0, PORTION]
