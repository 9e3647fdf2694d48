"""Stake: its seed-pair games, their pay rules, its crash chain and its bet archive."""

from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainCrash, Era
from verifier.chains.formulas import Ratio32
from verifier.engine.scheme import Operator
from verifier.schemes.stake.games import *  # noqa: F403  (the released names of this module)
from verifier.schemes.stake.games import SEED_PAIR_GAMES

_CRASH_EVIDENCE = (
    "Fair: the terminating hash and the salt are Stake's own (bitcointalk topic 5162888), and "
    "third-party tests on the real chain agree. That it cuts rather than rounds is not confirmed."
)
CHAIN = Chain(
    "stake-first",
    (6_221_090, "cc537daff38b7e3c6ed9c1254f215e7db1eb4303397ee53d6ee2b88364c0cb30"),
    anchor="78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752",
)
SALT = "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"
CRASH = ChainCrash(
    _CRASH_EVIDENCE, [Era("first", "Stake", SALT, Ratio32(), _CRASH_EVIDENCE, CHAIN)]
)

OPERATOR = Operator(
    "stake",
    "Stake",
    "Open the bet from your list of bets. Its fairness details give the client seed, the nonce "
    "and the hashed server seed, which is the commitment. The server seed itself appears there "
    "once you have rotated your seed pair. For crash, a finished round's hash is enough.",
    [*SEED_PAIR_GAMES, CRASH],
)
