"""The crash odds page's tables and charts, and the figures in its prose."""

from fractions import Fraction
from typing import Any

from games.crash import odds, rules, streaks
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
from games.ui.charts import bar_chart, line_chart
from games.ui.sheets import Table

Figures = dict[str, Any]

TARGETS = tuple(map(Point, (110, 150, 200, 300, 500, 1000, 2500, 5000, 10_000, 50_000, 100_000)))
STREAK_TARGETS = tuple(map(Point, (110, 150, 200, 500, 1000, 5000)))
BUST_EDGES = tuple(map(Edge, (100, 200, 300, 400)))
HALF_AGAIN, DOUBLE, LONG_SHOT = Point(150), Point(200), Point(10_000)
GIVEN_ROUNDS = 10
DROUGHT_SPANS = (1, 3, 5)  # in multiples of the target
DELAYS_MS = (150, 300)
MOST_ROWS = 16
RUIN_STEPS = 10


def times_text(target: int) -> str:
    return "x" + hundredths_text(target, grouped=True)


def rtp_text(edge: Edge) -> str:
    return fixed(WHOLE - edge, 2, least=0) + "%"


def _reach_text(chance: Fraction) -> str:
    return percent(chance, 1 if chance >= 0.05 else 2 if chance >= 0.005 else 3)


def _rare_text(chance: Fraction) -> str:
    """With as many decimals as it takes to show a digit."""
    places = 1 if chance >= 0.05 else 2
    while chance * 100 * 10**places < 1:
        places += 1
    return percent(chance, places)


def _bounded_text(chance: Fraction) -> str:
    """Never a rounded 0% or 100% for what is neither impossible nor certain."""
    text = percent(chance)
    return {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(text, text)


def prices(edge: Edge, stake: Chips) -> Figures:
    edges = sorted({edge, *(table.edge for table in rules.TABLES.values())})
    reach = {e: [chance_of_reaching(target, e) for target in TARGETS] for e in edges}
    returns = [odds.expected_return(target, edge) for target in TARGETS]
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
        "edge_share": percent(1 - odds.rtp(edge)),
        "floor_share": percent(odds.bust_chance(edge) - (1 - odds.rtp(edge))),
        "bust_share": percent(odds.bust_chance(edge)),
        "busts": Table(
            "Instant busts by return to player",
            ["RTP", "End at x1.00", f"Reach {times_text(HALF_AGAIN)}"],
            [
                [
                    rtp_text(e),
                    percent(odds.bust_chance(e)),
                    _reach_text(chance_of_reaching(HALF_AGAIN, e)),
                ]
                for e in sorted({edge, *BUST_EDGES})
            ],
        ),
    }


def losing_runs(edge: Edge, target: Point, rounds: int) -> Figures:
    win = chance_of_reaching(target, edge)
    shortest, longest = (
        max(1, streaks.longest_run_quantile(Fraction(n, 1000), rounds, win)) for n in (1, 999)
    )
    step = (longest - shortest) // MOST_ROWS + 1
    lengths = range(shortest, longest + 1, step)
    or_more = [streaks.chance_of_run(k, rounds, win) for k in (*lengths, lengths[-1] + step)]
    within = [or_more[n] - or_more[n + 1] for n in range(len(lengths))]
    labels = [f"{k:,}" if step == 1 else f"{k:,} to {min(k + step - 1, rounds):,}" for k in lengths]
    title = f"The longest losing run in {rounds:,} rounds at {times_text(target)}"
    return {
        "median_run": streaks.median_longest_run(rounds, win),
        "win_chance": _rare_text(win),
        "given_rounds": GIVEN_ROUNDS,
        "longest_run": Table(
            title,
            ["Losses in a row", "Chance", "This long or longer"],
            [
                [label, _bounded_text(within[n]), _bounded_text(or_more[n])]
                for n, label in enumerate(labels)
            ],
        ),
        "longest_run_chart": bar_chart(
            title,
            # Long numbers would run into each other under every bar.
            [k if longest < 1000 or n % 4 == 0 else "" for n, k in enumerate(lengths)],
            {"Chance": [chance * 100 for chance in within]},
            "Losses in a row",
            "Percent",
        ),
        "streaks": Table(
            f"Losing runs by target, in {rounds:,} rounds at {rtp_text(edge)}",
            ["Target", "Median longest run", f"{GIVEN_ROUNDS} given rounds all lose"],
            [
                [
                    times_text(t),
                    f"{streaks.median_longest_run(rounds, chance_of_reaching(t, edge)):,}",
                    _rare_text(odds.drought_chance(t, edge, GIVEN_ROUNDS)),
                ]
                for t in STREAK_TARGETS
            ],
        ),
        "droughts": Table(
            f"Droughts at {rtp_text(edge)}",
            ["Target", "Given rounds", "All miss"],
            [
                [times_text(t), f"{span:,}", percent(odds.drought_chance(t, edge, span))]
                for t in map(Point, (LONG_SHOT // 10, LONG_SHOT, LONG_SHOT * 10))
                for span in (multiple * t // 100 for multiple in DROUGHT_SPANS)
            ],
        ),
    }


def going_broke(edge: Edge, target: Point, rounds: int, bankroll: Chips, stake: Chips) -> Figures:
    from games.crash.ruin import chances_of_ruin  # NumPy and SciPy would slow every start-up

    every = sorted({rounds * n // (RUIN_STEPS * 5) for n in range(RUIN_STEPS * 5 + 1)})
    chances = dict(zip(every, chances_of_ruin(bankroll, stake, target, edge, every), strict=True))
    texts = {
        n: _bounded_text(Fraction(chances[n])) if n >= bankroll // stake else "0.00%"
        for n in sorted({rounds * n // RUIN_STEPS for n in range(RUIN_STEPS + 1)} - {0})
    }
    title = "The chance of being broke, by rounds played"
    return {
        "ruin_chance": texts[rounds],
        "ruin": Table(title, ["Rounds", "Broke by then"], [[f"{n:,}", texts[n]] for n in texts]),
        "ruin_chart": line_chart(
            title,
            {"Broke": [(n, round(chance * 100, 4)) for n, chance in chances.items()]},
            "Rounds",
            "Percent",
        ),
    }


def reaction(edge: Edge, target: Point) -> Figures:
    landings = {ms: odds.after_delay(target, ms) for ms in (0, *DELAYS_MS)}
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
                    percent(odds.expected_return(landed, edge)),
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
                for operator in odds.OPERATORS
            ],
        )
    }
