"""A round only goes forward, whatever the clock does."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.accounts.services import create_guest
from games.crash import bets, tables
from games.crash.feed import Feed
from games.crash.models import CrashBet, CrashRound, Table
from games.fair.refusal import Refusal
from games.history import signed
from games.maintenance.player_removal import delete_account
from games.rounds import seeds
from tests.support.history import audited
from tests.support.known import balance
from tests.support.play import play_at_random
from verifier.reconcile import reconcile

FULL, HOUR = 10**9, 3_600_000
AT_1_50, AT_1_51 = 6_758, 6_869  # ceil(ln(m) / 0.00006)
both_tables = pytest.mark.parametrize("slug", ["chain", "crowd"])
set_back = pytest.mark.parametrize("back", [3_000, HOUR])


def place(player, slug="chain", target=200):
    return bets.place(player=player, slug=slug, stake=10**6, target=target)


def judged(player):
    receipts = "".join(signed.receipts(player.wallet.pk, None)).encode()
    export = "".join(signed.export_lines(player.wallet.pk)).encode()
    return audited(receipts, export, key=next(signed.key_lines()))


@both_tables
@set_back
@pytest.mark.parametrize("flown", [0, 10**6])
def test_a_round_that_has_taken_off_takes_no_more_bets(pit, player, slug, back, flown):
    tables.advance(slug, watched=True)
    pit.fly(flown, slug)
    pit.now = pit.round(slug).flies_at - back
    assert place(player, slug).round.number == 2


@set_back
def test_a_bet_in_flight_cannot_be_withdrawn(pit, player, back):
    pit.open(150)
    place(player)
    pit.fly(0)
    pit.now -= back
    with pytest.raises(Refusal, match="taken off"):
        bets.withdraw(player=player, slug="chain")


@both_tables
@pytest.mark.parametrize("flown", [-5_000, 0, 10**6])
def test_a_table_does_not_wait_for_the_clock_to_catch_up(pit, slug, flown):
    tables.advance(slug, watched=True)
    pit.fly(flown, slug)
    pit.now -= HOUR
    for _ in range(4):
        table = tables.advance(slug, watched=True)
        pit.now += 600_000  # longer than any flight
    assert table.number > 1


@set_back
def test_a_watched_flight_goes_on_from_where_its_viewers_saw_it(pit, player, back):
    pit.open(300)
    place(player)
    pit.fly(0)
    workers = [Feed("chain"), Feed("chain")]
    pit.fly(AT_1_50)
    for feed in workers:
        feed.poll()
    pit.now -= back
    for feed in workers:
        told, moved = (json.loads(line[6:]) for line in feed.poll().splitlines() if line)
        assert told == {"now": pit.now, "clock_set_back": True}
        assert moved["round"]["flies_at"] == pit.now - AT_1_50
    assert bets.cash_out(player=player, slug="chain").payout == 1_500_000


@set_back
def test_a_crash_that_one_player_ran_into_is_not_undone_for_another(pit, player, monkeypatch, back):
    pit.open(150)
    other = create_guest()
    place(player), place(other)
    pit.fly(0)
    pit.fly(AT_1_51, advance=False)
    with monkeypatch.context() as patch:  # the loss is stored, and the crash not yet
        patch.setattr(tables, "advance", lambda *_, **__: None)
        with pytest.raises(Refusal, match="Too late"):
            bets.cash_out(player=player, slug="chain")
    pit.now -= back
    with pytest.raises(Refusal, match="Too late by 0"):
        bets.cash_out(player=other, slug="chain")


@both_tables
def test_no_jumps_of_the_clock_make_the_house_a_cheat_or_strand_a_bet(
    pit, player, monkeypatch, slug
):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(pit.now / 1000, UTC))
    random, feed, reached = Random(23), Feed(slug), (0, 0)
    acts = [
        lambda: place(player, slug, random.choice([101, 200, None])),
        lambda: place(player, slug),
        lambda: bets.withdraw(player=player, slug=slug),
        lambda: bets.cash_out(player=player, slug=slug),
        feed.poll,
    ]
    for step in range(80):
        pit.now += random.choice([-HOUR, -3_000, -1, 500, 3_000, 5_000, 5_000, HOUR])
        with suppress(Refusal):
            random.choice(acts)()
        if step % 20 == 0:
            play_at_random(player, random, rounds=1, rotate_every=1, among=["dice"])
        current = pit.round(slug)
        before, reached = reached, (current.number, CrashRound.Stage.values.index(current.stage))
        assert reached >= before
    for _ in range(3):
        pit.play_out(slug)
    seeds.rotate(player=player, client_seed="last")
    assert CrashBet.objects.filter(status__in=["won", "lost"]).count() > 3
    audit = judged(player)
    assert (audit.verdict, audit.proof) == ("verified", None), audit.findings
    assert reconcile().faults == []
    delete_account(player=player)


@both_tables
def test_a_bet_that_was_stored_on_a_crashed_round_is_handed_back(pit, player, monkeypatch, slug):
    pit.play_out(slug)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "round_taking_bets", lambda *_: pit.round(slug))
        patch.setattr(tables, "advance", lambda *_, **__: None)
        assert place(player, slug).round.stage == "crashed"
    pit.now += 10**6
    assert not tables.advance(slug, watched=False).busy
    assert (balance(player), CrashBet.objects.get().status) == (FULL, "withdrawn")
    audit = judged(player)
    assert (audit.proof, [f for f in audit.findings if f.level == "failure"]) == (None, [])
    delete_account(player=player)


def test_a_table_that_was_frozen_before_the_upgrade_goes_on(pit):
    tables.advance("chain", watched=True)
    Table.objects.update(seen_at=0)
    pit.now -= HOUR
    migration = import_module("games.crash.migrations.0002_table_seen_at")
    migration.begin_at_each_rounds_stage(apps, SimpleNamespace(connection=connection))
    tables.advance("chain", watched=True)
    assert pit.round("chain").flies_at == pit.now + 5_000
