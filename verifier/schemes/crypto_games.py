"""Crypto.Games, which has no nonce. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts.digests import plain
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import ONE_ANSWER, WHERE

DIGEST = plain("{server_seed}{client_seed}", "sha512")

OPERATOR = Operator(
    "crypto-games",
    "Crypto.Games",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, Roll(window, 100_000, places=3)),
        evidence=ONE_ANSWER,
        strength="weak",
        commitment=PRESUMABLY_OF_TEXT,
    ),
    ("CryptoGames", "crypto.games"),
)
