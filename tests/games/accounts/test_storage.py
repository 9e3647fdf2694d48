from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts import limits, storage_limits
from games.accounts.models import Player, StoredReceipt, Usage, Wallet
from games.accounts.services import create_guest
from games.rounds.models import Pair, Round
from tests.support.pages import Visitor
from verifier.reconcile import reconcile

MB = 1_000_000
HERE = "127.0.0.1"


@pytest.fixture(autouse=True)
def limited(db, settings):
    settings.RATE_LIMITS = True


def fill(player):
    limits.spend(storage_limits.ACCOUNT, player.public_id, 250 * MB)
    Wallet.objects.update(room=0)


def start_hilo(visitor):
    visitor.get("/hilo/")
    visitor.press("start", stake="1")


def stored():
    return sum(len(note) for note in StoredReceipt.objects.values_list("note", flat=True))


@pytest.mark.one_in(3)
@pytest.mark.parametrize("action", ["skip", "rotate", "start"])
def test_whatever_can_be_repeated_stops_at_the_limit(player, visitor, monkeypatch, action):
    monkeypatch.setattr(storage_limits, "PORTION", 3_000)
    limits.spend(storage_limits.ACCOUNT, player.public_id, 250 * MB - 20_000)
    if action == "skip":
        start_hilo(visitor)
    path = {"skip": "/hilo/", "rotate": "/account/seeds/", "start": "/dice/"}[action]
    visitor.get(path)
    statuses = [visitor.press(action).status for _ in range(18)]
    assert (statuses[:4], statuses[-1]) == ([200] * 4, 429)
    assert 5_000 < stored() < 20_000


def test_the_refusal_says_when_play_goes_on_and_then_it_does(player, visitor):
    fill(player)
    Usage.objects.update(until=F("until") - timedelta(hours=18, minutes=48))
    visitor.get("/dice/")
    page = visitor.press("start")
    assert page.status == 429
    assert 18_700 < int(page.response["Retry-After"]) <= 18_720
    assert "Your account has stored as much" in page.read("[role=alert].error")
    assert "play on in 5 h 12 min" in page.text
    assert not Round.objects.exists()
    Usage.objects.update(until=F("until") - timedelta(hours=5, minutes=12))
    assert visitor.press("start").status == 200


def test_at_the_limit_a_round_is_finished_revealed_once_and_exported(player, visitor):
    start_hilo(visitor)
    fill(player)
    assert visitor.press("skip").status == 429
    assert visitor.finish_run().status == 200
    assert visitor.press("start").status == 429

    rotation = visitor.get("/account/seeds/").form("rotate", client_seed="fresh")
    assert [visitor.post(*rotation).status for _tap in range(2)] == [200, 200]
    assert visitor.rotate("another").status == 429
    revealed = Pair.objects.get(stage="revealed")
    assert revealed.secret.encode() in visitor.download("/account/export.jsonl")
    assert reconcile().faults == []


def test_at_the_limit_a_crash_bet_is_withdrawn_but_none_is_placed(player, visitor, pit):
    pit.open(4_321)
    visitor.get("/crash/chain/")
    visitor.press("start")
    fill(player)
    assert visitor.press("withdraw").read("#balance") == "1,000.00"
    page = visitor.press("start")
    assert (page.status, page.read("#balance")) == (429, "1,000.00")
    assert "Retry-After" in page.response


def test_an_address_is_bounded_across_its_accounts_and_others_play_on(visitor):
    limits.spend(storage_limits.ADDRESS, HERE, 1_000 * MB - 1)
    second, elsewhere = Visitor.signed_in(create_guest()), Visitor.signed_in(create_guest())
    elsewhere.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    for each in (visitor, second, elsewhere):
        each.get("/dice/")
    assert [each.press("start").status for each in (visitor, second, elsewhere)] == [200, 429, 200]
    assert "at your network address" in second.page.text
    assert Client().post("/account/guest/").status_code == 429
    assert Player.objects.count() == 3


def test_a_move_with_room_reads_no_limit_and_a_refused_one_writes_nothing(player, visitor):
    start_hilo(visitor)
    with CaptureQueriesContext(connection) as queries:
        visitor.press("skip")
    assert not [query for query in queries if "accounts_usage" in query["sql"]]
    fill(player)
    visitor.get("/dice/")
    with CaptureQueriesContext(connection) as queries:
        visitor.press("start")
    assert {query["sql"].lstrip("(").split()[0] for query in queries} == {"SELECT"}


def test_with_rate_limits_off_nothing_is_refused_or_owed(player, visitor, settings):
    fill(player)
    settings.RATE_LIMITS = False
    visitor.get("/dice/")
    assert (visitor.press("start").status, Wallet.objects.get().room) == (200, 0)
