"""Bitvest. The server seed is the message. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from verifier.engine.parts.digests import Hmac
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = Hmac("{client_seed}|{nonce}", "{server_seed}", "sha512")

OPERATOR = from_gambler_bot("bitvest", "Bitvest", [dice(DIGEST, places=4)], ("bitvest.io",))
