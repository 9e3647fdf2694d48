"""Bitsler. Recipe: github.com/Seuntjie900/Gambler.Bot.Core."""

from games.fair.messages import phrase
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import window
from verifier.engine.parts.results import Roll, ratio
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = Hmac("{server_seed}", "{client_seed},{nonce}", "sha512")
GAMES = [
    dice(DIGEST, places=2),
    Game("twist", phrase("Twist"), DIGEST, Roll(window, 100)),
    Game("limbo", phrase("Limbo"), DIGEST, ratio(98, highest=10**8), rules.assumed(rules.target())),
]

OPERATOR = from_gambler_bot("bitsler", "Bitsler", GAMES, ("bitsler.com", "bitsler.io"))
