"""The 52 cards, in the order in which the house draws them."""

from games.fair.messages import phrase

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {
    "C": phrase("clubs"),
    "D": phrase("diamonds"),
    "H": phrase("hearts"),
    "S": phrase("spades"),
}
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK_OF = {card: index // 4 + 1 for index, card in enumerate(CARDS)}

_SPOKEN = {"A": phrase("ace"), "J": phrase("jack"), "Q": phrase("queen"), "K": phrase("king")}


def card_name(card: str) -> str:
    """
    >>> card_name("QH")
    'queen of hearts'
    """
    return phrase("{rank} of {suit}", rank=_SPOKEN.get(card[:-1], card[:-1]), suit=SUITS[card[-1]])
