"""This house, as an operator like the others."""

from games.catalogue import GAMES
from games.fair.messages import phrase
from verifier.engine.scheme import Operator
from verifier.schemes.fairhand.crash import HouseCrash
from verifier.schemes.fairhand.games import HouseGame

EVIDENCE = phrase("This is the house's own code: the same rules that settle its rounds.")

OPERATOR = Operator(
    "fairhand",
    "Fairhand",
    phrase(
        "Each round's page links here with everything filled in, once you have rotated your seeds."
    ),
    [*(HouseGame(rules, EVIDENCE, "strong") for rules in GAMES.values()), HouseCrash(EVIDENCE)],
)
