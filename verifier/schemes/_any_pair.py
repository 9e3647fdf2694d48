"""A seed-pair round with no operator named: try each recipe, and say what a fit is worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from games.fair import budget
from games.fair.fields import Field, Values, read_all
from games.fair.messages import Message, joined, phrase
from verifier.engine import inputs
from verifier.engine.evidence import CLAIMS, Evidence
from verifier.engine.report import Hint, Report
from verifier.engine.scheme import STRENGTHS, Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes._registry import OPERATORS

BEYOND_LUCK = Fraction(1, 1_000)
_PAY = ("stake", "status", "multiplier", "payout")
_FIRST = ("server_seed", "commitment", "client_seed", "nonce", "claimed")

NO_FIT = Message(
    "no_fit",
    "None of the recipes that we know gives that result. That accuses no one: the casino may have "
    "a recipe of its own, or a value may be miscopied.",
)
CLAIM_NEEDED = Message(
    "claim_needed", "Add the result that you were shown, to find whose recipe fits."
)
PAY_DIFFERS = Message(
    "pay_differs",
    "Houses that share a recipe may pay differently. Check the pay on the house's own page.",
)
UNTIED = Message(
    "commitment_not_recognised",
    "The commitment does not fit the seed under this recipe, so nothing ties the seed down.",
)


class Trial(NamedTuple):
    operator: Operator
    scheme: Scheme
    given: Mapping[str, str]
    report: Report

    @property
    def fits(self) -> bool:
        return bool(self.report.result_of("outcomes"))

    def chance(self) -> Fraction:
        return self.scheme.chance(read_all(self.scheme.accepted, self.given)[0])


class AnyPair(Scheme):
    evidence = phrase("That depends on whose recipe fits, and is said once one does.")

    def __init__(self, rivals: Sequence[tuple[Operator, Scheme]]) -> None:
        self.rivals = sorted(rivals, key=lambda rival: list(STRENGTHS).index(rival[1].strength))
        self.game, self.name = self.rivals[0][1].game, self.rivals[0][1].name
        fields: dict[str, Field] = {}
        for field in (field for _, scheme in self.rivals for field in scheme.accepted):
            # As text, since each house reads it in its own way.
            plain = replace(field, parse=inputs.seed, choices=(), default="", required=False)
            plain = replace(plain, shown_as="terms") if field.choices else plain
            is_needed = field.required or field.name in _FIRST
            fields.setdefault(field.name, replace(plain, advanced=not is_needed))
        self.fields = tuple(field for name, field in fields.items() if name != "rounds")

    def check(self, values: Values, walker: Walker) -> Report:
        given = {name: text for name, text in values.items() if text}
        trials = [_try(operator, scheme, given) for operator, scheme in self.rivals]
        drawn = [trial for trial in trials if trial.report.outcomes]
        if not drawn:
            return _why_none([trial.report for trial in trials])
        fits = [trial for trial in drawn if trial.fits]
        if fits:
            report = _best(fits, drawn)
        elif values["claimed"]:
            report = Report(obstacle=NO_FIT)
        else:
            report = Report(wanted={"claimed": CLAIM_NEEDED})
        report.unchecked |= {n: PAY_DIFFERS for n in _PAY if n in CLAIMS and n in given}
        report.extra["fits"] = [trial.operator.slug for trial in fits]
        report.extra["tried"] = [
            _row(trial, given) for trial in sorted(trials, key=lambda t: not t.fits)
        ]
        return report


def _try(operator: Operator, scheme: Scheme, given: Mapping[str, str]) -> Trial:
    budget.check()
    taken = {field.name for field in scheme.accepted} - {*_PAY, *scheme.pay_choices}
    own = {name: text for name, text in given.items() if name in taken}
    return Trial(operator, scheme, own, scheme.verify(own))


def _why_none(reports: Sequence[Report]) -> Report:
    if obstacle := next((report.obstacle for report in reports if report.obstacle), ""):
        return Report(obstacle=obstacle)
    commonest = Counter(tuple(report.errors.items()) for report in reports).most_common(1)
    return Report(errors=dict(commonest[0][0]))


def _best(fits: Sequence[Trial], drawn: Sequence[Trial]) -> Report:
    best = min(fits, key=lambda trial: not trial.report.result_of("commitment"))
    results = len({tuple(trial.report.outcomes) for trial in drawn})  # copies are one try
    luck = min(Fraction(1), results * max(trial.chance() for trial in fits))
    report = replace(best.report, multiplier=None, payout=None, extra={})
    if report.failures:  # the house is not known, so neither is how it commits
        failed = {check.name for check in report.failures}
        report.checks = [check for check in report.checks if check.ok]
        report.unchecked |= {
            name: UNTIED if name == "commitment" else PAY_DIFFERS for name in failed
        }
        report.notes = []
    whose = Message(
        "fits",
        "The result fits the recipe of {operators}. A house that copies it would fit too.",
        operators=joined(*(trial.operator.name for trial in fits), by=", "),
    )
    odds = (
        Message(
            "luck",
            "With {tried} houses tried, an unrelated round would fit as often as not.",
            tried=len(drawn),
        )
        if 3 * luck > 2
        else Message(
            "luck",
            "Houses tried: {tried}. An unrelated round would fit one of them about 1 time in {times:,}.",
            tried=len(drawn),
            times=round(1 / luck) if luck else 10**12,
        )
    )
    report.hints = [Hint(joined(whose, odds), {"operator": best.operator.slug})]
    if luck >= BEYOND_LUCK:
        report.wanted["operator"] = Message(
            "could_be_luck", "The fit could be luck. Name the house, or try another round."
        )
    report.extra = {
        "operator": best.operator.slug,
        "evidence": best.scheme.evidence,
        "strength": best.scheme.strength,
        "luck": str(luck),
    }
    return report


def _row(trial: Trial, given: Mapping[str, str]) -> dict[str, object]:
    taken = {field.name for field in trial.scheme.accepted}
    own = {name: text for name, text in given.items() if name in taken}
    return {
        "operator": trial.operator.slug,
        "name": trial.operator.name,
        "fits": trial.fits,
        "outcomes": trial.report.outcomes,
        "why_not": next(iter(trial.report.errors.values()), trial.report.obstacle),
        "address": Evidence.of(trial.operator.slug, trial.scheme.game, own).address,
    }


class AnyOperator(Operator):
    """It has every seed-pair game too. The others are imported only when one is asked for."""

    def scheme(self, game: str) -> Scheme:
        is_own = any(own.game == game for own in self.schemes)
        if not is_own and (rivals := OPERATORS.on_pairs(game)):
            return AnyPair(rivals)
        return super().scheme(game)
