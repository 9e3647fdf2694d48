"""BC.Game."""

from verifier.engine.scheme import Operator
from verifier.schemes.bcgame.crash import CRASH
from verifier.schemes.bcgame.crash import ERAS as ERAS
from verifier.schemes.bcgame.crash import OF_2020 as OF_2020
from verifier.schemes.bcgame.crash import OF_2022 as OF_2022
from verifier.schemes.bcgame.crash import NineDigits as NineDigits

OPERATOR = Operator(
    "bcgame",
    "BC.Game",
    "The crash history lists each round's hash. Copy the round's, and the one before it too.",
    [CRASH],
)
