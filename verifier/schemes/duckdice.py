"""DuckDice. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from verifier.engine.parts.digests import plain
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = plain("{server_seed}{client_seed}{nonce}", "sha512")

OPERATOR = from_gambler_bot(
    "duckdice", "DuckDice", [dice(DIGEST, places=2)], ("duckdice.io", "duckdice.me", "duckdice.net")
)
