"""This house, as an operator like the others."""

from collections.abc import Mapping

from games.catalogue import GAMES
from games.fair.messages import phrase
from verifier.engine.commitments import HEX_64
from verifier.engine.scheme import Operator
from verifier.schemes.fairhand.crash import HouseCrash
from verifier.schemes.fairhand.games import HouseGame
from verifier.schemes.fairhand.settling import CURRENCY, PLACES

EVIDENCE = phrase("This is the house's own code: the same rules that settle its rounds.")


def _csv_cells(game: str, given: Mapping[str, str]) -> list[str]:
    if "status" not in given or given.keys().isdisjoint(("rules", "edge")):
        return []  # a player's own notes
    filled = ["stake", "edge"]
    if rules := GAMES.get(game):
        filled += [field.name for field in rules.params if field.default]
    if game == "crash" and given["status"].lower() == "won":
        filled.append("cashed_at")
    if game == "crash" and "server_seed" in given:
        filled.append("client_seeds")
    return filled


OPERATOR = Operator(
    "fairhand",
    "Fairhand",
    phrase(
        "Each round's page links here with everything filled in, once you have rotated your seeds."
    ),
    [*(HouseGame(rules, EVIDENCE, "strong") for rules in GAMES.values()), HouseCrash(EVIDENCE)],
    currency=(CURRENCY, PLACES),
    csv_cells=_csv_cells,
    seed_form=HEX_64,
    keeps_client_seed=True,
)
