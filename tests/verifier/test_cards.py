from fractions import Fraction

import pytest

from verifier.engine.parts.cards import baccarat, blackjack, poker
from verifier.engine.pay import Undecided

IN_TURN = blackjack.BlackjackTable(in_turn=True)
INSURING = blackjack.BlackjackTable(
    in_turn=False, insures=True, over_all_staked=True, knows_split=False
)


def test_poker_hands_rank_in_the_order_of_a_pay_table():
    hands = [
        *("10S 10H 2C 3D 9S", "JS JH 2C 3D 9S", "2S 2H 3C 3D 9S", "2S 2H 2C 3D 9S"),
        *("10S JH QC KD AS", "QS KS AS 2S 3S", "2S 2H 2C 3D 3S", "2S 2H 2C 2D 9S"),
        *("AS 2S 3S 4S 5S", "10S JS QS KS AS"),
    ]
    assert [poker.ranking(hand.split()) for hand in hands] == list(range(10))


def test_a_card_that_was_not_dealt_cannot_be_held():
    cards = [f"{rank}S" for rank in "23456789JQ"]
    assert poker.final_hand(cards, ["3S", "6S"]) == ["7S", "3S", "8S", "9S", "6S"]
    with pytest.raises(Undecided, match="held"):
        poker.final_hand(cards, ["7S"])


@pytest.mark.parametrize(
    ("cards", "in_turn", "totals"),
    [
        ("4S KH 4C 2D", True, (8, 2)),
        ("4S KH 4C 2D 3S 2H", False, (7, 6)),
        ("6S 5H KC KD 2S", True, (6, 7)),
        ("KS 6H KC KD 6S 3H", True, (6, 9)),
        ("KS 4H KC KD AS 3H", True, (1, 4)),
    ],
)
def test_baccarats_third_cards(cards, in_turn, totals):
    assert baccarat.play(cards.split(), in_turn)[:2] == totals


# The first is the well-known figure for eight decks; the second follows from Stake's 85.88% at ×9.
@pytest.mark.parametrize(("decks", "tie"), [(8, "0.095156"), (None, "0.09543")])
def test_baccarats_chance_of_a_tie(decks, tie):
    coups = baccarat.coups(decks)
    ties = sum(chance for coup, chance in coups.items() if coup.player == coup.banker)
    assert (sum(coups.values()), round(ties, len(tie) - 2)) == (1, Fraction(tie))


@pytest.mark.parametrize(
    ("table", "cards", "actions", "due"),
    [
        (IN_TURN, "AS 5H KS 5C", "", "2.5"),
        (IN_TURN, "AS KH KS AC", "", "1"),
        (IN_TURN, "9S KH KS AC", "", "0"),
        (IN_TURN, "KS AH 8S 6C 4D", "stand", "2"),  # a soft 17 stands
        (IN_TURN, "KS 6H 6S 6C KD", "hit", "0"),  # the dealer draws nothing
        (IN_TURN, "KS 6H 6S KC 5D 5H", "hit", "1"),
        (IN_TURN, "AS KH AC 8C KD 5D", "split", "2"),  # 21 is no natural, and 16 gets no card
        (IN_TURN, "8S KH 8C 7C 3D KD 9H", "split double stand", "6"),
        (INSURING, "KS QS AH 7C", "insurance stand", "4/3"),
        (INSURING, "KS QS AH KC", "insurance", "1"),
        (INSURING, "KS QS AH KC", "noinsurance", "0"),
        (INSURING, "5S 6S 9H 8C KD", "double", "2"),
    ],
)
def test_blackjacks_replay(table, cards, actions, due):
    assert table.multiplier(cards.split(), {"actions": actions.split()}) == Fraction(due)


@pytest.mark.parametrize(
    ("table", "cards", "actions"),
    [
        (IN_TURN, "KS 7H 8S KC", ""),
        (IN_TURN, "KS 7H 8S KC 2D", "stand hit"),
        (IN_TURN, "KS 7H QS KC 9D 9H", "split stand stand"),
        (IN_TURN, "2S 7H 3S KC 2D 9H", "hit double"),
        (IN_TURN, "KS 6H 8S KC", "stand"),
        (INSURING, "8S 8H 7S KC 9D 9H", "split stand stand"),
    ],
)
def test_a_replay_that_does_not_fit_decides_nothing(table, cards, actions):
    with pytest.raises(Undecided):
        table.replay(cards.split(), actions.split())
