from datetime import timedelta
from random import Random

from django.utils import timezone

from games.accounts.models import Entry, Player, StoredReceipt
from games.accounts.services import create_guest, take_username
from games.crash import bets
from games.maintenance.leaving import tidy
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
