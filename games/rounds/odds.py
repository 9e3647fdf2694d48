"""What a game's `odds.py` provides, as its `ODDS`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from games.fair import parsing, strategy
from games.fair.amounts import Edge, Figure, hundredths_text, percent
from games.fair.fields import Field, Values
from games.fair.instant import Instant
from games.fair.messages import joined, phrase
from games.fair.rules import Bet, Rules
from games.fair.strategy import Strategy, uncapped
from games.ui.charts import line_chart
from games.ui.sheets import Sheet
from games.ui.templatetags.ui import times


def edge_field(default: Edge | None = None) -> Field:
    text = "" if default is None else hundredths_text(default)
    return Field("edge", phrase("House edge, %"), parsing.edge, default=text, numeric=True)


class Odds(ABC):
    fields: tuple[Field, ...] = ()  # the page's inputs, beside the edge
    typical: str  # the near-even bet by which games are compared

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def cost(self, edge: Edge, wins: int) -> Fraction:
        """The edge of going for that many typical wins in a row, with everything riding."""

    @abstractmethod
    def sheet(self, values: Values) -> dict[str, Any]:
        """The context of `<game>/odds.html`. Its `Sheet`s are also the JSON and the CSV."""

    @abstractmethod
    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        """The first is the default."""


class InstantOdds(Odds):
    rules: Instant
    bets: Mapping[str, Mapping[str, str]]  # a strategy's name -> its params; the first is typical

    def cost(self, edge: Edge, wins: int) -> Fraction:
        return 1 - (1 - self.rules.edge(uncapped(edge, **next(iter(self.bets.values()))))) ** wins

    def by_target(
        self, title: str, x_label: str, bets: list[Bet], *, log_x: bool = False
    ) -> dict[str, Any]:
        """The table of these bets, and its chart."""
        rules = self.rules
        rows = [
            (
                Figure(bet.params["target"]),
                percent(rules.chance(bet), 6 if rules.chance(bet) < Fraction(1, 10_000) else 4),
                times(rules.pays(bet)),
                percent(1 - rules.edge(bet), 4),
                percent(rules.edge(bet), 4),
            )
            for bet in bets
        ]
        columns = {
            "target": phrase("Target"),
            "chance_percent": phrase("Chance"),
            "pays": phrase("Pays"),
            "return_percent": phrase("Return"),
            "edge_percent": phrase("Edge"),
        }
        at = {float(bet.params["target"]): bet for bet in bets}
        series = {
            phrase("Return"): [(x, 100 - 100 * rules.edge(bet)) for x, bet in at.items()],
            phrase("Chance"): [(x, 100 * rules.chance(bet)) for x, bet in at.items()],
        }
        heading = phrase("The chance changes; the return does not")
        chart = line_chart(heading, series, x_label, "%", log_x=log_x)
        return {"targets": Sheet(title, columns, rows), "chart": chart}

    def _described(self, params: Mapping[str, str]) -> str:
        labels = {field.name: field.label for field in self.rules.params}
        parts = (joined(labels[name], Figure(value), by=": ") for name, value in params.items())
        return joined(*parts, by="; ")

    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        return {
            name: Strategy(
                phrase("Every round has the same bet. {bet}.", bet=self._described(params)),
                strategy.player(self.rules, bet := uncapped(edge, **params)),
                [strategy.won(self.rules.chance(bet)), strategy.returned(1 - self.rules.edge(bet))],
            )
            for name, params in self.bets.items()
        }
