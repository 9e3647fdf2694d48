"""This house."""

from games.catalogue import GAMES
from verifier.engine.house import HouseGame
from verifier.engine.house_crash import HouseCrash
from verifier.engine.scheme import Operator

EVIDENCE = "This is the house's own code: the same rules that settle its rounds."

OPERATOR = Operator(
    "fairhand",
    "Fairhand",
    "Each round's page links here with everything filled in, once you have rotated your seeds.",
    [*(HouseGame(rules, EVIDENCE) for rules in GAMES.values()), HouseCrash(EVIDENCE)],
)
