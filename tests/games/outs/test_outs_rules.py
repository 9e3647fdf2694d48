from fractions import Fraction
from itertools import combinations, product

import pytest

from games.outs import deals
from games.outs.rules import Question

ORDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = {rank + suit for rank in ORDER for suit in "CDHS"}
MELDS = [
    *({rank + suit for suit in suits} for rank in ORDER for suits in combinations("CDHS", 3)),
    *({rank + suit for rank in ORDER[n : n + 3]} for n in range(11) for suit in "CDHS"),
]


@pytest.mark.parametrize("unseen", range(1, 10))
def test_the_closed_forms_match_a_count_of_every_possible_draw(unseen):
    for live, draws in product(range(unseen + 1), repeat=2):
        hits = [sum(card < live for card in drawn) for drawn in combinations(range(unseen), draws)]
        question = Question(unseen, live + 2, 2, draws)
        counts = range(max(hits) + 1)
        assert question.chance == Fraction(sum(map(bool, hits)), len(hits))
        assert question.exactly() == [Fraction(hits.count(n), len(hits)) for n in counts]
        assert question.at_least() == [
            Fraction(sum(hit >= n for hit in hits), len(hits)) for n in counts
        ]
        assert question.small_deck_rule == Fraction(sum(hits), len(hits))


def test_every_dealt_hand_is_unfinished_and_its_outs_are_the_cards_that_finish_it():
    kinds = set()
    for code in range(300):
        deal = deals.deal(str(code))
        kinds.add(deal.kind)
        held, seen = set(deal.groups["Your hand"]), deal.hand.seen
        assert len(set(seen)) == len(seen) == (15 if deal.kind == "Rummy" else 5)
        if deal.kind == "Hearts":
            helps = {card for card in DECK if card.endswith("H")}
            assert len(held & helps) == 4
        elif deal.kind == "Pesten":
            (top,) = deal.groups["On the pile"]
            helps = {card for card in DECK if card[-1] == top[-1] or card[:-1] == top[:-1]}
            assert not held & helps
        else:
            assert not any(meld <= held for meld in MELDS)
            helps = {card for card in DECK if any(meld <= held | {card} for meld in MELDS)}
            assert len(helps) in (3, 4)
        assert set(deal.hand.live) == helps - set(seen)
    assert kinds == {"Hearts", "Pesten", "Rummy"}
