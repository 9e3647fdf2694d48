"""What the calculator and the drill ask for."""

import re
from fractions import Fraction

from games.fair import parsing
from games.fair.deck import CARDS
from games.fair.fields import Field, whole
from games.fair.messages import phrase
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
            raise Refusal.of(
                "not_a_card",
                "{text} is not a card. Write QH, 10S, or {joker} for a joker.",
                text=quoted(card),
                joker=JOKER,
            )
    return cards


def _code(text: str) -> str:
    if not re.fullmatch(rf"[\w-]{{1,{MAX_CODE}}}", text):
        raise Refusal.of(
            "bad_drill_code",
            "A code has at most {most} letters, digits and hyphens.",
            most=MAX_CODE,
        )
    return text


def _estimate(text: str) -> Fraction:
    chance = Fraction(parsing.decimal(text.removesuffix("%"), 4), 100 * 10**4)
    if chance > 1:
        raise Refusal.of("chance_out_of_range", "A chance is from 0% to 100%.")
    return chance


DRAWS = whole("draws", phrase("Draws"), 0, MAX_UNSEEN, default="1")
COUNTS = (
    whole(
        "unseen",
        phrase("Unseen cards"),
        1,
        MAX_UNSEEN,
        required=True,
        help=phrase("Other hands included."),
    ),
    whole(
        "outs", phrase("Outs"), 0, 2 * MAX_UNSEEN, required=True, help=phrase("Dead ones included.")
    ),
    whole(
        "dead", phrase("Dead outs"), 0, MAX_UNSEEN, default="0", help=phrase("Outs already seen.")
    ),
    DRAWS,
)
PICKS = (
    Field("seen", phrase("Cards seen"), _cards),
    Field("wanted", phrase("Cards wanted"), _cards),
    Field("decks", phrase("Decks"), int, choices=("1", "2"), default="1"),
    Field(
        "jokers", phrase("Jokers"), lambda text: text == "yes", choices=("no", "yes"), default="no"
    ),
    DRAWS,
)
CODE = Field(
    "code", phrase("Code"), _code, required=True, help=phrase("The same code deals the same hand.")
)
ANSWERS = (
    whole("outs", phrase("Live outs"), 0, len(CARDS), required=True),
    Field("estimate", phrase("Chance in percent"), _estimate, required=True, numeric=True),
)
