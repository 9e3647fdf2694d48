"""Wolf.bet. The server seed is the message, and not the key.

Recipe: github.com/Seuntjie900/Gambler.Bot.Core. Its newer code keys dice the other way, but its
known answer does not.
"""

from fractions import Fraction

from games.fair.messages import phrase
from verifier.engine.commitments import PRESUMABLY_OF_TEXT
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD, window, word
from verifier.engine.parts.results import Roll, Times
from verifier.engine.scheme import Operator
from verifier.schemes._dice_sites import ONE_ANSWER, WHERE

DIGEST = Hmac("{client_seed}_{nonce}", "{server_seed}")
LIMBO = Times(
    word, WORD, lambda w, _: Fraction(99 * WORD, 100 * max(w, 1)), "0.99 × 2^32 / w", 990_000_000
)

OPERATOR = Operator(
    "wolf-bet",
    "Wolf.bet",
    WHERE,
    declared(
        Game("dice", phrase("Dice"), DIGEST, Roll(window, 10_000, places=2)),
        Game(
            "limbo",
            phrase("Limbo"),
            Hmac("{client_seed}_{nonce}_0", "{server_seed}"),
            LIMBO,
            rules.assumed(rules.target()),
        ),
        evidence=ONE_ANSWER,
        strength="weak",
        commitment=PRESUMABLY_OF_TEXT,
    ),
    ("Wolfbet", "wolf.bet", "wolfbet.com"),
)
