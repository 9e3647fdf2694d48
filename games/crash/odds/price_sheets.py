"""What a crash target costs: tables, charts and the figures in the odds page's prose."""

from fractions import Fraction

from games.crash import rules
from games.crash.odds import exact
from games.fair.amounts import (
    WHOLE,
    Chips,
    Edge,
    Figure,
    Point,
    fixed,
    hundredths_text,
    percent,
    rounded,
)
from games.fair.messages import phrase
from games.fair.point import LOWEST_TARGET, chance_of_reaching
from games.ui.charts import line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import chips

Figures = dict[str, object]  # a part of the page's context

TARGETS = tuple(map(Point, (110, 150, 200, 300, 500, 1000, 2500, 5000, 10_000, 50_000, 100_000)))
BUST_EDGES = tuple(map(Edge, (100, 200, 300, 400)))
HALF_AGAIN, DOUBLE = Point(150), Point(200)
DELAYS_MS = (150, 300)


def times_text(target: int) -> str:
    return Figure("×" + hundredths_text(target, grouped=True))


def rtp_text(edge: Edge) -> str:
    return Figure(fixed(WHOLE - edge, 2, least=0) + "%")


def range_text(low: str, high: str = "") -> str:
    return phrase("{low} to {high}", low=low, high=high) if high else low


def _reach_text(chance: Fraction) -> str:
    return percent(chance, 1 if chance >= 0.05 else 2 if chance >= 0.005 else 3)


def prices(edge: Edge, stake: Chips) -> Figures:
    edges = sorted({edge, *(table.edge for table in rules.TABLES.values())})
    reach = {e: [chance_of_reaching(target, e) for target in TARGETS] for e in edges}
    returns = [exact.expected_return(target, edge) for target in TARGETS]
    names = [Figure(times_text(target).removesuffix(".00")) for target in TARGETS]  # to fit a phone
    rtps = {fixed(WHOLE - e, 2, least=0).replace(".", ""): rtp_text(e) for e in edges}
    return {
        "rtp": rtp_text(edge),
        "reach": Sheet(
            phrase("The chance of reaching a target, and the mean rounds from one hit to the next"),
            {
                "target": phrase("Target"),
                **{
                    f"reached_at_{key}_percent": phrase("Reached at {rtp}", rtp=rtp)
                    for key, rtp in rtps.items()
                },
                **{
                    f"rounds_per_hit_at_{key}": phrase("Rounds per hit at {rtp}", rtp=rtp)
                    for key, rtp in rtps.items()
                },
            },
            [
                [name, *map(_reach_text, chances), *(rounded(1 / c, 1) for c in chances)]
                for name, *chances in zip(names, *reach.values(), strict=True)
            ],
        ),
        "reach_chart": line_chart(
            phrase("The chance of reaching a target at {rtp}", rtp=rtp_text(edge)),
            {
                phrase("Reached"): [
                    (t / 100, c * 100) for t, c in zip(TARGETS, reach[edge], strict=True)
                ]
            },
            phrase("Target"),
            phrase("Percent of rounds"),
            log_x=True,
        ),
        "loss": Sheet(
            phrase("One bet of {stake} at {rtp}", stake=chips(stake), rtp=rtp_text(edge)),
            {
                "target": phrase("Target"),
                "a_win_pays": phrase("A win pays"),
                "expected_return_percent": phrase("Expected return"),
                "expected_loss": phrase("Expected loss"),
            },
            [
                [
                    name,
                    chips(rules.payout(stake, target)),
                    percent(back),
                    chips(int(stake * (1 - back))),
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
        "busts": Sheet(
            phrase("Instant busts by return to player"),
            {
                "rtp_percent": phrase("RTP"),
                "end_at_x100_percent": phrase("End at ×1.00"),
                "reach_x150_percent": phrase("Reach {target}", target=times_text(HALF_AGAIN)),
            },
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


def cashing_out_by_hand(edge: Edge, target: Point) -> Figures:
    landings = {ms: exact.after_delay(target, ms) for ms in (0, *DELAYS_MS)}
    return {
        "delays": range_text(*map(str, DELAYS_MS)),
        "flight_seconds": rounded(Fraction(rules.time_to(target), 1000), 1),
        "reaction": Sheet(
            phrase(
                "Aiming for {target} by hand at {rtp}",
                target=times_text(target),
                rtp=rtp_text(edge),
            ),
            {
                "delay_in_ms": phrase("Delay in ms"),
                "lands_on": phrase("Lands on"),
                "rounds_won_percent": phrase("Rounds won"),
                "expected_return_percent": phrase("Expected return"),
            },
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


def other_sites() -> Figures:
    def doubled(edge: Edge) -> str:
        return Figure(fixed(round(chance_of_reaching(DOUBLE, edge) * WHOLE), 2, least=1) + "%")

    return {
        "operators": Sheet(
            phrase("Other crash games, as their makers state them"),
            {
                "game": phrase("Game"),
                "rtp_percent": phrase("RTP"),
                "reaches_x200_percent": phrase("Reaches {target}", target=times_text(DOUBLE)),
                "model": phrase("Model"),
                "mapping_published": phrase("Mapping published"),
            },
            [
                [
                    operator.name,
                    range_text(*map(rtp_text, operator.edges)),
                    range_text(*map(doubled, operator.edges)),
                    operator.model,
                    operator.mapping_published,
                ]
                for operator in exact.OPERATORS
            ],
        )
    }
