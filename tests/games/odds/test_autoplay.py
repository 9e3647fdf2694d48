"""The figures that auto-play shows before Start, against sums done on paper."""

import pytest

from games.accounts.models import Wallet
from games.fair.amounts import CHIP

EVENS = {"game": "dice", "target": "49.50", "side": "under", "stake": "1", "rounds": "1000"}


def ask(visitor, **fields):
    query = "&".join(f"{name}={text}" for name, text in (EVENS | fields).items())
    page = visitor.get(f"/odds/auto-play/?{query}")
    assert page.status == 200
    return page


def figures(page):
    return [row[1:] for row in page.rows("table")]


def test_a_martingale_with_a_limit_of_seven_fails_after_three_losses(visitor):
    page = ask(visitor, system="martingale", loss="7", goal="1")
    assert figures(page) == [["87.12%", "+1.00"], ["12.88%", "−7.00"], ["0.00%", "–"]]  # 0.505³
    assert "Expected cost: 0.03 chips , on 3.03 staked" in page.text  # 1 + 2×0.505 + 4×0.505²


@pytest.mark.parametrize("loss", ["", "500"])
def test_the_balance_is_the_limit_where_it_is_lower(visitor, player, loss):
    Wallet.objects.filter(player=player).update(balance=3 * CHIP)
    page = ask(visitor, system="martingale", loss=loss, goal="1")
    assert page.rows("table")[1] == [
        "Too little is left of your 3.00 for the next stake",
        "25.5%",
        "−3.00",
    ]


def test_the_max_profit_ends_a_martingale_before_the_balance_does(visitor, settings):
    settings.MAX_PROFIT = 3 * CHIP
    page = ask(visitor, system="martingale", goal="1")
    assert figures(page)[1] == ["25.5%", "−3.00"]
    assert "at most 3.00 on this bet" in page.text


def test_a_custom_stake_is_rounded_down_to_cents_and_raised_to_the_smallest(visitor):
    page = ask(visitor, system="custom", stake="0.19", on_win="-25", on_loss="-25", rounds="4")
    assert "on 0.53 staked" in page.text  # 0.19 + 0.14 + 0.10 + 0.10


@pytest.mark.parametrize(("game", "chance"), [("limbo", 33), ("chain", 33), ("crowd", 97 / 3)])
def test_each_game_is_priced_at_its_own_edge(visitor, game, chance):
    page = ask(visitor, game=game, target="3", system="flat", rounds="1", goal="2")
    assert figures(page)[0] == [f"{chance:.4g}%", "+2.00"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"loss": "0.5"}, "more than your loss limit"),
        ({"stake": "1001"}, "more than your balance of 1,000.00"),
        ({"stake": "0.05"}, "A stake is from 0.10"),
        ({"target": "0"}, "A target to roll under is from"),
        ({"game": "limbo", "target": "1000000", "stake": "2"}, "would pass the max profit"),
        ({"game": "chain", "target": "1"}, "1.01"),
        ({"game": "hilo"}, "Choose one of"),
        ({"rounds": "1000000"}, "1,000"),
    ],
)
def test_a_run_that_cannot_be_played_gets_the_reason_and_no_figures(visitor, fields, why):
    page = ask(visitor, system="flat", **fields)
    assert why in page.text
    assert figures(page) == []


def test_a_stranger_has_no_balance_to_price(stranger):
    assert "not signed in" in ask(stranger, system="flat").text
