"""Windice. Recipe and known answer: github.com/Seuntjie900/Gambler.Bot.Core."""

from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts.digests import plain
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import ONE_ANSWER, WHERE

DIGEST = plain("{server_seed}{client_seed}{nonce}", "sha512")
ROLL = Roll(window, 10_000, places=2)

OPERATOR = Operator(
    "windice",
    "Windice",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, ROLL),
        evidence=ONE_ANSWER,
        strength="weak",
        commitment=PRESUMABLY_OF_TEXT,
    ),
    ("windice.io",),
)
