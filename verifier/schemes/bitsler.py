"""Bitsler. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll, ratio
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import ONE_ANSWER, WHERE

DIGEST = Hmac("{server_seed}", "{client_seed},{nonce}", "sha512")

OPERATOR = Operator(
    "bitsler",
    "Bitsler",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, Roll(window, 10_000, places=2)),
        Game("twist", phrase("Twist"), DIGEST, Roll(window, 100)),
        Game(
            "limbo",
            phrase("Limbo"),
            DIGEST,
            ratio(98, highest=10**8),
            rules.assumed(rules.target()),
        ),
        evidence=ONE_ANSWER,
        strength="weak",
        commitment=PRESUMABLY_OF_TEXT,
    ),
    ("bitsler.com", "bitsler.io"),
)
