"""FreeBitco.in. Recipe: github.com/monk-afk/freebitco.in_roll-calculator."""

from games.fair.messages import phrase
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import nearest
from verifier.engine.parts.results import Roll
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import WHERE, pay

DIGEST = Hmac("{nonce}:{client_seed}:{nonce}", "{nonce}:{server_seed}:{nonce}", "sha512")
ROLL = Roll(nearest, 10_001)

OPERATOR = Operator(
    "freebitco-in",
    "FreeBitco.in",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, ROLL, pay(ROLL, edge="5", priced_of=10_000)),
        evidence=phrase(
            "Two third parties give this recipe. The one answer (github.com/monk-afk/freebitco.in_roll-calculator) is on made-up seeds, so no real bet confirms it."
        ),
        strength="weak",
    ),
    ("FreeBitcoin", "freebitco.in"),
)
