"""Fixed targets, played on crash points from the chain table's formula."""

from functools import partial

from games.crash import rules
from games.crash.odds import exact
from games.fair import strategy, stream
from games.fair.amounts import Edge, Figure, Point, as_multiplier, hundredths_text
from games.fair.messages import phrase
from games.fair.point import chance_of_reaching, point
from games.fair.rules import NOTHING, Bet, State
from games.fair.strategy import Rate, Strategy, uncapped

TARGETS = {"even": Point(200), "safe": Point(110), "long": Point(10_000)}


def _play(bet: Bet, target: Point, seed: str, number: int) -> State:
    digest = rules.chain_digest(stream.commit(str(number)), salt=seed)
    crash_point = point(stream.leading(digest), bet.terms.edge)
    outcomes = (hundredths_text(crash_point),)
    if cashed_at := rules.cashes_at(target, crash_point):
        return State(bet, outcomes, "won", as_multiplier(cashed_at))
    return State(bet, outcomes, "lost", NOTHING)


def strategies(edge: Edge) -> dict[str, Strategy]:
    busts = Rate(
        phrase("Rounds that end at ×1.00"),
        exact.bust_chance(edge),
        lambda state: (state.outcomes == ("1.00",), 1),
    )
    return {
        name: Strategy(
            phrase(
                "Every round: target {target}. Round n's hash is the SHA-256 of n, and the seed is the salt.",
                target=Figure(hundredths_text(target)),
            ),
            partial(_play, uncapped(edge), target),
            [
                strategy.won(chance_of_reaching(target, edge)),
                busts,
                strategy.returned(exact.rtp(edge)),
            ],
        )
        for name, target in TARGETS.items()
    }
