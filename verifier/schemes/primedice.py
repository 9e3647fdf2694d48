"""Primedice. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from verifier.engine.parts.digests import Hmac
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = Hmac("{server_seed}", "{client_seed}-{nonce}", "sha512")

OPERATOR = from_gambler_bot(
    "primedice",
    "Primedice",
    [dice(DIGEST, places=2)],
    ("PD", "primedice.com", "primedice.blue", "primedice.games"),
)
