"""Stake's card games. Every card is its own draw from a full deck, but in video poker."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from games.fair.fields import Field, Values
from games.fair.messages import phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs
from verifier.engine.parts.cards import BY_RANK, baccarat, blackjack, hilo, poker, too_few
from verifier.engine.parts.digests import STREAM
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import pick
from verifier.engine.parts.results import Deal, Faces
from verifier.engine.pay import Undecided
from verifier.schemes.stake.pay import RETURN, RUNNING, TABLES, confirmed
from verifier.schemes.stake.unconfirmed import ASSUMED, unconfirmed

_HILO = hilo.pay(RETURN, hilo.COMPARISONS)
_TABLE = blackjack.BlackjackTable(
    in_turn=False, insures=True, over_all_staked=True, knows_split=False
)
_hand = claims.faces((*BY_RANK, "double"))


def _hilo_so_far(cards: list[str], values: Values) -> Iterator[Fraction]:
    due, before = RETURN, values["start"]
    for guess, card in zip(values["guesses"], cards, strict=False):
        if guess != "skip":
            due *= _HILO.multiplier([card], {"start": before, "guesses": [guess]}) / RETURN
        before = [card]
        yield due


def _split_hands(text: str) -> list[tuple[list[str], int]]:
    inputs.words(text)  # for its limit
    listed = [_hand(each) for each in re.split("[,;|]", text)]
    hands = [([c for c in each if c != "double"], 1 + ("double" in each)) for each in listed]
    if len(hands) < 2 or any(len(cards) < 2 for cards, _ in hands):
        raise Refusal.of("not_a_split", "A split leaves two hands or more, of two cards or more.")
    return hands


_HANDS = Field(
    "hands",
    phrase("Hands after a split"),
    _split_hands,
    phrase("For example 8H 3C KD double, 8S 10D"),
    advanced=True,
)


def _players_cards(values: Values) -> list[str]:
    return [card for cards, _ in values["hands"] for card in cards]


def _blackjack(drawn: list[str], values: Values) -> Fraction:
    """The order of the cards after a split is unknown, so that is settled from its hands."""
    actions = values["actions"] or ()
    if not values["hands"]:
        if "split" in actions:
            raise Undecided.of(
                "hands_needed", "After a split the pay depends on “hands”, so give that too."
            )
        return _TABLE.multiplier(drawn, values)
    end = len(mine := _players_cards(values)) + 2
    if sorted(mine) != sorted(drawn[:2] + drawn[4:end]):
        raise Undecided.of(
            "other_cards", "The cards in “hands” are not those drawn for the player."
        )
    dealer, rest = drawn[2:4], drawn[end:]
    if any(blackjack.total(cards) <= 21 for cards, _ in values["hands"]):
        while blackjack.total(dealer) < 17:
            if not rest:
                raise too_few()
            dealer.append(rest.pop(0))
    returned, staked = blackjack.settle(values["hands"], dealer, "insurance" in actions)
    return returned / staked


def _in_any_order(game: Game, values: Values) -> dict[str, list[str]]:
    if not values["hands"]:
        return {}
    end, claimed = len(_players_cards(values)) + 2, values["claimed"]
    first = 2 if len(values["hands"]) == 2 else 0  # a second split hides which came first

    def known(cards: list[str]) -> list[list[str]]:
        return [cards[:first], cards[2:4], sorted(cards[first:2] + cards[4:end]), cards[end:]]

    is_same = known(claimed) == known(game.draw(values).outcomes[: len(claimed)])
    return {phrase("the cards of a split in another order"): claimed} if is_same else {}


HILO = Game(
    "hilo",
    phrase("Hi-Lo"),
    STREAM,
    Faces(pick, BY_RANK, 8, open_ended=True),
    confirmed(_HILO, _hilo_so_far),
    own_inputs=(RUNNING,),
)
BLACKJACK = Game(
    "blackjack",
    phrase("Blackjack"),
    STREAM,
    Faces(pick, BY_RANK, 8, open_ended=True),
    confirmed(
        replace(
            _TABLE.pay,
            choices=(*_TABLE.pay.choices, _HANDS),
            multiplier=_blackjack,
            optional=("actions", "hands"),
        )
    ),
    variants=_in_any_order,
)
BACCARAT = Game(
    "baccarat",
    phrase("Baccarat"),
    STREAM,
    Faces(pick, BY_RANK, 6, open_ended=True),
    unconfirmed(
        baccarat.pay(TABLES, "player", "banker", "tie", decks=None, in_turn=False), ASSUMED
    ),
)
VIDEO_POKER = Game(
    "video-poker",
    phrase("Video Poker"),
    STREAM,
    Deal(pick, BY_RANK, 10),
    confirmed(poker.pay(lambda _: TABLES.row("video-poker")), table="video-poker"),
)

GAMES = [HILO, BLACKJACK, BACCARAT, VIDEO_POKER]
