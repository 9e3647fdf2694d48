"""Decks. A card is its rank and a suit letter. Each game's pay rule is a module of this package."""

from fractions import Fraction

from verifier.engine.pay import Undecided

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
BY_RANK = tuple(rank + suit for rank in (*RANKS[1:], "A") for suit in "DHSC")
LOST = Fraction()


def by_suit(suits: str, decks: int = 1) -> tuple[str, ...]:
    """
    >>> by_suit("SHDC")[12:14]
    ('KS', 'AH')
    """
    return tuple(rank + suit for suit in suits for rank in RANKS) * decks


def rank(card: str) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[:-1]) + 1


def is_flush(hand: list[str]) -> bool:
    return len({card[-1] for card in hand}) == 1


def is_straight(hand: list[str]) -> bool:
    """An ace may start or end it, and it does not wrap."""
    low = {rank(card) for card in hand}
    high = {14 if each == 1 else each for each in low}
    return len(low) == len(hand) and any(max(run) - min(run) < len(hand) for run in (low, high))


def too_few() -> Undecided:
    return Undecided.of(
        "too_few_cards", "The hand needs more cards than these. Raise “count”.", "count"
    )
