"""Shuffle. It draws as Stake does. Recipes: its help pages, as kept by github.com/ProvablyFair-org."""

from fractions import Fraction

from games.fair.messages import phrase
from verifier.engine import pictures
from verifier.engine.parts import rules
from verifier.engine.parts.digests import Hmac
from verifier.engine.parts.game import Game, declared
from verifier.engine.parts.readers import WORD, pick, word
from verifier.engine.parts.results import Faces, Places, Roll, Segment, Sum, Times
from verifier.engine.scheme import Operator

STREAM = Hmac("{server_seed}", "{client_seed}:{nonce}:{cursor}")
LIMBO = Times(
    word, WORD, lambda w, _: Fraction(99 * WORD, 100 * (w + 256)), "0.99 × 2^32 / (w + 256)"
)

OPERATOR = Operator(
    "shuffle",
    "Shuffle",
    phrase(
        "A bet's fairness details give the client seed, the nonce and the hashed server seed. Rotating reveals the seed."
    ),
    declared(
        Game("dice", phrase("Dice"), STREAM, Roll(pick, 10_001, places=2)),
        Game("limbo", phrase("Limbo"), STREAM, LIMBO),
        Game("plinko", phrase("Plinko"), STREAM, Sum(pick, rules.ROWS)),
        Game("keno", phrase("Keno"), STREAM, Places(pick, rules.KENO_NUMBERS, 10)),
        Game("mines", phrase("Mines"), STREAM, Places(pick, range(25), rules.MINES)),
        Game(
            "roulette",
            phrase("Roulette"),
            STREAM,
            Faces(pick, range(37), picture=lambda drawn: pictures.roulette(int(drawn[0]))),
        ),
        Game("wheel", phrase("Wheel"), STREAM, Segment(pick, rules.SEGMENTS)),
        evidence=phrase(
            "It reproduces the one worked example on Shuffle's help pages, and has not been tried on real bets."
        ),
        strength="weak",
    ),
    ("shuffle.com", "shuffle.us"),
)
