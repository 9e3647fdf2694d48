from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.accounts.models import Entry, Player, StoredReceipt, Wallet
from games.accounts.services import create_guest, take_username
from games.crash import bets
from games.crash.models import CrashBet
from games.maintenance import player_removal
from games.maintenance.player_removal import tidy
from games.rounds.models import Pair, Round
from tests.support.pages import Visitor
from tests.support.play import play_at_random
from verifier.reconcile import reconcile


def test_a_deleted_player_leaves_only_a_nameless_bet_that_still_proves_its_round(player, pit):
    take_username(player=player, username="ada", password="her password")
    visitor, other = Visitor.signed_in(player), create_guest()
    play_at_random(player, Random(1), rounds=6)
    for each, seed in ((player, "a" * 20), (other, "b" * 20)):
        bets.place(player=each, slug="crowd", stake=10**6, target=150, seed=seed)

    visitor.get("/account/delete/")
    assert "not your password" in visitor.press("delete", password="a guess").text
    assert "crash bet open" in visitor.press("delete", password="her password").text
    pit.play_out("crowd")
    assert "is deleted" in visitor.press("delete", password="her password").text

    assert list(Player.objects.all()) == [other]
    assert not Round.objects.exists()
    for model in (Pair, Entry, StoredReceipt):
        assert not model.objects.exclude(wallet=other.wallet).exists()
    record = visitor.get("/crash/crowd/1/?format=json").response.json()
    assert (record["verdict"], record["proof"]["client_seeds"]) == (
        "verified",
        ["a" * 20, "b" * 20],
    )
    assert [bet["player"] for bet in record["bets"]] == ["A former player", str(other)]
    assert reconcile().faults == []


def test_a_guest_confirms_with_a_tick(visitor):
    visitor.get("/account/delete/")
    assert (visitor.press("delete").status, Player.objects.count()) == (400, 1)
    assert (visitor.press("delete", confirm="on").status, Player.objects.count()) == (200, 0)


def test_only_old_guests_who_never_played_are_cleared_away(pit):
    idle, played, crashed, named, recent = (create_guest() for _ in range(5))
    Visitor.signed_in(idle).get("/hilo/")
    play_at_random(played, Random(1), rounds=1)
    bets.place(player=crashed, slug="chain", stake=10**6, target=150)
    take_username(player=named, username="ada", password="her password")
    Player.objects.update(joined_at=timezone.now() - timedelta(days=31))
    Player.objects.filter(pk=recent.pk).update(joined_at=timezone.now() - timedelta(days=29))
    assert tidy() == 1
    assert set(Player.objects.all()) == {played, crashed, named, recent}
    assert not Wallet.with_ownerless.filter(player=None).exists()


class Killed(BaseException):
    pass


def rows_left():
    return sum(model.objects.count() for model in (StoredReceipt, Round, Pair, Entry))


@pytest.mark.parametrize("batches", [1, 9, 14, 19])
def test_a_deletion_killed_halfway_is_whole_for_all_who_look_and_tidy_ends_it(
    player, visitor, pit, monkeypatch, batches
):
    play_at_random(player, Random(1), rounds=12, rotate_every=3, among=["dice"])
    bets.place(player=player, slug="crowd", stake=10**6, target=150, seed="a" * 20)
    pit.play_out("crowd")
    address, deletes = Round.objects.last().get_absolute_url(), count(1)

    def kill(execute, sql, *more):
        if sql.startswith("DELETE") and not Player.objects.exists() and next(deletes) > batches + 1:
            raise Killed
        return execute(sql, *more)

    monkeypatch.setattr(player_removal, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(player_removal, "SHORTEST_PAUSE", 0)
    before = rows_left()
    with connection.execute_wrapper(kill), pytest.raises(Killed):
        player_removal.delete_account(player=player)

    assert 0 < before - rows_left() <= 3 * batches
    assert "guest" in visitor.get("/dice/").actions
    assert visitor.get(address).status == 404
    assert reconcile().faults == []
    tidy()
    assert (rows_left(), Wallet.with_ownerless.count()) == (0, 0)
    assert CrashBet.objects.get().wallet is None


def test_a_request_leaves_a_long_history_to_tidy(player, monkeypatch):
    play_at_random(player, Random(1), rounds=6)
    monkeypatch.setattr(player_removal, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(player_removal, "SECONDS_IN_A_REQUEST", 0)
    before = rows_left()
    player_removal.delete_account(player=player)
    assert (Player.objects.count(), rows_left()) == (0, before - 3)


def test_a_round_ends_although_one_who_cashed_out_in_it_is_half_erased(player, pit):
    other = create_guest()
    for each in (player, other):
        bets.place(player=each, slug="crowd", stake=10**6, target=150)
    CrashBet.objects.filter(wallet=player.wallet).update(status="won", payout=1, cashed_at=101)
    player.delete()
    pit.play_out("crowd")
    assert not CrashBet.objects.filter(payout=None).exists()
    assert reconcile().faults == []
