"""The archive's games whose records hold more than one result. Cards count 2♦ 2♥ 2♠ 2♣ 3♦ … from 0."""

import pytest

from tests.support.stake import bet
from tests.verifier.audit.test_stake_archive import audited


def told(name, key, state, multiplier):
    paid = {"payout": 0.1 * multiplier, "payoutMultiplier": multiplier}
    return bet(gameName=name, **paid, **{key: state})


def failures(each):
    """While the seed is secret."""
    return [f.code for f in audited([each], seeds="").findings if f.level == "failure"]


def hand(cards, *actions):
    return {"cards": cards, "actions": ["deal", *actions]}


def spin(win, total, bonus=0):
    sums = {"roundMultiplier": win, "totalMultiplier": total, "bonusTotal": bonus}
    return {"offsets": [9, 14, 17, 14, 25], "paylines": [{"multiplier": win}], **sums}


# fmt: off
INSURED = {"_hole": 20, "dealer": [hand([48, 20])], "player": [hand([32, 33], "insurance", "stand")]}
# Eights against 17: one doubled to 21, and one left on 12.
SPLIT = {"_hole": 20, "dealer": [hand([32, 20])], "player": [hand([24, 4, 36], "split", "double"), hand([25, 8], "split", "stand")]}
TOWER = {"_rounds": [[2, 0]] * 9, "playedRounds": [[0, 2]] * 9, "difficulty": "medium", "tilesSelected": [0, 2]}
POKER = {"initialHand": [36, 37, 0, 5, 10], "_remaining": [38, 16, 21, 1, 2], "playerHand": [36, 37, 38, 16, 21]}
WINS = {
    "insured": ("blackjack", "stateBlackjack", INSURED, 2 / 1.5),
    "split": ("blackjack", "stateBlackjack", SPLIT, 4 / 3),
    "tower": ("Dragon Tower", "stateDragonTower", TOWER, 2.21),
    "poker": ("Video Poker", "stateVideoPoker", POKER, 3),
    "scarab": ("Scarab Spin", "stateSlots", {"rounds": [spin(0.3, 0.3)], "totalMultiplier": 0.3}, 0.3),
    "bought": ("Tome of Life", "stateSlotsTomeOfLife", {"rounds": [spin(70, 70, 15), spin(4, 74)], "totalMultiplier": 74}, 2),
}
# fmt: on


@pytest.mark.parametrize("win", WINS)
def test_a_win_is_held_to_its_record(win):
    *record, multiplier = WINS[win]
    assert failures(told(*record, multiplier)) == []
    assert failures(told(*record, multiplier * 0.991)) == ["payout"]


@pytest.mark.parametrize(
    ("win", "change"),
    [
        ("insured", {"dealer": [hand([48, 21])]}),
        ("tower", {"playedRounds": [[0, 1]]}),
        ("poker", {"playerHand": [36, 37, 38, 16, 22]}),
        ("scarab", {"rounds": [spin(0.3, 0.3) | {"view": [["wild"] * 3] * 5}]}),
    ],
)
def test_what_was_shown_must_be_what_was_drawn(win, change):
    name, key, state, multiplier = WINS[win]
    assert failures(told(name, key, state | change, multiplier)) == ["outcome"]


@pytest.mark.parametrize("win", WINS)
@pytest.mark.parametrize("junk", [None, -1, float("nan"), [], [[]], [{}]])
def test_a_malformed_field_never_stops_the_audit(win, junk):
    name, key, state, multiplier = WINS[win]
    for field in state:
        audit = audited([told(name, key, state | {field: junk}, multiplier)], seeds="")
        assert (audit.rounds, audit.failed) == (1, 0), field


def test_the_multipliers_along_the_way_are_claims_too():
    for first, expected in ((1.125, []), (1.115, ["payout"])):
        rounds = [{"field": 9, "payoutMultiplier": first}, {"field": 4, "payoutMultiplier": 0}]
        mines = {"_mines": [4, 5, 6], "minesCount": 3, "rounds": rounds}
        assert failures(told("mines", "stateMines", mines, 0)) == expected
    for first, expected in ((2.145, []), (2.126, ["payout"])):  # 0.99 × 13 / 6
        rounds = [{"card": 44, "guess": "higher", "payoutMultiplier": first}]
        hilo = {"startCard": 20, "rounds": rounds}
        assert failures(told("hilo", "stateHilo", hilo, 2.145)) == expected
