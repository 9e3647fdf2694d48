"""Stake: its seed-pair games, their pay rules, its crash chain and its bet archive."""

from games.fair.messages import phrase
from verifier.engine.commitments import HEX_32_OR_64
from verifier.engine.file_reader import Deferred
from verifier.engine.scheme import Operator
from verifier.schemes.stake.chain_games import CHAIN_GAMES
from verifier.schemes.stake.games import SEED_PAIR_GAMES

OPERATOR = Operator(
    "stake",
    "Stake",
    phrase(
        "Open the bet from your list of bets. Its fairness details give the client seed, the nonce "
        "and the hashed server seed, which is the commitment. The server seed itself appears there "
        "once you have rotated your seed pair. For crash, a finished round's hash is enough."
    ),
    [*SEED_PAIR_GAMES, *CHAIN_GAMES],
    ("stake.com", "stake.us"),
    readers=[Deferred("verifier.schemes.stake.archive")],
    seed_form=HEX_32_OR_64,
    keeps_client_seed=True,
)
