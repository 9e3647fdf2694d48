"""The deck as tick boxes: one box for each copy of a card that can be picked."""

from collections import Counter
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.fair.deck import RANKS, SUITS
from games.outs.hands import JOKER, Cards, face_name
from games.ui import art
from games.ui.language import worded


@dataclass(frozen=True)
class Box:
    card: str
    picture: SafeString
    ticked: bool


def picture(card: str) -> SafeString:
    if card != JOKER:
        return art.card(card, small=True)
    return format_html(
        '<svg class="card small" viewBox="0 0 100 140" role="img" aria-label="{1}"'
        ' data-outcome="{0}"><rect x="1" y="1" width="98" height="138" rx="8"/>'
        '<text x="50" y="62">{0}</text>'
        '<path d="M50 76l7 17 19 1-15 12 5 18-16-10-16 10 5-18-15-12 19-1z"/></svg>',
        JOKER,
        worded(face_name(JOKER)),
    )


def boxes(picked: Cards, decks: int, jokers: int) -> list[list[list[Box]]]:
    """For each deck a row to a suit, then a row of jokers. The earliest copies are ticked."""
    left = Counter(picked)

    def box(card: str) -> Box:
        left[card] -= 1
        return Box(card, picture(card), left[card] >= 0)

    rows = [*([rank + suit for rank in RANKS] for suit in SUITS), [JOKER] * jokers]
    return [[[box(card) for card in row] for row in rows] for _ in range(decks)]
