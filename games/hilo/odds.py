"""What each Hi-Lo button, strategy and run costs."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import Any

from games.fair import strategy
from games.fair.amounts import ONE, Edge, percent, rounded
from games.fair.deck import RANK_OF, RANKS
from games.fair.fields import Values, whole
from games.fair.messages import phrase
from games.fair.rules import State
from games.fair.run import Price
from games.fair.strategy import Strategy, uncapped
from games.hilo.rules import PRICINGS, RULES, classic_step, winning_ranks
from games.rounds.odds import Odds
from games.ui.charts import bar_chart, line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import one_in, times

CALLS = range(1, 13)
NEAR_EVEN, SAFEST = 7, 12
DEEPEST = 60
EXAMPLE_RUNS = ((SAFEST, 2), (SAFEST, 10), (SAFEST, DEEPEST), (NEAR_EVEN, 10), (1, 3))
SIDES: dict[str, Callable[[Price], Fraction]] = {
    "cheaper": lambda call: call.edge,
    "less likely": lambda call: call.chance,
    "likelier": lambda call: -call.chance,
}


def price(edge: Edge, k: int, calls: int = 1, pricing: str = "classic") -> Price:
    return RULES.price(uncapped(edge, pricing=pricing), (k,) * calls)


def buttons(edge: Edge) -> list[dict[str, Price]]:
    """Both first calls on each rank, from the ace up."""
    return [
        {call: price(edge, len(ranks)) for call, ranks in winning_ranks(rank).items()}
        for rank in range(1, 14)
    ]


def _calls_on_side(edge: Edge, side: str) -> list[tuple[str, Price]]:
    return [min(calls.items(), key=lambda call: SIDES[side](call[1])) for calls in buttons(edge)]


def _floor_takes(k: int) -> Fraction:
    return 1 - Fraction(k, 13) * classic_step(k) / ONE


def _calls_sheet(edge: Edge) -> Sheet:
    rows = [
        (
            k,
            percent(p.chance),
            times(p.multiplier),
            percent(p.edge, 4),
            rounded(1 / p.chance, 4),
            times(classic_step(k)),
            percent(_floor_takes(k), 4),
        )
        for k in CALLS
        for p in [price(edge, k)]
    ]
    columns = {
        "ranks_that_win": phrase("Ranks that win"),
        "chance_percent": phrase("Chance"),
        "pays": phrase("Pays"),
        "edge_percent": phrase("Edge"),
        "fair_price": phrase("Fair price"),
        "step": phrase("Step"),
        "the_floor_takes_percent": phrase("The floor takes"),
    }
    return Sheet(phrase("The twelve calls: one classic call, then cash out"), columns, rows)


def _cards_sheet(edge: Edge) -> Sheet:
    rows = []
    for rank, calls in zip(RANKS, buttons(edge), strict=True):
        (upper, up), (lower, down) = calls.items()
        cheaper = (
            phrase("either") if up.edge == down.edge else upper if up.edge < down.edge else lower
        )
        rows.append(
            (
                rank,
                cheaper,
                *(text for p in (up, down) for text in (times(p.multiplier), percent(p.edge, 4))),
            )
        )
    columns = {
        "card": phrase("Card"),
        "cheaper": phrase("Cheaper"),
        "higher_pays": phrase("Higher pays"),
        "higher_edge_percent": phrase("Higher edge"),
        "lower_pays": phrase("Lower pays"),
        "lower_edge_percent": phrase("Lower edge"),
    }
    return Sheet(
        phrase(
            "Both buttons on each card (“same” stands in for lower on an ace, and for higher on a king)"
        ),
        columns,
        rows,
    )


def _run_row(edge: Edge, k: int, calls: int) -> tuple[object, ...]:
    classic, flat = (price(edge, k, calls, pricing) for pricing in PRICINGS)
    costs = (text for p in (classic, flat) for text in (times(p.multiplier), percent(p.edge)))
    return (calls, k, percent(classic.chance), one_in(classic.chance), *costs)


def _runs_sheet(title: str, edge: Edge, runs: Iterable[tuple[int, int]]) -> Sheet:
    columns = {
        "calls": phrase("Calls"),
        "ranks_that_win": phrase("Ranks that win"),
        "chance_percent": phrase("Chance"),
        "odds": phrase("Odds"),
        "classic_pays": phrase("Classic pays"),
        "classic_edge_percent": phrase("Classic edge"),
        "flat_pays": phrase("Flat pays"),
        "flat_edge_percent": phrase("Flat edge"),
    }
    return Sheet(title, columns, [_run_row(edge, k, calls) for k, calls in runs])


def _choose(choices: list[tuple[str, Price]], state: State) -> str:
    return choices[RANK_OF[state.outcomes[-1]] - 1][0]


class HiLoOdds(Odds):
    typical = phrase("classic, {ranks} ranks win", ranks=NEAR_EVEN)
    fields = (
        whole("call", phrase("Ranks that win"), 1, SAFEST, default=str(SAFEST)),
        whole("against", phrase("Compare with"), 1, SAFEST, default=str(NEAR_EVEN)),
        whole("depth", phrase("Calls deep"), 1, DEEPEST, default=str(DEEPEST)),
    )

    def cost(self, edge: Edge, wins: int) -> Fraction:
        return price(edge, NEAR_EVEN, wins).edge

    def sheet(self, values: Values) -> dict[str, Any]:
        edge, depths = values["edge"], range(1, values["depth"] + 1)
        means = {side: mean(call.edge for _, call in _calls_on_side(edge, side)) for side in SIDES}
        means["random"] = mean(call.edge for calls in buttons(edge) for call in calls.values())
        cheapest = min((price(edge, k) for k in CALLS), key=SIDES["cheaper"])
        most_floored = max(CALLS, key=_floor_takes)
        lines = {
            phrase("{ranks} win, {pricing}", ranks=k, pricing=pricing): [
                (n, 100 * price(edge, k, n, pricing).edge) for n in depths
            ]
            for pricing in PRICINGS
            for k in (values["call"], values["against"])
        }
        ladders = {
            name: _runs_sheet(
                phrase("Calls that {ranks} ranks win", ranks=k), edge, ((k, n) for n in depths)
            )
            for name, k in (("ladder", values["call"]), ("second_ladder", values["against"]))
        }
        return {
            "calls": _calls_sheet(edge),
            "calls_chart": bar_chart(
                phrase("The edge of one call"),
                CALLS,
                {phrase("Edge"): [100 * price(edge, k).edge for k in CALLS]},
                phrase("ranks that win"),
                phrase("edge, %"),
            ),
            "cards": _cards_sheet(edge),
            "strategies": Sheet(
                phrase("One call on a random card"),
                {"side_chosen": phrase("Side chosen"), "mean_edge_percent": phrase("Mean edge")},
                [
                    (side, percent(means[side], 4))
                    for side in ("cheaper", "less likely", "random", "likelier")
                ],
            ),
            "runs": _runs_sheet(phrase("Some runs"), edge, EXAMPLE_RUNS),
            **ladders,
            "ladder_chart": line_chart(
                phrase("The edge of a run, by its length"),
                lines,
                phrase("calls"),
                phrase("edge, %"),
            ),
            "both_cover": sum(call.chance for call in buttons(edge)[NEAR_EVEN - 1].values()),
            "most_floored": {"k": most_floored, "takes": _floor_takes(most_floored)},
            "safest": price(edge, SAFEST),
            "safest_step": classic_step(SAFEST),
            "deepest": price(edge, SAFEST, DEEPEST),
            "cheapest": cheapest,
            "cheaper_mean": means["cheaper"],
        }

    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        return {
            side: Strategy(
                phrase("Make one classic call on the {side} side, and cash out.", side=side),
                strategy.player(
                    RULES,
                    uncapped(edge, pricing="classic"),
                    partial(_choose, choices := _calls_on_side(edge, side)),
                ),
                [
                    strategy.won(mean(call.chance for _, call in choices)),
                    strategy.returned(mean(call.returns for _, call in choices)),
                ],
            )
            for side in SIDES
        }


ODDS = HiLoOdds(RULES)
