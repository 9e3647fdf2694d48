from dataclasses import replace
from fractions import Fraction

import pytest

from games.systems.fields import read_sitting
from games.systems.rules import BetTable
from tests.games.systems.sittings import MIXED, TYPED, sitting

PAYS = {"W": Fraction(2), "L": Fraction(0), "h": Fraction(1, 2), "=": Fraction(1)}


def played(chosen, results):
    return list(chosen.play(PAYS[result] for result in results))


@pytest.mark.parametrize(
    ("changes", "results", "next_stakes"),
    [
        ({"system": "flat"}, "LLW", "1 1 1"),
        ({"system": "martingale"}, "LLLWL", "2 4 8 1 2"),
        ({"system": "martingale"}, "h=hW", "2 2 4 1"),
        ({"system": "paroli"}, "WWWWL", "2 4 1 2 1"),
        ({"system": "dalembert"}, "WLLWWW", "1 2 3 2 1 1"),
        ({"system": "fibonacci"}, "LLLLLWWW", "1 2 3 5 8 3 1 1"),
        ({"system": "custom", "on_loss": "50"}, "LL=W", "1.5 2.25 2.25 1"),
        ({"system": "custom", "on_win": "-50", "on_loss": "0"}, "WLW", "0.5 0.5 0.25"),
    ],
)
def test_each_system_asks_for_the_stakes_of_its_rule(changes, results, next_stakes):
    stakes = [now.stake for now in played(sitting(**changes), results)]
    assert stakes == [Fraction(stake) for stake in next_stakes.split()]


def test_a_changed_stake_is_rounded_down_to_a_step_and_never_under_the_least():
    custom = sitting(system="custom", on_loss="33.5", on_win="-90")
    in_cents = replace(custom, step=Fraction("0.01"), min_stake=Fraction("0.1"))
    stakes = [now.stake for now in played(in_cents, "LWW")]
    assert stakes == [Fraction("1.33"), Fraction("0.13"), Fraction("0.1")]


@pytest.mark.parametrize(
    ("changes", "results", "endings"),
    [
        ({"goal": 1, "rounds": 2}, "LWW", [None, "reach"]),
        ({"bankroll": 3, "rounds": 2}, "LLW", [None, "broke"]),
        ({"max_stake": 2}, "LLW", [None, "broke"]),
        ({"rounds": 2}, "LLW", [None, "unfinished"]),
        ({"system": "paroli", "goal": 1, "max_stake": 1}, "WW", ["reach"]),
    ],
)
def test_the_goal_comes_before_going_broke_and_that_before_the_last_round(
    changes, results, endings
):
    assert [now.ending for now in played(sitting(**changes), results)] == endings


def test_the_chance_that_a_table_leaves_over_pays_nothing():
    assert MIXED.pays[0] == (0, Fraction(3, 10))
    assert MIXED.edge == Fraction(3, 100)
    with pytest.raises(ValueError, match="add up to 1"):
        BetTable.of({Fraction(2): Fraction(2, 3), Fraction(3): Fraction(2, 3)})


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("bankroll", "0.5", "bankroll_under_stake"),
        ("max_stake", "0.5", "limit_under_stake"),
        ("chance", "0", "sitting_chance"),
        ("chance", "100%", "sitting_chance"),
        ("multiplier", "1", "sitting_multiplier"),
        ("stake", "0", "sitting_amount"),
        ("stake", "0.000000001", "too_many_decimals"),
        ("goal", "9" * 20, "sitting_amount"),
        ("goal", "-5", "negative"),
        ("goal", "", "required"),
        ("rounds", "1000000", "not_a_whole_number"),
        ("system", "labouchere", "not_a_choice"),
        ("on_loss", "double", "sitting_change"),
        ("on_win", "-100", "sitting_change"),
        ("on_win", "-", "sitting_change"),
    ],
)
def test_bad_input_is_refused_at_its_own_field(name, text, code):
    found, errors = read_sitting(TYPED | {"system": "custom", name: text})
    assert found is None
    assert {field: message.code for field, message in errors.items()} == {name: code}


def test_a_sitting_is_read_as_people_type_it():
    typed = {"chance": "49,5 %", "multiplier": "2x", "goal": "+100", "bankroll": "1,000.00"}
    assert sitting(system=" Martingale", on_loss="50", **typed) == sitting()
