"""BC.Game."""

from games.fair.messages import phrase
from verifier.engine.scheme import Operator
from verifier.schemes.bcgame.crash import CRASH
from verifier.schemes.bcgame.crash import ERAS as ERAS
from verifier.schemes.bcgame.crash import OF_2020 as OF_2020
from verifier.schemes.bcgame.crash import OF_2022 as OF_2022
from verifier.schemes.bcgame.crash import NineDigits as NineDigits
from verifier.schemes.bcgame.games import GAMES

OPERATOR = Operator(
    "bcgame",
    "BC.Game",
    phrase(
        "A bet's details give the client seed, the nonce and the hashed server seed, and a new seed pair reveals the seed. The crash history lists each round's hash. Copy the round's, and the one before it too."
    ),
    [CRASH, *GAMES],
    ("BCGame", "BC Originals", "bc.game"),
)
