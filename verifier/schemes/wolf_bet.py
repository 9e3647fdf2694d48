"""Wolf.bet. The server seed is the message, and not the key.

Recipe: github.com/Seuntjie900/Gambler.Bot.Core. Its newer code keys dice the other way, but its
known answer does not.
"""

from fractions import Fraction

from games.fair.messages import phrase
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game
from verifier.engine.parts.readers import WORD, word
from verifier.engine.parts.results import Times
from verifier.schemes._dice_sites import dice, from_gambler_bot

DIGEST = Hmac("{client_seed}_{nonce}", "{server_seed}")
OF_LIMBO = Hmac("{client_seed}_{nonce}_0", "{server_seed}")
LIMBO = Times(
    word, WORD, lambda w, _: Fraction(99 * WORD, 100 * max(w, 1)), "0.99 × 2^32 / w", 990_000_000
)
GAMES = [
    dice(DIGEST, places=2),
    Game("limbo", phrase("Limbo"), OF_LIMBO, LIMBO, rules.assumed(rules.target())),
]

OPERATOR = from_gambler_bot("wolf-bet", "Wolf.bet", GAMES, ("Wolfbet", "wolf.bet", "wolfbet.com"))
