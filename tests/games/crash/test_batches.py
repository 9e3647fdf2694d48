"""Bets that queue behind another are taken in one transaction, from real threads."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import OperationalError, connection

from games.accounts.ledger import written_in_this_request
from games.accounts.models import Player, StoredReceipt
from games.accounts.services import create_guest
from games.crash import bets, tables
from games.crash.models import CrashBet, Table
from games.fair.refusal import Refusal
from tests.support.crash import Pit
from tests.support.known import balance
from tests.support.site import wait_until

FULL, CHIP = 10**9, 10**6


@pytest.fixture
def table(committed_db, monkeypatch):
    pit = Pit(monkeypatch)
    tables.advance("crowd", watched=True)
    return pit


def place_behind_the_first(monkeypatch, orders):
    """For each (player, stake): its bet or error, and whether its request counts as having written."""
    queue, go = bets._QUEUES["crowd"], Event()
    work = queue.work
    monkeypatch.setattr(queue, "work", lambda batch: go.wait(60) and work(batch))

    def place(number, pk, stake):
        try:
            player, seed = Player.objects.get(pk=pk), f"{number:020x}"
            answer = bets.place(player=player, slug="crowd", stake=stake, target=200, seed=seed)
        except (Refusal, OperationalError) as error:
            answer = error
        finally:
            connection.close()
        return answer, written_in_this_request.get()

    with ThreadPoolExecutor(len(orders)) as pool:
        placing = []
        for number, (player, stake) in enumerate(orders):
            placing.append(pool.submit(place, number, player.pk, stake))
            wait_until(lambda number=number: queue.working and len(queue.waiting) == number)
        go.set()
        return [each.result() for each in placing]


def test_a_batch_keeps_its_order_and_refuses_only_the_bad_bets(table, monkeypatch):
    a, b, c, d, e = (create_guest() for _ in range(5))
    version = Table.objects.get(slug="crowd").version
    orders = [(a, CHIP), (e, CHIP), (b, FULL + CHIP), (e, CHIP), (a, CHIP), (d, CHIP), (c, CHIP)]
    answers = place_behind_the_first(monkeypatch, orders)

    refused = {n: x.message.code for n, (x, _) in enumerate(answers) if isinstance(x, Refusal)}
    assert refused == {2: "over_balance", 3: "bet_open", 4: "bet_open"}
    assert [written for _, written in answers] == [n not in refused for n in range(7)]
    assert Table.objects.get(slug="crowd").version == version + 2
    assert [FULL - balance(player) for player in (a, b, c, d, e)] == [CHIP, 0, CHIP, CHIP, CHIP]
    for bet in CrashBet.objects.all():
        assert bet.wallet.receipts.filter(note__contains=bet.public_id).count() == 1
    table.fly(0, "crowd")
    assert table.round("crowd").client_seeds == [f"{n:020x}" for n in (0, 1, 5)]


def test_nobody_is_acknowledged_from_a_batch_that_fails(table, monkeypatch):
    players = [create_guest() for _ in range(3)]
    receipts = StoredReceipt.objects.count()

    def fail(_):
        raise OperationalError("the database went away")

    monkeypatch.setattr(tables, "mark_busy", fail)
    answers = place_behind_the_first(monkeypatch, [(player, CHIP) for player in players])
    assert [(type(answer), written) for answer, written in answers] == [
        (OperationalError, True)
    ] * 3
    assert [balance(player) for player in players] == [FULL] * 3
    assert (CrashBet.objects.count(), StoredReceipt.objects.count()) == (0, receipts)
