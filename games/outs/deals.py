"""Hands of three kinds: one preset of each, and as many for the drill as there are codes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count

from games.fair import stream
from games.fair.deck import CARDS, RANK_OF
from games.fair.messages import phrase
from games.outs.hands import Cards, Hand

HELD = 4
RUMMY_DISCARDS = 11
MOST_DRAWS = 3


@dataclass(frozen=True)
class OutsDeal:
    kind: str
    goal: str
    groups: dict[str, Cards]  # the seen cards, by where they lie
    wanted: Cards
    draws: int

    @property
    def hand(self) -> Hand:
        seen = tuple(card for cards in self.groups.values() for card in cards)
        return Hand(seen, self.wanted, self.draws)


def _suit(suit: str) -> Cards:
    return tuple(card for card in CARDS if card[-1] == suit)


def _follows(top: str) -> Cards:
    return tuple(card for card in CARDS if card[-1] == top[-1] or RANK_OF[card] == RANK_OF[top])


def _is_meld(*cards: str) -> bool:
    low, middle, high = sorted(RANK_OF[card] for card in cards)
    suited = len({card[-1] for card in cards}) == 1
    return low == high or (suited and low + 1 == middle == high - 1)


def hearts(held: Cards, draws: int) -> OutsDeal:
    goal = phrase("You want one more heart for a flush.")
    return OutsDeal(phrase("Hearts"), goal, {phrase("Your hand"): held}, _suit("H"), draws)


def pesten(top: str, held: Cards, draws: int) -> OutsDeal:
    goal = phrase(
        "You want a card of the same suit or rank as the one on the pile. Nothing is wild."
    )
    return OutsDeal(
        "Pesten",
        goal,
        {phrase("On the pile"): (top,), phrase("Your hand"): held},
        _follows(top),
        draws,
    )


def rummy(held: Cards, discards: Cards, draws: int) -> OutsDeal:
    goal = phrase(
        "You want a card that makes three of a rank, or three in a row of one suit, aces low."
    )
    wanted = tuple(
        card
        for card in CARDS
        if card not in held and any(_is_meld(card, *two) for two in combinations(held, 2))
    )
    return OutsDeal(
        "Rummy", goal, {phrase("Your hand"): held, phrase("Discarded"): discards}, wanted, draws
    )


_DISCARDS = ("8C", "AD", "2S", "3H", "4D", "5H", "7S", "9D", "10S", "JH", "KC")
EXAMPLE = hearts(("AH", "4H", "9H", "JH", "7C"), 2)
PRESETS = {
    phrase("Hearts, one draw"): replace(EXAMPLE, draws=1),
    phrase("Hearts, two draws"): EXAMPLE,
    phrase("Pesten, one draw"): pesten("9S", ("3H", "5D", "QC", "KH"), 1),
    phrase("Pesten, two draws"): pesten("9S", ("3H", "5D", "QC", "KH"), 2),
    phrase("Rummy, three draws"): rummy(("QH", "QS", "6C", "7C"), _DISCARDS, 3),
}


class _Dealer:
    """Chooses by the house's stream, so that a code deals the same hand everywhere."""

    def __init__(self, code: str) -> None:
        self._numbers = map(stream.draws(code, "outs", 0), count())
        self._left = list(CARDS)

    def below(self, n: int) -> int:
        return stream.below(next(self._numbers), n)

    def take(self, how_many: int, among: Sequence[str] = CARDS) -> Cards:
        pool = [card for card in self._left if card in among]
        taken = tuple(pool.pop(self.below(len(pool))) for _ in range(how_many))
        self._left = [card for card in self._left if card not in taken]
        return taken


def _without(cards: Cards) -> Cards:
    return tuple(card for card in CARDS if card not in cards)


def _rank(rank: int) -> Cards:
    return tuple(card for card in CARDS if RANK_OF[card] == rank)


def _deal_hearts(dealer: _Dealer, draws: int) -> OutsDeal:
    return hearts(dealer.take(HELD, _suit("H")) + dealer.take(1, _without(_suit("H"))), draws)


def _deal_pesten(dealer: _Dealer, draws: int) -> OutsDeal:
    (top,) = dealer.take(1)
    return pesten(top, dealer.take(HELD, _without(_follows(top))), draws)


def _deal_rummy(dealer: _Dealer, draws: int) -> OutsDeal:
    (low,) = dealer.take(1, _without(_rank(RANK_OF["KS"])))
    rank = RANK_OF[low]
    (high,) = dealer.take(1, [card for card in _rank(rank + 1) if card[-1] == low[-1]])
    # A pair apart from the run's ranks and their neighbours cannot be part of a finished meld.
    (first,) = dealer.take(1, [card for card in CARDS if not -1 <= RANK_OF[card] - rank <= 2])
    (second,) = dealer.take(1, _rank(RANK_OF[first]))
    return rummy((first, second, low, high), dealer.take(RUMMY_DISCARDS), draws)


_KINDS: tuple[Callable[[_Dealer, int], OutsDeal], ...] = (_deal_hearts, _deal_pesten, _deal_rummy)


def deal(code: str) -> OutsDeal:
    dealer = _Dealer(code)
    kind = _KINDS[dealer.below(len(_KINDS))]
    return kind(dealer, 1 + dealer.below(MOST_DRAWS))
