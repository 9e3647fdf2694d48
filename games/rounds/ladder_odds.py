"""The odds page that every ladder game shares."""

from fractions import Fraction
from functools import partial
from typing import Any

from games.fair import strategy
from games.fair.amounts import WHOLE, Edge, percent
from games.fair.fields import Values
from games.fair.ladder import Ladder
from games.fair.messages import Message, phrase
from games.fair.rules import State
from games.fair.strategy import Rate, Strategy, uncapped
from games.rounds.odds import Odds
from games.ui.charts import bar_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import one_in, times

RUNGS = 20


def _reached(wins: int, state: State) -> tuple[int, int]:
    return len(state.wins) >= wins, 1


class LadderOdds(Odds):
    rules: Ladder
    typical = phrase("any call")

    def cost(self, edge: Edge, wins: int) -> Fraction:
        return self.rules.price(uncapped(edge), (1,) * wins).edge

    def _draws_per_decision(self) -> Fraction:
        return Fraction(self.rules.sides, self.rules.sides - self.rules.ties)

    def sheet(self, values: Values) -> dict[str, Any]:
        edge, rules = values["edge"], self.rules
        rungs = rules.rungs(uncapped(edge), RUNGS)
        rows = [
            (
                len(rung.wins),
                times(rung.multiplier),
                percent(rung.edge),
                percent(rung.returns),
                percent(rung.chance, 4),
                one_in(rung.chance),
            )
            for rung in rungs
        ]
        columns = {
            "wins": phrase("Wins"),
            "pays": phrase("Pays"),
            "edge_percent": phrase("Edge"),
            "return_percent": phrase("Return"),
            "chance_percent": phrase("Chance"),
            "odds": phrase("Odds"),
        }
        edges = {phrase("Edge"): [rung.edge * 100 for rung in rungs]}
        return {
            "ladder": Sheet(phrase("The ladder"), columns, rows),
            "chart": bar_chart(
                phrase("The edge grows with every rung"),
                range(1, len(rungs) + 1),
                edges,
                phrase("wins"),
                phrase("edge, %"),
            ),
            "base": rules.base(edge),
            "per_win": Fraction(edge, WHOLE) * self._draws_per_decision(),
            "draws": self._draws_per_decision(),
            "each_face": Fraction(1, rules.sides),
            "two_ties": Fraction(rules.ties, rules.sides) ** 2,
            "first": rungs[0],
            "fifth": rungs[4],
            "last": rungs[-1],
        }

    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        return {
            name: self._climb(edge, wins) for name, wins in (("three", 3), ("one", 1), ("five", 5))
        }

    def _climb(self, edge: Edge, wins: int) -> Strategy:
        bet, face = uncapped(edge), self.rules.faces[0]
        rungs = self.rules.rungs(bet, wins)
        rates = [
            Rate(
                Message(
                    "reach",
                    "Rounds that reach {count} win",
                    "Rounds that reach {count} wins",
                    count=n,
                ),
                rung.chance,
                partial(_reached, n),
            )
            for n, rung in enumerate(rungs, 1)
        ]
        if self.rules.ties:
            rates.append(
                Rate(
                    phrase("Throws for each decision"),
                    self._draws_per_decision(),
                    lambda state: (len(state.outcomes), len(state.wins) + (state.status == "lost")),
                    is_share=False,
                )
            )
        return Strategy(
            Message(
                "climb",
                "Always choose {face}, and cash out at {count} win.",
                "Always choose {face}, and cash out at {count} wins.",
                face=face,
                count=wins,
            ),
            strategy.player(self.rules, bet, lambda _: face, wins),
            [*rates, strategy.returned(rungs[-1].returns)],
        )
