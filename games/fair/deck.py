"""The 52 cards, in the order in which the house draws them."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK_OF = {card: index // 4 + 1 for index, card in enumerate(CARDS)}

_SPOKEN = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def card_name(card: str) -> str:
    """
    >>> card_name("QH")
    'queen of hearts'
    """
    return f"{_SPOKEN.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"
