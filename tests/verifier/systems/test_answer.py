import json
from fractions import Fraction

import pytest

from games.fair.budget import Spent
from games.systems.fields import BET_FIELDS, SITTING_FIELDS
from verifier import api
from verifier.cli import systems as command
from verifier.schemes import OPERATORS
from verifier.systems import bets
from verifier.systems.answer import COMPARE

SHORT = {"bankroll": 7, "goal": 1, "rounds": 10}


def said(**given):
    return api.systems(**given, compare="no")["summary"]


def test_the_first_sentences_give_the_goal_the_loss_and_the_cost():
    assert said(bankroll=1000, goal=100) == (
        "You reach +100 in 88 sittings of 100. In the other 12 you lose about 780. "
        "On average a sitting costs 9.47: 1% of all that you stake."
    )


@pytest.mark.parametrize(
    ("losses", "words"),
    [
        (10, "926 sittings of 927. In 1 sitting of 927 you lose 1,023."),
        (20, "In 1 sitting of 859,000 you lose 1,048,575."),  # 0.505^-20 is 859,350
        (45, "In fewer than 1 sitting of 1,000,000,000,000 you lose 35,184,372,088,831."),
    ],
)
def test_a_rare_ruin_is_never_rounded_away(losses, words):
    answer = api.systems(bankroll=2**losses - 1, goal=1, compare="no")
    assert words in answer["summary"]
    lowest = answer["results"][0]
    assert lowest["least"] <= 1 - 2**losses < lowest["below"]
    assert lowest["chance"] == pytest.approx(0.505**losses)


def test_sittings_that_run_out_of_rounds_are_told():
    # One bet: 49.5% reach the goal, and the rest are a stake down with plenty left.
    assert "the rounds run out first, and you lose 1." in said(system="flat", goal=1, rounds=1)


def test_a_rare_deep_loss_among_unfinished_sittings_is_told():
    # Nine rounds cannot break 1,023, but nine losses cost 511.
    words = said(bankroll=1023, goal=100, rounds=9)
    assert "In 1 sitting of 468 you lose 511 or more." in words  # 0.505^9


def test_a_table_limit_is_named_as_what_stops_a_sitting():
    assert "you cannot place the next stake, and you lose 3." in said(max_stake=2, goal=1)


def test_the_answer_stands_when_the_other_systems_take_too_long(stranger, monkeypatch):
    def spent(sitting):
        raise Spent

    monkeypatch.setattr("verifier.systems.answer.comparison", spent)
    page = stranger.get("/odds/systems/?bankroll=1023&goal=1")
    assert "926 sittings of 927" in page.read("#system-price")
    assert "took too long" in page.read(".notice.warning")


def test_a_bet_that_favours_the_player_is_not_said_to_cost():
    assert "gains 0.20: 20% of all" in said(chance=60, multiplier=2, rounds=1)
    assert "no edge" in said(chance=50, multiplier=2, rounds=1)


@pytest.mark.parametrize(
    ("given", "chance", "multiplier"),
    [
        ({"game": "dice", "target": "75", "side": "over"}, "1/4", "3.96"),
        ({"game": "limbo", "target": "10", "edge": "2"}, "0.098", "10"),
        ({"game": "crash", "target": "2", "table": "crowd"}, "0.485", "2"),
        ({"game": "flip", "wins": "2"}, "1/4", "3.84"),
        ({"operator": "liqd", "game": "mines", "mines": "5", "opened": "7"}, "4/5", "99/80"),
        ({"operator": "Stake", "game": "limbo", "stake": "3", "rounds": "x"}, "0.495", "2"),
    ],
)
def test_a_game_gives_its_own_chance_and_pay(given, chance, multiplier):
    _, (pays, wins) = bets.choose(given, {}).table.pays
    assert (pays, float(wins)) == (Fraction(multiplier), pytest.approx(float(Fraction(chance))))


def test_no_game_has_a_parameter_that_the_sitting_also_has():
    ours = {f.name for f in (*BET_FIELDS, *SITTING_FIELDS, COMPARE)} | {"operator", "game"}
    theirs = {f.name for house in OPERATORS.values() for s in house.schemes for f in s.terms}
    assert "target" in theirs
    assert not ours & theirs


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"chance": 10}, "multiplier"),
        ({"game": "dice", "chance": 10}, "game"),
        ({"game": "hilo"}, "game"),
        ({"operator": "stake", "game": "blackjack"}, "game"),
        ({"operator": "nowhere"}, "operator"),
        ({"game": "dice", "target": 100}, "target"),
        ({"bankrol": 50}, "bankrol"),
        ({"system": "flat", "on_loss": 100}, "on_loss"),
    ],
)
def test_a_program_is_refused_with_the_parameter_at_fault(given, field):
    with pytest.raises(api.Refusal) as refusal:
        api.systems(**given)
    assert refusal.value.field == field


def test_a_float_is_read_as_it_was_written():
    assert api.systems(stake=0.00001, rounds=1)["parameters"]["stake"] == "0.00001"


def test_the_page_the_command_and_the_api_give_the_same(stranger, capsys):
    given = {"operator": "stake", "game": "dice", "target": "60", "system": "paroli", **SHORT}
    flags = [f"--{name}={value}" for name, value in given.items()]
    page = {
        kind: stranger.client.get("/odds/systems/", {**given, "format": kind})
        for kind in ("json", "csv")
    }
    assert command.main([*flags, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == page["json"].json() == api.systems(**given)
    command.main([*flags, "--csv"])
    assert capsys.readouterr().out == page["csv"].content.decode()
    command.main(flags)
    assert page["json"].json()["summary"] in " ".join(capsys.readouterr().out.split())


def test_the_command_names_the_flag_at_fault(capsys):
    assert command.main(["--max-stake", "0.5"]) == 2
    assert capsys.readouterr().err.startswith("error --max-stake: The table limit is under")


@pytest.mark.slow
def test_ruin_too_rare_for_a_simulation_is_told_by_its_upper_bound():
    answer = api.systems(operator="stake", game="plinko", system="fibonacci", compare="no")
    most = answer["bounds"]["broke"][1]
    assert 0 < answer["broke"] < most / 1_000
    assert f"In up to 1 sitting of {float(f'{1 / most:.3g}'):,.0f} you lose" in answer["summary"]
