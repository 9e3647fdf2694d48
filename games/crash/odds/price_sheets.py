"""What a crash target costs: tables, charts and the figures in the odds page's prose."""

from fractions import Fraction
from typing import Any

from games.crash import rules
from games.crash.odds import exact
from games.fair.amounts import (
    WHOLE,
    Chips,
    Edge,
    Point,
    chips_text,
    fixed,
    hundredths_text,
    percent,
    rounded,
)
from games.fair.point import LOWEST_TARGET, chance_of_reaching
from games.ui.charts import line_chart
from games.ui.sheets import Table

Figures = dict[str, Any]

TARGETS = tuple(map(Point, (110, 150, 200, 300, 500, 1000, 2500, 5000, 10_000, 50_000, 100_000)))
BUST_EDGES = tuple(map(Edge, (100, 200, 300, 400)))
HALF_AGAIN, DOUBLE = Point(150), Point(200)
DELAYS_MS = (150, 300)


def times_text(target: int) -> str:
    return "x" + hundredths_text(target, grouped=True)


def rtp_text(edge: Edge) -> str:
    return fixed(WHOLE - edge, 2, least=0) + "%"


def _reach_text(chance: Fraction) -> str:
    return percent(chance, 1 if chance >= 0.05 else 2 if chance >= 0.005 else 3)


def prices(edge: Edge, stake: Chips) -> Figures:
    edges = sorted({edge, *(table.edge for table in rules.TABLES.values())})
    reach = {e: [chance_of_reaching(target, e) for target in TARGETS] for e in edges}
    returns = [exact.expected_return(target, edge) for target in TARGETS]
    names = [times_text(target).removesuffix(".00") for target in TARGETS]  # to fit a phone
    return {
        "rtp": rtp_text(edge),
        "reach": Table(
            "The chance of reaching a target, and the mean rounds from one hit to the next",
            [
                "Target",
                *(f"Reached at {rtp_text(e)}" for e in edges),
                *(f"Rounds per hit at {rtp_text(e)}" for e in edges),
            ],
            [
                [name, *map(_reach_text, chances), *(rounded(1 / c, 1) for c in chances)]
                for name, *chances in zip(names, *reach.values(), strict=True)
            ],
        ),
        "reach_chart": line_chart(
            f"The chance of reaching a target at {rtp_text(edge)}",
            {"Reached": [(t / 100, c * 100) for t, c in zip(TARGETS, reach[edge], strict=True)]},
            "Target",
            "Percent of rounds",
            log_x=True,
        ),
        "loss": Table(
            f"One bet of {chips_text(stake, grouped=True)} at {rtp_text(edge)}",
            ["Target", "A win pays", "Expected return", "Expected loss"],
            [
                [
                    name,
                    chips_text(rules.payout(stake, target), grouped=True),
                    percent(back),
                    chips_text(int(stake * (1 - back)), grouped=True),
                ]
                for name, target, back in zip(names, TARGETS, returns, strict=True)
            ],
        ),
    }


def busts(edge: Edge) -> Figures:
    return {
        "lowest": times_text(LOWEST_TARGET),
        "edge_share": percent(1 - exact.rtp(edge)),
        "floor_share": percent(exact.bust_chance(edge) - (1 - exact.rtp(edge))),
        "bust_share": percent(exact.bust_chance(edge)),
        "busts": Table(
            "Instant busts by return to player",
            ["RTP", "End at x1.00", f"Reach {times_text(HALF_AGAIN)}"],
            [
                [
                    rtp_text(e),
                    percent(exact.bust_chance(e)),
                    _reach_text(chance_of_reaching(HALF_AGAIN, e)),
                ]
                for e in sorted({edge, *BUST_EDGES})
            ],
        ),
    }


def reaction(edge: Edge, target: Point) -> Figures:
    landings = {ms: exact.after_delay(target, ms) for ms in (0, *DELAYS_MS)}
    return {
        "delays": DELAYS_MS,
        "flight_seconds": rounded(Fraction(rules.time_to(target), 1000), 1),
        "reaction": Table(
            f"Aiming for {times_text(target)} by hand at {rtp_text(edge)}",
            ["Delay in ms", "Lands on", "Rounds won", "Expected return"],
            [
                [
                    ms,
                    times_text(landed),
                    percent(chance_of_reaching(landed, edge), len(str(target)) - 1),
                    percent(exact.expected_return(landed, edge)),
                ]
                for ms, landed in landings.items()
            ],
        ),
    }


def elsewhere() -> Figures:
    def doubled(edge: Edge) -> str:
        return fixed(round(chance_of_reaching(DOUBLE, edge) * WHOLE), 2, least=1) + "%"

    return {
        "operators": Table(
            "Other crash games, as their makers state them",
            ["Game", "RTP", f"Reaches {times_text(DOUBLE)}", "Model", "Mapping published"],
            [
                [
                    operator.name,
                    " to ".join(map(rtp_text, operator.edges)),
                    " to ".join(map(doubled, operator.edges)),
                    operator.model,
                    operator.mapping_published,
                ]
                for operator in exact.OPERATORS
            ],
        )
    }
