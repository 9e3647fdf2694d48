"""BC.Game."""

from games.fair.messages import phrase
from verifier.engine.commitments import HEX_32_OR_64
from verifier.engine.scheme import Operator
from verifier.schemes.bcgame import records
from verifier.schemes.bcgame.crash import CRASH
from verifier.schemes.bcgame.games import GAMES

OPERATOR = Operator(
    "bcgame",
    "BC.Game",
    phrase(
        "A bet's details give the client seed, the nonce and the hashed server seed, and a new seed pair reveals the seed. The crash history lists each round's hash. Copy the round's, and the one before it too."
    ),
    [CRASH, *GAMES],
    ("BCGame", "BC Originals", "bc.game"),
    readers=[records],
    seed_form=HEX_32_OR_64,
)
