"""FreeBitco.in. Recipe: github.com/monk-afk/freebitco.in_roll-calculator."""

from fractions import Fraction

from games.fair.messages import phrase
from verifier.engine.parts.digests import Draws, Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD
from verifier.engine.parts.results import Roll
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import WHERE

DIGEST = Hmac("{nonce}:{client_seed}:{nonce}", "{nonce}:{server_seed}:{nonce}", "sha512")


def nearest(draws: Draws, n: int) -> int:
    """The first word, scaled and rounded, so each end comes half as often as any other number."""
    w, most = draws.word(), WORD - 1
    number = (2 * (n - 1) * w + most) // (2 * most)
    draws.note("w = {0:08x} = {0}; round(w × {1} / (2^32 − 1)) = {2}", w, n - 1, number)
    return number


OPERATOR = Operator(
    "freebitco-in",
    "FreeBitco.in",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, Roll(nearest, 10_001), stated_return=Fraction("0.95")),
        evidence=phrase(
            "Two third parties give this recipe. The one answer (github.com/monk-afk/freebitco.in_roll-calculator) is on made-up seeds, so no real bet confirms it."
        ),
        strength="weak",
    ),
    ("FreeBitcoin", "freebitco.in"),
)
