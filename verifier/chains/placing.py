"""Where one round stands on a game's known chains. The report is told why, if it has no place."""

from collections.abc import Mapping

from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.chains.checkpoints import FURTHEST, SPACING, Chain, Place, locate
from verifier.engine.report import Report, Step
from verifier.engine.walker import Walker


def by_number(report: Report, number: int, chains: set[Chain]) -> tuple[Place, str] | None:
    """With its hash. `chains` are those that may have a round of that number."""
    if len(chains) > 1:
        report.obstacle = Message(
            "several_chains",
            "More than one chain may have a round of that number. Give its era or its hash.",
        )
    elif not chains:
        report.obstacle = Message(
            "no_such_chain",
            "No chain that we know has that round, with that salt. Give the round's hash.",
        )
    elif number > (chain := chains.pop()).latest[0]:
        report.obstacle = Message(
            "later_round",
            "We know this chain up to round {latest:,}. For a later round, give its hash.",
            latest=chain.latest[0],
        )
    else:
        place, round_hash = chain.at(number)
        report.extra["hash"] = round_hash
        rows: list[tuple[str, str]] = [(phrase("hash"), round_hash)]
        report.add_step(lambda: Step(phrase("The hash, from the round's number"), rows))
        return place, round_hash
    return None


def by_hash(
    report: Report, link: str, chains: Mapping[str, Chain], walker: Walker, most: int
) -> Place | None:
    kinds = tuple(sorted({False, *(chain.as_bytes for chain in chains.values())}))
    place = locate(link, walker, most=most, kinds=kinds)
    if place and place.chain not in chains:
        is_sibling = any(key.startswith(f"{place.operator}-") for key in chains)
        report.unchecked["hash"] = (
            Message(
                "other_game",
                "This hash is round {round:,} on the chain of another game: {chain}.",
                round=place.round,
                chain=place.chain,
            )
            if is_sibling
            else Message(
                "other_operator",
                "This hash is round {round:,} on a chain of another operator: {other}.",
                round=place.round,
                other=place.operator,
            )
        )
        return None
    if place is None and most > SPACING:
        report.notes.append(unplaced(walker, most))
    if place and (chain := chains[place.chain]).anchor == link:
        raise Refusal.of(
            "anchor_as_round",
            "That is the terminating hash of the chain {chain}, not a round on it.",
            "hash",
            chain=chain.key,
        )
    return place


def unplaced(walker: Walker, most: int = FURTHEST) -> str:
    tried = walker.furthest if walker.cut_short else most
    return Message(
        "unknown_chain",
        "This hash is on no known chain within the {tried:,} links tried. It may be newer than our "
        "checkpoints, from a chain that we do not know, or not a crash hash.",
        tried=tried,
    )


def step(chain: Chain, place: Place) -> Step:
    rows: list[tuple[str, str]] = [
        (phrase("round"), phrase("{number:,}", number=place.round)),
        (phrase("links to a checkpoint"), phrase("{number:,}", number=place.links)),
        (phrase("anchor"), chain.anchor or phrase("none is known")),
    ]
    return Step(phrase("The chain"), rows)
