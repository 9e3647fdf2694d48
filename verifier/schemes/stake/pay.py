"""The pay rules that real bets confirm: github.com/nikossoftwaredev/stake-stats."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import factorial, perm, prod

from games.fair.amounts import fixed
from games.fair.fields import Field, Values
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal
from verifier.engine import claims, inputs, pay
from verifier.engine.parts import rules
from verifier.engine.parts.results import Places, Result
from verifier.engine.parts.rules import LOST
from verifier.engine.pay import Case, Pay, Undecided
from verifier.engine.pay_tables import PayTables
from verifier.engine.report import Report
from verifier.engine.shapes import FLOAT_NOISE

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
class Confirmed(Pay):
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
                due=fixed(round(true * 10**8), 8),
                claimed=written,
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
    return Confirmed(**vars(rule), so_far=so_far, table=table)


def _hundredths(number: Fraction) -> Fraction:
    """Without the noise of a number that has been a float."""
    return Fraction(round(100 * number), 100)


def _roll_target(text: str) -> Fraction:
    target = pay.exact(text)
    if abs(target - _hundredths(target)) > 100 * FLOAT_NOISE or not 0 < _hundredths(target) < 100:
        raise Refusal.of(
            "target_out_of_range", "A target is from 0.01 to 99.99, with two decimals."
        )
    return _hundredths(target)


def _winning_rolls(values: Values) -> int:
    """Of 10,001, though they are priced as of 10,000."""
    target = int(100 * values["target"])
    return 10_000 - target if values["condition"] == "above" else target


def _dice(outcomes: list[str], values: Values) -> Fraction:
    roll, target = _hundredths(Fraction(outcomes[0])), values["target"]
    if roll > 100:
        raise Undecided.of("not_a_roll", "A roll is at most 100.00.")
    if roll == target:  # no real bet shows how this is settled
        raise rules.too_close()
    is_won = (roll > target) == (values["condition"] == "above")
    return Fraction(9_900, _winning_rolls(values)) if is_won else LOST


def _dice_odds(result: Result, values: Values) -> list[Case]:
    rolls = _winning_rolls(values)
    return rules.either(Fraction(rolls, 10_001), Fraction(9_900, rolls))


DICE = Pay(
    (
        Field("target", phrase("Target"), _roll_target, numeric=True, example="50.50"),
        Field("condition", phrase("Roll above or below"), choices=("above", "below")),
    ),
    _dice,
    RETURN,
    odds=_dice_odds,
)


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
    (1, 1, 1, 1, 1): (phrase("no two alike"), LOST),
    (2, 1, 1, 1): (phrase("a pair"), Fraction(1, 10)),
    (2, 2, 1): (phrase("two pairs"), Fraction(2)),
    (3, 1, 1): (phrase("three alike"), Fraction(3)),
    (3, 2): (phrase("a full house"), Fraction(4)),
    (4, 1): (phrase("four alike"), Fraction(5)),
    (5,): (phrase("five alike"), Fraction(50)),
}


def _diamonds(outcomes: list[str], values: Values) -> Fraction:
    return _ALIKE[tuple(count for _, count in Counter(outcomes).most_common())][1]


def _diamonds_odds(result: Result, values: Values) -> Iterator[Case]:
    for counts, (label, pays) in _ALIKE.items():
        groupings = factorial(5) // prod(map(factorial, (*counts, *Counter(counts).values())))
        yield Case(label, Fraction(groupings * perm(7, len(counts)), 7**5), pays)


DIAMONDS = Pay((), _diamonds, odds=_diamonds_odds)
