"""Bitvest. The server seed is the message. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import ONE_ANSWER, WHERE

DIGEST = Hmac("{client_seed}|{nonce}", "{server_seed}", "sha512")

OPERATOR = Operator(
    "bitvest",
    "Bitvest",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, Roll(window, 1_000_000, places=4)),
        evidence=ONE_ANSWER,
        strength="weak",
        commitment=PRESUMABLY_OF_TEXT,
    ),
    ("bitvest.io",),
)
