"""The pay rules that real bets confirm: github.com/nikossoftwaredev/stake-stats."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import factorial, perm, prod

from games.fair.amounts import Figure, fixed
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from verifier.engine import claims, inputs
from verifier.engine.parts import dice, rules
from verifier.engine.parts.readers import pick
from verifier.engine.parts.results import Places, Result, Roll
from verifier.engine.parts.rules import LOST
from verifier.engine.pay import Case, Pay
from verifier.engine.pay_tables import PayTables
from verifier.engine.report import Report

RETURN = Fraction(99, 100)
TABLES = PayTables(__file__)


def multipliers_in(text: str) -> list[str]:
    """A comma is a decimal one where there is no point, and something else parts the numbers.

    >>> multipliers_in("1.5,1,0.4"), multipliers_in("1,50, 1, 0,40"), multipliers_in("2,1,3")
    (['1.5', '1', '0.4'], ['1,50', '1', '0,40'], ['2', '1', '3'])
    """
    listed, spaced = inputs.words(text), re.findall(r"[^\s,;]+(?:,[^\s,;]+)*", text)
    has_commas = all(re.fullmatch(r"[xX×]?[0-9]+(,[0-9]+)?[xX×]?", each) for each in spaced)
    return spaced if has_commas and len(spaced) > 1 else listed


RUNNING = Field(
    "running",
    phrase("Multipliers along the way"),
    lambda text: [claims.as_written(each) for each in multipliers_in(text)],
    phrase("The one shown after each move, with all its decimals."),
    advanced=True,
)

_REAL_BETS = phrase("Real bets confirm the pay rule.")
_COMMON_CELLS = phrase(
    "Real bets confirm the table's common pays. The rare ones were read from the game, or from public copies of it."
)

SoFar = Callable[[list[str], Values], Iterable[Fraction]]


@dataclass(frozen=True)
class ConfirmedPay(Pay):
    so_far: SoFar | None = None  # the multiplier after each move
    table: str = ""  # its name, with the inputs that choose it in braces

    def check(self, report: Report, outcomes: list[str], values: Values) -> None:
        super().check(report, outcomes, values)
        if self.table and False in (report.result_of("multiplier"), report.result_of("payout")):
            report.notes.append(
                Message(
                    "pay_table",
                    "That is by the pay table “{table}” as it was recorded. Stake can change a table.",
                    table=self.table.format_map(values),
                )
            )
        if self.so_far and values["running"]:
            due = [] if report.multiplier is None else list(self.so_far(outcomes, values))
            self._check_running(report, values["running"], due)

    def _check_running(self, report: Report, listed: list[str], due: list[Fraction]) -> None:
        if len(listed) != len(due):
            report.unchecked["running"] = Message(
                "running_misfit", "Give the moves of a finished bet, and one multiplier for each."
            )
            return
        for move, (written, true) in enumerate(zip(listed, due, strict=True), 1):
            if (off := abs(Fraction(written) - true)) <= true * self.tolerance:
                continue
            why = Message(
                "wrong_running",
                "After move {move} the rules give ×{due}, but ×{claimed} is recorded.",
                move=move,
                due=Figure(fixed(round(true * 10**8), 8)),
                claimed=Figure(written),
            )
            if true and off < Fraction(1, 10 ** claims.places(written)):  # it may be rounded
                report.unchecked["running"] = why
            else:
                report.unchecked.pop("running", None)
                report.check("running", False, "", why)
                return
        if "running" not in report.unchecked:
            right = Message("running", "The multiplier after each move is as recorded.")
            report.check("running", True, right, "")


def confirmed(rule: Pay, so_far: SoFar | None = None, table: str = "") -> Pay:
    rule = replace(rule, evidence=_COMMON_CELLS if table else _REAL_BETS)
    return ConfirmedPay(**vars(rule), so_far=so_far, table=table)


# It is priced as of 10,000 rolls, and no real bet shows how a roll on the target is settled.
DICE = dice.above_or_below(Roll(pick, 10_001, places=2), RETURN, priced_of=10_000)


def mines(places: Places) -> Pay:
    rule = rules.mines(RETURN, places)
    (tiles,) = rule.choices

    def in_turn(text: str) -> list[str]:
        return list(
            dict.fromkeys(tile for each in inputs.words(text) for tile in tiles.parse(each))
        )

    def so_far(drawn: list[str], values: Values) -> Iterator[Fraction]:
        for count in range(1, len(values["opened"]) + 1):
            yield rule.multiplier(drawn, values | {"opened": values["opened"][:count]})

    return confirmed(replace(rule, choices=(replace(tiles, parse=in_turn),)), so_far)


def by_place(game: str, size: str, *risks: str) -> Pay:
    rule = rules.by_place(TABLES, game, "risk", size, choices=(rules.risk(*risks),))
    return confirmed(rule, table=f"{game} {{risk}} {{{size}}}")


# By how many gems there are of each colour, most first.
_ALIKE = {
    (1, 1, 1, 1, 1): LOST,
    (2, 1, 1, 1): Fraction(1, 10),
    (2, 2, 1): Fraction(2),
    (3, 1, 1): Fraction(3),
    (3, 2): Fraction(4),
    (4, 1): Fraction(5),
    (5,): Fraction(50),
}


def _diamonds(outcomes: list[str], values: Values) -> Fraction:
    return _ALIKE[tuple(count for _, count in Counter(outcomes).most_common())]


def _diamonds_odds(result: Result, values: Values) -> Iterator[Case]:
    for counts, pays in _ALIKE.items():
        groupings = factorial(5) // prod(map(factorial, (*counts, *Counter(counts).values())))
        yield Case(Fraction(groupings * perm(7, len(counts)), 7**5), pays)


DIAMONDS = Pay((), _diamonds, odds=_diamonds_odds)
