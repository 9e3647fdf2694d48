import pytest

from games.accounts.ledger import lock_wallet
from games.accounts.services import create_guest
from games.crash import bets, tables
from games.crash.models import CrashBet
from games.fair.refusal import Refusal
from games.wallet.services import refill
from tests.support.known import balance

FULL = 10**9
AT_1_50, AT_1_51 = 6_758, 6_869  # ceil(ln(m) / 0.00006)


def place(player, target=200, slug="chain", stake=10**6, **more):
    return bets.place(player=player, slug=slug, stake=stake, target=target, **more)


@pytest.mark.parametrize(
    ("point", "target", "gain"), [(150, 150, 500_000), (150, 151, -(10**6)), (100, 101, -(10**6))]
)
def test_a_target_wins_if_and_only_if_the_crash_point_reaches_it(pit, player, point, target, gain):
    pit.open(point)
    place(player, target)
    pit.fly(10**8)
    assert balance(player) == FULL + gain


@pytest.mark.parametrize("ms", [0, 165, 166, 167])
def test_nobody_cashes_out_by_hand_at_1_00(pit, player, ms):
    pit.open(100)
    place(player)
    pit.fly(ms)
    with pytest.raises(Refusal, match="Too early" if ms < 166 else "Too late"):
        bets.cash_out(player=player, slug="chain")
    assert balance(player) == FULL - 10**6


def test_a_cash_out_in_the_last_millisecond_is_paid(pit, player):
    pit.open(150)
    place(player)
    pit.fly(AT_1_51 - 1)
    assert bets.cash_out(player=player, slug="chain").payout == 1_500_000


def test_a_cash_out_begun_before_the_crash_and_finished_after_it_loses(pit, player, monkeypatch):
    pit.open(150)
    place(player)
    pit.fly(AT_1_50)

    def slow_lock(who):
        pit.fly(AT_1_51 + 250, advance=False)
        return lock_wallet(who)

    monkeypatch.setattr(bets, "lock_wallet", slow_lock)
    with pytest.raises(Refusal, match=r"Too late by 0\.25 s: round 1 crashed at ×1\.50"):
        bets.cash_out(player=player, slug="chain")
    assert (balance(player), CrashBet.objects.get().status) == (FULL - 10**6, "lost")


@pytest.mark.parametrize("first", ["table", "player"])
def test_a_cash_out_racing_its_own_target_is_paid_once_at_the_target(
    pit, player, monkeypatch, first
):
    pit.open(300)
    place(player, 150)
    pit.fly(AT_1_51 if first == "table" else AT_1_50 - 1)
    monkeypatch.setattr(
        bets, "lock_wallet", lambda p: pit.fly(AT_1_51, advance=False) or lock_wallet(p)
    )
    if first == "player":
        bets.cash_out(player=player, slug="chain")
    with pytest.raises(Refusal, match=r"already cashed out, at ×1\.50"):
        bets.cash_out(player=player, slug="chain")
    pit.fly(10**6)
    assert balance(player) == FULL + 500_000


def test_a_late_bet_waits_blocks_a_refill_and_can_be_withdrawn(pit, player):
    pit.open(150)
    pit.fly(0)
    assert place(player, stake=FULL).round.number == 2
    with pytest.raises(Refusal, match="open or waiting"):
        refill(player=player)
    bets.withdraw(player=player, slug="chain")
    assert balance(player) == FULL


def test_a_bet_cannot_be_withdrawn_once_it_flies(pit, player):
    pit.open(150)
    place(player)
    pit.fly(0, advance=False)
    with pytest.raises(Refusal, match="taken off"):
        bets.withdraw(player=player, slug="chain")


def test_a_waiting_bet_keeps_an_unwatched_table_running_until_it_settles(pit, player):
    pit.open(150)
    pit.fly(0)
    place(player)
    for _ in range(5):
        pit.now += 10**6
        table = tables.advance("chain", watched=False)
    assert (table.number, CrashBet.objects.get().payout is None) == (2, False)


def test_the_first_three_standing_bets_seed_the_crowd_round(pit, db):
    players = [create_guest() for _ in range(5)]
    for number, player in enumerate(players):
        place(player, slug="crowd", seed=str(number) * 20)
    bets.withdraw(player=players[1], slug="crowd")
    pit.fly(0, "crowd")
    assert pit.round("crowd").client_seeds == ["0" * 20, "2" * 20, "3" * 20]


def test_a_seed_is_never_applied_to_a_commitment_that_its_player_had_not_seen(pit, player):
    tables.advance("crowd", watched=True)
    seen = [pit.round("crowd").commitment]
    pit.fly(0, "crowd")
    with pytest.raises(Refusal, match="had not seen"):
        place(player, slug="crowd", seed="a" * 20, commitments=seen)
    assert balance(player) == FULL


def test_a_round_crashes_even_when_its_last_bettor_has_won_and_left(pit, player):
    pit.open(300)
    place(player, 150)
    pit.fly(AT_1_51)
    pit.fly(10**6)
    assert (pit.round("chain").stage, pit.round("chain").number) == ("crashed", 1)
