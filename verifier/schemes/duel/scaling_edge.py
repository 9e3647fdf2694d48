"""What Duel's dice, limbo and mines pay. Their edge is 0.1%, and grows for a very large win.

Facts: github.com/ProvablyFair-org/duel-dice, duel-limbo and duel-mines.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from games.fair.fields import Values
from games.fair.messages import Message, phrase
from verifier.engine import claims
from verifier.engine.parts import dice, rules
from verifier.engine.parts.results import Places, Roll, Times
from verifier.engine.pay import TOLERANCE, Case, Pay, Undecided
from verifier.engine.report import Report

Multiplier = Callable[[list[str], Values], Fraction]

USUAL, LOWEST = Fraction("0.999"), Fraction("0.99")  # returns
_LARGE_PROFIT = 24_000  # the edge starts to grow at about 25,000
_LAST_DECIMAL = Fraction(1, 10**6)  # of a limbo result

_EVIDENCE = phrase(
    "Real bets recorded by github.com/ProvablyFair-org confirm the pay rule. Duel's settings raise "
    "the edge from 0.1% to at most 1% where a bet could win more than about 25,000."
)
_HIGHER_EDGE = Message(
    "higher_edge",
    "Duel takes an edge of up to 1% where a bet could win more than about 25,000. "
    "This is no failure unless the stake was too small for that.",
)
_NO_BET_BELOW = Message(
    "no_bet_below",
    "Every real bet that we know of was on a roll above the target. The rule for one below is "
    "assumed, so a payout that differs is no failure.",
)
_ON_SHOW = Message(
    "multiplier_on_show",
    "The multiplier is the one that Duel lists for this bet, which is not what it pays. "
    "Only the payout tells what was paid.",
)


@dataclass(frozen=True, kw_only=True)
class _Scaling(Pay):
    at_lowest: Multiplier  # by the same rule at the highest edge
    on_show: Multiplier  # as Duel's own record lists it

    def check(self, report: Report, outcomes: list[str], values: Values) -> None:
        if self._is_only_on_show(outcomes, values):
            values = values | {"multiplier": None}
            if values["payout"]:
                report.check("multiplier", True, _ON_SHOW, "")
            else:
                report.unchecked["multiplier"] = _ON_SHOW

        def doubt(_: Values) -> str:
            is_explained = self._fits_a_higher_edge(outcomes, values)
            return self.doubt(values) or (_HIGHER_EDGE if is_explained else "")

        Pay.check(replace(self, doubt=doubt), report, outcomes, values)

    def _is_only_on_show(self, outcomes: list[str], values: Values) -> bool:
        if not (written := values["multiplier"]):
            return False
        try:
            due, shown = self._due(outcomes, values), self.on_show(outcomes, values)
        except Undecided:
            return False
        rounding = max(Fraction(1, 10 ** max(2, claims.places(written))), shown * TOLERANCE)
        off = abs(Fraction(written) - shown)
        return off < rounding and off < abs(Fraction(written) - due)

    def _fits_a_higher_edge(self, outcomes: list[str], values: Values) -> bool:
        stake, due = values["stake"], self.multiplier(outcomes, values)
        if stake is not None and stake * (due - 1) < _LARGE_PROFIT:
            return False
        try:
            least = self.at_lowest(outcomes, values) * (1 - TOLERANCE)
        except Undecided:
            least = rules.LOST
        said = ((values["multiplier"], 1), (values["payout"], stake))
        paid = [Fraction(amount) / per for amount, per in said if amount and per]
        if values["status"] == "lost":
            paid.append(rules.LOST)
        return bool(due) and all(least <= each <= due * (1 + TOLERANCE) for each in paid)


def _scaling(at: Callable[[Fraction], Pay], on_show: Multiplier) -> Pay:
    rule = replace(at(USUAL), evidence=_EVIDENCE)
    return _Scaling(**vars(rule), at_lowest=at(LOWEST).multiplier, on_show=on_show)


def _with_point(target: str) -> str:
    """Duel's records give it in hundredths. From 100 up, it can be nothing else."""
    return f"{target[:-2]}.{target[-2:]}" if re.fullmatch("[1-9][0-9]{2,3}", target) else target


def of_dice(roll: Roll) -> Pay:
    def at(returns: Fraction) -> Pay:
        rule = dice.above_or_below(roll, returns, tie_loses=True)
        target, condition = rule.choices
        return replace(
            rule.within(Fraction(1, 10**6)),
            choices=(
                replace(target, parse=lambda text: target.parse(_with_point(text))),
                condition,
            ),
            doubt=lambda values: _NO_BET_BELOW if values["condition"] == "below" else "",
        )

    usual = at(USUAL)

    def for_a_win(_: list[str], values: Values) -> Fraction:
        return usual.multiplier(["100" if values["condition"] == "above" else "0"], values)

    return _scaling(at, for_a_win)


def of_limbo(result: Times) -> Pay:
    """The result carries no edge. That is in how far it must pass the target."""
    reaches = rules.target().multiplier

    def at(returns: Fraction) -> Pay:
        def multiplier(outcomes: list[str], values: Values) -> Fraction:
            needed = values["target"] / returns
            if 0 <= Fraction(outcomes[0]) - needed < _LAST_DECIMAL:  # it may be cut first
                raise rules.too_close()
            return returns * reaches(outcomes, {"target": needed})

        def odds(_: object, values: Values) -> list[Case]:
            chance = result.chance_of_reaching(values["target"] / returns, values)
            return rules.either(chance, values["target"])

        return Pay((rules.TARGET,), multiplier, returns, odds=odds).within()

    return _scaling(at, lambda _, values: values["target"])


def of_mines(places: Places) -> Pay:
    without_edge = rules.mines(Fraction(1), places).multiplier

    def so_far(mines: list[str], values: Values) -> Fraction:
        safe = [tile for tile in values["opened"] if tile not in mines]
        return without_edge(mines, values | {"opened": safe})

    return _scaling(lambda returns: rules.mines(returns, places), so_far)
