import pytest

from games.fair.amounts import multiplier_text, percent
from games.rps.rules import RULES
from tests.support.known import bet, showing

LADDER = [
    (1, "1.97", "1.50%"),
    (2, "3.88", "3.00%"),
    (3, "7.64", "4.50%"),
    (4, "15.06", "5.88%"),
    (5, "29.67", "7.28%"),
    (6, "58.45", "8.67%"),
    (8, "226.84", "11.39%"),
    (10, "880.36", "14.03%"),
    (12, "3,416.60", "16.59%"),
    (15, "26,121.21", "20.28%"),
]


@pytest.mark.parametrize(("wins", "pays", "edge"), LADDER)
def test_the_ladder_pays_the_stated_price(wins, pays, edge):
    state = RULES.replay(bet(), ["paper"] * wins, showing(RULES, *["rock"] * wins)).state
    assert multiplier_text(state.multiplier, grouped=True) == pays
    assert percent(RULES.price(state.bet, state.wins).edge) == edge


@pytest.mark.parametrize(
    ("throw", "beats", "loses_to"),
    [("rock", "scissors", "paper"), ("paper", "rock", "scissors"), ("scissors", "paper", "rock")],
)
def test_each_throw_wins_ties_and_loses_once(throw, beats, loses_to):
    states = [
        RULES.replay(bet(), [throw], showing(RULES, hand)).state
        for hand in (beats, throw, loses_to)
    ]
    assert [(s.status, s.multiplier) for s in states] == [
        ("open", 19_700),
        ("open", 10_000),
        ("lost", 0),
    ]
    assert [RULES.expected(s) for s in states] == [-10_000] * 3  # 1% of the stake, a throw
