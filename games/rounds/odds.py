"""What a game's `odds.py` provides, as its `ODDS`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from games.fair import strategy
from games.fair.amounts import Edge, percent
from games.fair.fields import Field, Values
from games.fair.instant import Instant
from games.fair.rules import Bet, Rules
from games.fair.strategy import Strategy, uncapped
from games.ui.sheets import Table
from games.ui.templatetags.ui import times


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
        """The context of `<game>/odds.html`. Its `Table`s are also the JSON and the CSV."""

    @abstractmethod
    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        """The first is the default."""


class InstantOdds(Odds):
    rules: Instant
    bets: Mapping[str, Mapping[str, str]]  # a strategy's name -> its params; the first is typical

    def cost(self, edge: Edge, wins: int) -> Fraction:
        return 1 - (1 - self.rules.edge(uncapped(edge, **next(iter(self.bets.values()))))) ** wins

    def by_target(self, title: str, bets: list[Bet]) -> Table:
        rules = self.rules
        rows = [
            (
                b.params["target"],
                percent(rules.chance(b), 6 if rules.chance(b) < Fraction(1, 10_000) else 4),
                times(rules.pays(b)),
                percent(1 - rules.edge(b), 4),
                percent(rules.edge(b), 4),
            )
            for b in bets
        ]
        return Table(title, ("Target", "Chance", "Pays", "Return", "Edge"), rows)

    def strategies(self, edge: Edge) -> dict[str, Strategy]:
        return {
            name: Strategy(
                "Every round: "
                + ", ".join(f"{key} {value}" for key, value in params.items())
                + ".",
                strategy.player(self.rules, bet := uncapped(edge, **params)),
                [strategy.won(self.rules.chance(bet)), strategy.returned(1 - self.rules.edge(bet))],
            )
            for name, params in self.bets.items()
        }
