"""Blackjack's replay: from the cards in the order drawn and the player's actions, what came back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine import claims
from verifier.engine.parts.cards import LOST, rank, too_few
from verifier.engine.pay import Pay, Undecided

_MOVES = ("hit", "stand", "double", "split")
_INSURING = ("insurance", "noinsurance")


class Settlement(NamedTuple):
    """In first stakes."""

    returned: Fraction
    staked: Fraction


def total(hand: Sequence[str]) -> int:
    """With an ace as 11 where that does not bust it."""
    values = [min(rank(card), 10) for card in hand]
    return sum(values) + 10 * (1 in values and sum(values) <= 11)


def settle(
    hands: Sequence[tuple[Sequence[str], int]], dealer: Sequence[str], is_insured: bool = False
) -> Settlement:
    """From finished hands, each with its stake of 1 or 2.

    >>> settle([(["KH", "QD"], 1)], ["AS", "7C"], is_insured=True)
    Settlement(returned=Fraction(2, 1), staked=Fraction(3, 2))
    """
    staked = sum(stake for _, stake in hands) + Fraction(is_insured, 2)
    is_natural = len(hands) == 1 and total(hands[0][0][:2]) == 21
    if total(dealer[:2]) == 21:
        return Settlement(is_natural + Fraction(3, 2) * is_insured, staked)
    if is_natural:
        return Settlement(Fraction(5, 2), staked)
    to_beat, returned = total(dealer) if total(dealer) <= 21 else 0, LOST
    for hand, stake in hands:
        if to_beat <= total(hand) <= 21:
            returned += stake * (1 if total(hand) == to_beat else 2)
    return Settlement(returned, staked)


def _misfit() -> Undecided:
    return Undecided.of(
        "actions_misfit",
        "The pay depends on “actions”: give every move of the round, as these cards allow it.",
        "actions",
    )


def _next(cards: Iterator[str]) -> str:
    if card := next(cards, None):
        return card
    raise too_few()


def _play(hand: list[str], cards: Iterator[str], moves: list[str]) -> tuple[list[str], int]:
    while total(hand) < 21:
        move = moves.pop(0) if moves else ""
        if move == "stand":
            break
        if move == "double" and len(hand) == 2:
            return [*hand, _next(cards)], 2
        if move != "hit":
            raise _misfit()
        hand = [*hand, _next(cards)]
    return hand, 1


@dataclass(frozen=True)
class BlackjackTable:
    """The dealer looks for a natural at once, and stands on a soft 17."""

    in_turn: bool  # player, dealer, player, dealer; or else the player's two first
    insures: bool = False
    over_all_staked: bool = False  # what the multiplier is of; or else the first stake
    knows_split: bool = True  # once, of equal ranks, and both hands get a card before either plays

    def replay(self, drawn: Sequence[str], actions: Sequence[str]) -> Settlement:
        """
        >>> BlackjackTable(in_turn=True).replay("5S 9H 6C 8D KS".split(), ["double"])
        Settlement(returned=Fraction(4, 1), staked=Fraction(2, 1))
        """
        cards, moves = iter(drawn), list(actions)
        first = [_next(cards) for _ in range(4)]
        player, dealer = (first[::2], first[1::2]) if self.in_turn else (first[:2], first[2:])
        is_insured = False
        if self.insures and rank(dealer[0]) == 1:
            if not moves:  # it may have been insured, which changes the pay
                raise _misfit()
            is_insured = moves[0] in _INSURING and moves.pop(0) == "insurance"
        if 21 in (total(player), total(dealer)):
            hands = [(player, 1)]
        elif moves[:1] == ["split"]:
            del moves[0]
            hands = self._split(player, cards, moves)
        else:
            hands = [_play(player, cards, moves)]
        if moves:
            raise _misfit()
        while total(player) < 21 and total(dealer) < 17 and any(total(h) <= 21 for h, _ in hands):
            dealer.append(_next(cards))
        return settle(hands, dealer, is_insured)

    def _split(
        self, pair: list[str], cards: Iterator[str], moves: list[str]
    ) -> list[tuple[list[str], int]]:
        if not self.knows_split:
            raise Undecided.of(
                "unknown_split", "We do not know in what order this game deals after a split."
            )
        if rank(pair[0]) != rank(pair[1]):
            raise _misfit()
        hands = [[card, _next(cards)] for card in pair]
        return [(hand, 1) if rank(pair[0]) == 1 else _play(hand, cards, moves) for hand in hands]

    def multiplier(self, drawn: list[str], values: Values) -> Fraction:
        returned, staked = self.replay(drawn, values["actions"] or ())
        return returned / staked if self.over_all_staked else returned

    @property
    def pay(self) -> Pay:
        known = (*_MOVES, *(_INSURING if self.insures else ()))
        actions = Field("actions", phrase("Actions"), claims.faces(known), ", ".join(known))
        return Pay((actions,), self.multiplier, optional=("actions",))  # a natural needs none
