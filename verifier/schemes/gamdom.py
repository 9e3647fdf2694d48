"""Gamdom's crash. Recipe and rounds: its verifier, as audited by github.com/ProvablyFair-org."""

from games.fair.messages import phrase
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, Era
from verifier.chains.formulas import Modulus
from verifier.engine.scheme import Operator

EVIDENCE = phrase("It is the recipe of Gamdom's own verifier, and reproduces real rounds of 2026.")
CHAIN = Chain(
    "gamdom-first",
    (12_080_359, "28feb5a4eeda7c1ccb42cccd1c48c101b737a5c58d1454ed6a674a5c6ff46938"),
    5_257_547,
    "1d75b6cfadffdfc7dea5b7ed2c463c909571430c8f08fd3d0042b66661a8e4fc",
)
SALT = "000000000000000007a9a31ff7f07463d91af6b5454241d5faf282e5e0fe1b3a"
CRASH = ChainCrash(
    EVIDENCE,
    [Era("first", "Gamdom", SALT, Modulus(100, weight=2), EVIDENCE, CHAIN)],
    strength="strong",
    caveat=phrase(
        "From round 12,126,744 at the latest, Gamdom's rounds are on another chain, which has no known anchor."
    ),
    furthest=100_000,  # so the first chain ended within this many links of our latest hash
)

OPERATOR = Operator(
    "gamdom",
    "Gamdom",
    phrase(
        "The crash history lists each round's hash. Copy the round's, and the one before it too."
    ),
    [CRASH],
    ("gamdom.com",),
)
