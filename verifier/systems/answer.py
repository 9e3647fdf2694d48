"""From what was asked to all that is said about it. This imports NumPy."""

import csv
import io
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from games.fair.amounts import Edge
from games.fair.budget import Spent
from games.fair.fields import Field, read_all
from games.fair.messages import Message
from games.systems.comparison import comparison
from games.systems.fields import ON_LOSS, ON_WIN, SITTING_FIELDS, read_sitting
from games.systems.price import SittingPrice, price
from games.systems.rules import CUSTOM, SYSTEMS, BetTable
from verifier.systems import bets, wording
from verifier.systems.replay import playing, telling
from verifier.systems.result_ranges import ranges

COMPARE = Field("compare", "Price the other systems too", choices=("yes", "no"), default="yes")
CHANGES = (ON_WIN.name, ON_LOSS.name)
_FIGURES = ("reach", "broke", "unfinished", "staked", "cost", "method", "error", "cost_error")


@dataclass(frozen=True)
class SystemAnswer:
    """It has a `price` or `errors`."""

    bet: bets.ChosenBet
    terms: dict[str, str]  # the sitting's fields as text, given or assumed
    errors: dict[str, str]
    price: SittingPrice | None = None
    others: dict[str, SittingPrice] | None = None  # None also where they took too long
    start: dict[str, str] = field(default_factory=dict)  # of a replay, as text
    replay: playing.SystemReplay | None = None

    @property
    def parameters(self) -> dict[str, str]:
        """Those that ask the same again."""
        every = self.bet.address | self.bet.terms | self.terms | self.start
        return {name: text for name, text in every.items() if text}

    @property
    def side_by_side(self) -> dict[str, SittingPrice]:
        """In the rule book's order, whichever was asked for, and the bold bet last."""
        assert self.price
        every = {self.price.sitting.system: self.price, **(self.others or {})}
        return {name: every[name] for name in (*SYSTEMS, *every) if name in every}

    def as_json(self) -> dict[str, Any]:
        assert self.price
        return {
            "parameters": self.parameters,
            "summary": " ".join(wording.summary(self.price)),
            "edge": float(self.price.sitting.bet.edge),
            **self.price.as_json(),
            "doubt": self.bet.doubt or None,
            "results": [asdict(each) for each in ranges(self.price)],
            "spread": [
                {"round": played, **{f"q{share}": amount for share, amount in balances.items()}}
                for played, balances in self.price.spread.items()
            ],
            "systems": [
                {"system": name, **each.as_json()} for name, each in self.side_by_side.items()
            ],
            **({"replay": telling.as_json(self.replay, self.price)} if self.replay else {}),
        }

    def as_csv(self) -> str:
        """One rectangle, as on the other odds pages: each row names its table. Asked-for first."""
        data = self.as_json()
        asked = {**data, "system": self.terms["system"].lower()}
        columns = ("system", *_FIGURES)
        tables = {
            "answer": [{name: asked.get(name) for name in columns}],
            "systems": [{name: each.get(name) for name in columns} for each in data["systems"]],
            "results": data["results"],
            "spread": data["spread"],
            "replay": data["replay"]["rounds"] if self.replay else [],
        }
        rows = [{"table": name, **row} for name, table in tables.items() for row in table]
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()


def answer_to(
    given: Mapping[str, str], edges: Mapping[str, Edge] | None = None, *, is_strict: bool = False
) -> SystemAnswer:
    """When it `is_strict`, a parameter that would go unused is an error. A form sends such ones."""
    bet = bets.choose(given, edges or {})
    terms = bets.typed(SITTING_FIELDS, given)
    if terms["system"].lower() != CUSTOM:
        terms = {name: text for name, text in terms.items() if name not in CHANGES}
    # With no bet, any other lets the sitting's own faults be named in the same answer.
    sitting, errors = read_sitting(terms, bet.table or BetTable.of({}))
    options, option_errors = read_all([COMPARE], given)
    start, start_errors = playing.start_in(bet, given)
    errors = bet.errors | errors | option_errors | start_errors
    if is_strict and not errors:
        taken = {"operator", "game", *options, *bet.terms, *terms, *start}
        errors = {name: _not_taken(name) for name in given if name not in taken}
    replay = None
    if sitting and start and not errors:
        replay, errors = playing.replay(bet, sitting, start)
    if errors or not sitting:
        return SystemAnswer(bet, terms, errors, start=start)
    priced = price(sitting)
    others: dict[str, SittingPrice] | None = {}
    if options["compare"] == "yes":
        try:
            others = comparison(sitting)
        except Spent:  # what was asked for is still worth giving
            others = None
    return SystemAnswer(bet, terms, {}, priced, others, start, replay)


def _not_taken(name: str) -> str:
    return Message("not_taken", "This bet and system do not take `{name}`.", name=name)
