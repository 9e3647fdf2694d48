"""Just-Dice. Recipe: github.com/VolosStorm/JD-Roll-Verifier."""

from games.fair.messages import phrase
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import declared
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import WHERE, dice

DIGEST = Hmac("{server_seed}", "{client_seed}:{nonce}", "sha512")

OPERATOR = Operator(
    "just-dice",
    "Just-Dice",
    WHERE,
    declared(
        dice(DIGEST, places=4),
        evidence=phrase(
            "It reproduces one answer and its commitment from a third party (github.com/VolosStorm/JD-Roll-Verifier), which looks like a real bet but does not say so."
        ),
        strength="weak",
    ),
    ("JD", "just-dice.com"),
)
