"""What the calculator and the drill ask for."""

import re
from fractions import Fraction

from games.fair import parsing
from games.fair.deck import CARDS
from games.fair.fields import Field, whole
from games.fair.refusal import Refusal, quoted
from games.outs.hands import FACES, JOKER, Cards
from games.outs.rules import MAX_UNSEEN

MAX_CODE = 64


def card_codes(text: str) -> Cards:
    return tuple(text.upper().replace(",", " ").split())


def _cards(text: str) -> Cards:
    cards = card_codes(text)
    for card in cards:
        if card not in FACES:
            raise Refusal(f"{quoted(card)} is not a card. Write QH, 10S, or {JOKER} for a joker.")
    return cards


def _code(text: str) -> str:
    if not re.fullmatch(rf"[\w-]{{1,{MAX_CODE}}}", text):
        raise Refusal(f"A code has at most {MAX_CODE} letters, digits and hyphens.")
    return text


def _estimate(text: str) -> Fraction:
    chance = Fraction(parsing.decimal(text.removesuffix("%"), 4), 100 * 10**4)
    if chance > 1:
        raise Refusal("A chance is from 0% to 100%.")
    return chance


DRAWS = whole("draws", "Draws", 0, MAX_UNSEEN, default="1")
COUNTS = (
    whole("unseen", "Unseen cards", 1, MAX_UNSEEN, required=True, help="Other hands included."),
    whole("outs", "Outs", 0, 2 * MAX_UNSEEN, required=True, help="Dead ones included."),
    whole("dead", "Dead outs", 0, MAX_UNSEEN, default="0", help="Outs already seen."),
    DRAWS,
)
PICKS = (
    Field("seen", "Cards seen", _cards),
    Field("wanted", "Cards wanted", _cards),
    Field("decks", "Decks", int, choices=("1", "2"), default="1"),
    Field("jokers", "Jokers", lambda text: text == "yes", choices=("no", "yes"), default="no"),
    DRAWS,
)
CODE = Field("code", "Code", _code, required=True, help="The same code deals the same hand.")
ANSWERS = (
    whole("outs", "Live outs", 0, len(CARDS), required=True),
    Field("estimate", "Chance in percent", _estimate, required=True, numeric=True),
)
