"""Crypto.Games, which has no nonce. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from verifier.engine.parts.digests import plain
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = plain("{server_seed}{client_seed}", "sha512")

OPERATOR = from_gambler_bot(
    "crypto-games",
    "Crypto.Games",
    [dice(DIGEST, places=3, edge="0.8")],
    ("CryptoGames", "crypto.games"),
)
