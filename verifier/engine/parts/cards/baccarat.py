"""Baccarat: who draws a third card, what each spot pays, and the exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm
from typing import NamedTuple

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine.parts.cards import LOST, rank, too_few
from verifier.engine.parts.rules import either
from verifier.engine.pay import Case, Pay, Undecided
from verifier.engine.pay_tables import PayTables

# By the banker's total: the player's third cards against which the banker draws.
_DRAWS_AGAINST = (*[range(10)] * 3, {*range(8), 9}, range(2, 8), range(4, 8), range(6, 8), ())
# The sides that a spot reads, and how many kinds of card there are for it.
_PAIRS = {
    "player-pair": ((0,), 13),
    "banker-pair": ((1,), 13),
    "either-pair": ((0, 1), 13),
    "perfect-pair": ((0, 1), 52),
}


class Coup(NamedTuple):
    player: int
    banker: int
    is_natural: bool


def points(card: str) -> int:
    return min(rank(card), 10) % 10


def _banker_draws(total: int, third: int | None) -> bool:
    return total <= 5 if third is None else third in _DRAWS_AGAINST[total]


def _card(cards: Sequence[str], place: int) -> str:
    if place >= len(cards):
        raise too_few()
    return cards[place]


def first_cards(cards: Sequence[str], in_turn: bool) -> list[list[str]]:
    """The player's two and the banker's: dealt in turn, or two at a time."""
    places = ((0, 2), (1, 3)) if in_turn else ((0, 1), (2, 3))
    return [[_card(cards, place) for place in side] for side in places]


def play(cards: Sequence[str], in_turn: bool = True) -> Coup:
    """
    >>> play("2S 3H 2C KD 8S 9H".split())
    Coup(player=2, banker=3, is_natural=False)
    """
    player, banker = (sum(map(points, side)) % 10 for side in first_cards(cards, in_turn))
    if max(player, banker) >= 8:
        return Coup(player, banker, True)
    third = points(_card(cards, 4)) if player <= 5 else None
    if _banker_draws(banker, third):
        banker += points(_card(cards, 4 if third is None else 5))
    return Coup((player + (third or 0)) % 10, banker % 10, False)


@cache
def coups(decks: int | None) -> dict[Coup, Fraction]:
    """The chance of each, from a shoe of so many decks or, with None, cards drawn one by one."""
    size, used = 52 * (decks or 1), int(bool(decks))
    full = [size // 13 * (1 if value else 4) for value in range(10)]
    unseen = (size - 4 * used, size - 5 * used)  # cards not needed count too, to make six
    ways: Counter[Coup] = Counter()
    for first, second in product(combinations_with_replacement(range(10), 2), repeat=2):
        left, weight = list(full), len(set(first)) * len(set(second))
        for value in (*first, *second):
            weight, left[value] = weight * left[value], left[value] - used
        player, banker = sum(first) % 10, sum(second) % 10
        if max(player, banker) >= 8:
            ways[Coup(player, banker, True)] += weight * unseen[0] * unseen[1]
            continue
        for third in range(10) if player <= 5 else [None]:
            total, count = (player + (third or 0)) % 10, 1 if third is None else left[third]
            if not _banker_draws(banker, third):
                spare = unseen[1] * (unseen[0] if third is None else 1)
                ways[Coup(total, banker, False)] += weight * count * spare
                continue
            count *= unseen[1] if third is None else 1
            for value in range(10):
                last = left[value] - used * (value == third)
                ways[Coup(total, (banker + value) % 10, False)] += weight * count * last
    return {coup: Fraction(n, perm(size, 6) if decks else size**6) for coup, n in ways.items()}


def _pair_chance(spot: str, decks: int | None) -> Fraction:
    sides, kinds = _PAIRS[spot]
    one = again = Fraction(1, kinds)
    if decks:
        size, each = 52 * decks, 52 * decks // kinds
        one = Fraction(each - 1, size - 1)
        again = Fraction(perm(max(each - 2, 0), 2) + (kinds - 1) * perm(each, 2), perm(size - 2, 2))
    return one if len(sides) == 1 else 2 * one - one * again


def _pays(coup: Coup, spot: str, row: Sequence[Fraction]) -> Fraction:
    lead = (coup.player - coup.banker) * (-1 if spot.startswith("banker") else 1)
    if spot == "tie":
        return LOST if lead else row[0]
    if spot.endswith("-bonus") and not coup.is_natural:
        return row[lead - 3] if lead >= 4 else LOST
    return row[0] if lead > 0 else Fraction(lead == 0)


def pay(
    tables: PayTables,
    *spots: str,
    decks: int | None,
    in_turn: bool = True,
    knows_refund: bool = True,
) -> Pay:
    """The tables' rows are `baccarat SPOT`: a win, and for a bonus then wins by 4 to 9.

    Unless `knows_refund`, a side's bet on a tied coup is not judged, and is priced as returned.
    """

    def multiplier(cards: list[str], values: Values) -> Fraction:
        row = tables.row("baccarat", spot := values["spot"])
        if spot in _PAIRS:
            (sides, kinds), hands = _PAIRS[spot], first_cards(cards, in_turn)
            seen = ({rank(card) if kinds == 13 else card for card in hands[at]} for at in sides)
            return row[0] if any(len(each) == 1 for each in seen) else LOST
        coup = play(cards, in_turn)
        if coup.player == coup.banker and spot != "tie" and not knows_refund:
            raise Undecided.of("unknown_refund", "We do not know what this game returns on a tie.")
        return _pays(coup, spot, row)

    def odds(_: object, values: Values) -> list[Case]:
        row = tables.row("baccarat", spot := values["spot"])
        if spot in _PAIRS:
            return either(_pair_chance(spot, decks), row[0])
        chances: dict[Fraction, Fraction] = {}
        for coup, chance in coups(decks).items():
            due = _pays(coup, spot, row)
            chances[due] = chances.get(due, LOST) + chance
        return [Case(chance, due) for due, chance in chances.items()]

    return Pay((Field("spot", phrase("Spot"), choices=spots),), multiplier, odds=odds)
