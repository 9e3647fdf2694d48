"""What another operator's bet should have paid, held against what it is said to have paid."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from games.fair import parsing
from games.fair.amounts import Figure, fixed
from games.fair.fields import Field, Values
from games.fair.messages import Message, joined, lowered, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims
from verifier.engine.report import Report

PLACES = 10  # of the amounts that an audit adds up: a coin has 8, and 1% of it two more
TOLERANCE = Fraction(1, 10**6)  # relative: operators keep multipliers as 32-bit floats
_HARMLESS = Fraction(1, 10**4)  # relative: rounding by less than this can hide no edge
_COIN_PLACES = 8
_CLAIMS = ("status", "multiplier", "payout")
_ABOUT = {"payout": claims.about_payout, "multiplier": claims.about_multiplier}
_STATUSES = {"win": "won", "loss": "lost", "lose": "lost"}


def _status(text: str) -> str:
    word = _STATUSES.get(text.lower(), text.lower())
    if word not in ("won", "lost", "open", "void"):
        raise Refusal.of(
            "not_a_status", "{text} is not won, lost, open or void.", text=quoted(text)
        )
    return word


def exact(text: str) -> Fraction:
    whole, part = parsing.digits(parsing.without_times(text))
    return Fraction(int(whole + part), 10 ** len(part))


def exact_or_none(text: str | None) -> Fraction | None:
    with suppress(Refusal):
        return exact(text or "")
    return None


STAKE = Field("stake", phrase("Stake"), exact, numeric=True)
MULTIPLIER = Field(
    "multiplier", phrase("Multiplier you were paid"), claims.as_written, numeric=True, advanced=True
)
PAYOUT = Field("payout", phrase("Payout you received"), claims.as_written, numeric=True)
STATUS = Field("status", phrase("Won or lost"), _status, advanced=True, shown_as="terms")
FIELDS = (STAKE, PAYOUT, MULTIPLIER, STATUS)


class Undecided(Refusal):
    """The pay rule cannot say what this bet was due."""


class Case(NamedTuple):
    """One way that a bet can end."""

    chance: Fraction
    multiplier: Fraction


class Call(NamedTuple):
    """One choice made before its draw, for statistics alone."""

    chance: float
    won: bool


@dataclass(frozen=True)
class Pay:
    """A game's pay rule. A multiplier includes the stake, so a loss is 0."""

    choices: tuple[Field, ...]  # what the player chose
    multiplier: Callable[[list[str], Values], Fraction]  # from the outcomes and the choices
    returns: Fraction | None = None  # as the operator declares it, where no choice changes that
    doubt: Callable[[Values], str] = lambda _: ""  # why the rule may be wrong for this bet
    # From the game's result and the choices. Without it, each result that can be listed is priced.
    odds: Callable[[Any, Values], Iterable[Case] | None] | None = None
    tolerance: Fraction = TOLERANCE
    leeway: Callable[[Values], Fraction] = lambda _: Fraction()  # absolute, in the multiplier
    evidence: str = ""  # for the rule, where it is not that for the draws
    optional: tuple[str, ...] = ()  # the choices that a bet may do without
    # From the outcomes and the choices, where a player goes on step by step.
    calls: Callable[[list[str], Values], Iterable[Call]] = lambda *_: ()
    is_assumed: bool = False  # it has a doubt for every bet

    def assumed(self, why: str, evidence: str = "") -> "Pay":
        """For a rule that no real bet confirms. It can confirm a payout, and never fails one."""
        return replace(self, doubt=lambda _: why, evidence=evidence or why, is_assumed=True)

    def within(self, leeway: Fraction | int = Fraction(1, 10**8)) -> "Pay":
        """For an operator that computes in doubles, and pays to within this of the multiplier."""
        return replace(self, tolerance=Fraction(1, 10**13), leeway=lambda _: Fraction(leeway))

    def check(self, report: Report, outcomes: list[str], values: Values) -> None:
        stake = values["stake"]
        if self.returns and stake is not None:
            staked, per = stake.as_integer_ratio()
            back, of = self.returns.as_integer_ratio()
            report.expected = _rounded(staked * (back - of) * 10**PLACES, per * of)
        try:
            due = self._due(outcomes, values)
        except Undecided as why:
            report.unchecked |= {name: why.message for name in _CLAIMS if values[name]}
            return
        report.multiplier, before = _text(due, _COIN_PLACES), len(report.checks)
        _check_status(report, values["status"], due)
        if values["multiplier"]:
            self._compare(report, "multiplier", values, due, 1)
        if stake is not None or not due:
            owed = due and due * stake
            report.payout = _text(owed, 2 * _COIN_PLACES)
            if values["payout"]:
                self._compare(report, "payout", values, owed, stake)
        elif values["payout"]:
            report.unchecked["payout"] = depends_on(STAKE)
        failed = [check for check in report.checks[before:] if not check.ok]
        if failed and (doubt := self.doubt(values)):  # a rule with no evidence never fails a bet
            report.checks = [check for check in report.checks if check not in failed]
            report.unchecked |= {check.name: joined(check.detail, doubt) for check in failed}

    def _compare(
        self, report: Report, name: str, values: Values, due: Fraction, stake: Fraction | int
    ) -> None:
        written = values[name]
        claimed, unit = Decimal(written).as_integer_ratio()
        owed, per = due.as_integer_ratio()
        off, (slack, of) = abs(claimed * per - owed * unit), self.tolerance.as_integer_ratio()
        if off * of <= owed * unit * slack or (
            due and Fraction(off, unit * per) <= due * self.tolerance + self.leeway(values) * stake
        ):
            report.compare(name, written, written, _ABOUT[name])
        else:
            _compare_loosely(report, name, written, due)

    def may_pay(self, outcomes: list[str], values: Values, multiplier: Fraction) -> bool:
        """Whether it does under the choices given, and any way of making those left open."""
        options = ([values[f.name]] if values[f.name] else f.choices for f in self.choices)
        for chosen in product(*options):
            with suppress(Undecided):
                made = {f.name: each for f, each in zip(self.choices, chosen, strict=True)}
                if self.multiplier(outcomes, values | made) == multiplier:
                    return True
        return False

    def _due(self, outcomes: list[str], values: Values) -> Fraction:
        needed = (choice for choice in self.choices if choice.name not in self.optional)
        if lacking := [choice for choice in needed if values[choice.name] in (None, [])]:
            raise Undecided(depends_on(*lacking))
        return self.multiplier(outcomes, values)


def depends_on(*fields: Field) -> Message:
    labels = joined(*(lowered(field.label) for field in fields), by=", ")
    return Message(
        "choice_needed", "The pay depends on what is not given: {labels}.", labels=labels
    )


def _rounded(numerator: int, denominator: int) -> int:
    """As `round` does it, without the cost of a fraction.

    >>> [_rounded(n, 2) for n in (-3, -1, 1, 3, 4)], _rounded(2, 3)
    ([-2, 0, 0, 2, 2], 1)
    """
    whole, rest = divmod(numerator, denominator)
    return whole + (2 * rest + whole % 2 > denominator)


def _text(amount: Fraction, places: int) -> str:
    numerator, denominator = amount.as_integer_ratio()
    return Figure(fixed(_rounded(numerator * 10**places, denominator), places))


def _check_status(report: Report, status: str | None, due: Fraction) -> None:
    if status in ("won", "lost") and not 0 < due <= 1:
        true = "won" if due else "lost"
        report.compare("status", true, status, claims.about_status)
    elif status:
        report.unchecked["status"] = Message(
            "status_unclear", "Only a plain win or a plain loss can be held against a status."
        )


def _compare_loosely(report: Report, name: str, written: str, due: Fraction) -> None:
    """A claim that is off by more than the rule allows may have lost decimals on the way."""
    about, off = _ABOUT[name], abs(Fraction(written) - due)
    places = claims.places(written)
    is_rounded = bool(due) and off < Fraction(1, 10**places)
    ok = is_rounded and (places >= _COIN_PLACES or off <= due * _HARMLESS)
    if is_rounded and not ok:
        report.unchecked[name] = Message(
            "too_few_decimals",
            "{written} may be {due} with its last decimals hidden. Give all of them to have it checked.",
            written=Figure(written),
            due=_text(due, _COIN_PLACES),
        )
    else:
        report.compare(
            name, written if ok else _text(due, max(places, _COIN_PLACES)), written, about
        )
