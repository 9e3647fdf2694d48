"""Another operator's seed-pair game: what was drawn, held against the claim, and then what it pays."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from games.fair.amounts import fixed
from games.fair.fields import Values
from games.fair.messages import Message, phrase
from verifier.engine import claims, shapes
from verifier.engine.evidence import CLAIMS
from verifier.engine.pairs import PairScheme
from verifier.engine.pay import Case, Pay
from verifier.engine.report import Hint, Picture, Report, Step
from verifier.engine.scheme import Scheme

_FINE = 14  # decimals of a number that is not cut
_ANY_SEED = {"server_seed": "0" * 64}  # to learn how many outcomes a whole result has
_MAYBE_A_MULTIPLIER = Message(
    "maybe_multiplier",
    "The result given may be the multiplier and not the place. Write it with × if it is, and give the risk.",
)


@dataclass
class Drawn:
    outcomes: list[str]
    uncut: Fraction | None = None  # a number before it is cut
    in_full: list[str] | None = None  # draw by draw, as some records give it
    picture: Callable[[], Picture] | None = None


class DrawnGame(PairScheme):
    shape: shapes.Shape
    pay: Pay | None
    open_ended: bool  # the player decides how long a round is
    finding_codes = {"outcomes": "outcome", "multiplier": "payout", "running": "payout"}

    @abstractmethod
    def draw(self, values: Values) -> Drawn: ...

    @abstractmethod
    def steps(self, values: Values) -> list[Step]: ...

    @abstractmethod
    def size(self, values: Values) -> int:
        """The number of rows or segments, for a shape that needs it."""

    def may_end_after(self, outcomes: int, values: Values) -> bool:
        """Whether a player may have seen only so many of them."""
        return self.open_ended

    def other_results(self, values: Values) -> Mapping[str, list[str]]:
        """Why -> the outcomes that honest code may show instead."""
        return {}

    def lookalike_results(self, values: Values) -> Mapping[str, str]:
        """How -> the result of another formula, which is a hint and no pass."""
        return {}

    def cases(self, values: Values) -> Iterable[Case] | None:
        """Each way that a bet can end, with its exact chance. None where that is not solved."""
        return None

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The names of the inputs that a bet's odds may depend on."""
        others = ("server_seed", "commitment", "client_seed", "nonce", "stake", *CLAIMS)
        return tuple(field.name for field in self.fields if field.name not in others)

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        return self.draw(values | {"nonce": nonce}).outcomes

    def derive(self, values: Values, report: Report) -> None:
        drawn, claimed = self.draw(values), values["claimed"]
        report.outcomes = actual = settled = drawn.outcomes
        report.working.append(lambda report: self._show(report, values, drawn))
        if drawn.uncut is not None:
            settled = [fixed(int(drawn.uncut * 10**_FINE), _FINE, least=_FINE)]
        if claimed and claimed != actual and self._is_multiplier(report, values):
            return
        if claimed and self.may_end_after(len(claimed), values):
            actual = actual[: len(claimed)]
        if claimed and claimed != actual:
            if drawn.in_full and self.shape.plain(claimed) != claimed:
                actual = drawn.in_full
            elif note := self.shape.same_as(claimed, actual, drawn.uncut):
                report.notes.append(note)
                actual = claimed
            elif note := self._other_result(values, claimed, actual):
                report.notes.append(note)
                actual = settled = claimed
        claims.check_claim(report, claimed, actual)
        if self.pay:
            self.pay.check(report, settled, values)

    def _other_result(self, values: Values, claimed: list[str], actual: list[str]) -> str:
        for why, outcomes in self.other_results(values).items():
            if outcomes[: len(actual)] == claimed:
                return variant(why, claimed, actual)
        return ""

    def _is_multiplier(self, report: Report, values: Values) -> bool:
        """Deal with a claimed place that is, or may well be, the multiplier of the true one."""
        claimed, trial = values["claimed"][0], Report()
        is_marked = claimed.startswith(shapes.TIMES)
        may_be = claimed.isdigit() and not (values["multiplier"] or values["payout"])
        if not (isinstance(self.shape, shapes.Place) and (is_marked or (may_be and self.pay))):
            return False
        if self.pay and is_marked:
            as_pay = {"multiplier": claims.as_written(claimed), "payout": None, "status": None}
            self.pay.check(trial, report.outcomes, values | as_pay)
            report.checks += [replace(check, name="outcomes") for check in trial.checks]
        elif self.pay and not self.pay.may_pay(report.outcomes, values, Fraction(claimed)):
            return False
        if not trial.checks:
            report.unchecked["claimed"] = trial.unchecked.get("multiplier", _MAYBE_A_MULTIPLIER)
        if self.pay:
            self.pay.check(report, report.outcomes, values)
        return True

    def take_as_told(self, values: Values, report: Report) -> None:
        if not (self.pay and values["claimed"]) or values["claimed"][0].startswith(shapes.TIMES):
            return
        told = self.shape.plain(values["claimed"])
        if self.open_ended or len(told) == len(self.draw(values | _ANY_SEED).outcomes):
            self.pay.check(report, told, values)

    def _show(self, report: Report, values: Values, drawn: Drawn) -> None:
        result = Step(phrase("The result"), [(phrase("outcomes"), ", ".join(drawn.outcomes))])
        report.steps += [*self.steps(values), result]
        report.picture = drawn.picture() if drawn.picture else None

    def chance(self, values: Values) -> Fraction:
        return self.shape.chance(values["claimed"], self.size(values))

    def near_misses(self, values: Values) -> list[Hint]:
        claimed = values["claimed"]
        for how, result in self.lookalike_results(values).items():
            if [result] == claimed:
                message = Message(
                    "lookalike",
                    "This may be a rounding variant: {how} gives {shown}. That is not known to be how real bets are settled, so it is not a pass.",
                    how=how,
                    shown=result,
                )
                return [Hint(message)]
        return self.shape.near_misses(claimed, self.draw(values).outcomes)


def choices_of(scheme: Scheme) -> set[str]:
    """The names of the inputs that the pay depends on, and the draw does not."""
    if not (isinstance(scheme, DrawnGame) and scheme.pay):
        return set()
    settings = scheme.result.fields if hasattr(scheme, "result") else ()
    return {f.name for f in scheme.pay.choices if not f.required} - {f.name for f in settings}


IN_FLOATS = phrase("the operator's floating-point arithmetic")


def variant(why: str, claimed: list[str], actual: list[str]) -> Message:
    return Message(
        "variant",
        "The recipe gives {exact}. With {why} it gives {shown}, as shown: a variant, and not cheating.",
        exact=claims.listed(actual),
        why=why,
        shown=claims.listed(claimed),
    )
