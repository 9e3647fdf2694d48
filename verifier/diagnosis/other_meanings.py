"""A column may mean something else than its heading does to us. That accuses no one."""

from contextlib import suppress
from fractions import Fraction

from games.fair.fields import Values
from games.fair.messages import Message, code_of, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import pay
from verifier.engine.evidence import CLAIMS, Evidence
from verifier.engine.report import Report
from verifier.engine.scheme import Scheme

_CLAIM_OF = {check: claim for claim, check in CLAIMS.items()}
_PAID, _TIMES, _RESULT = phrase("what the bet paid"), phrase("its multiplier"), phrase("its result")
_PLAYED_FOR = phrase("the multiplier that it was played for")


def excuse(evidence: Evidence, scheme: Scheme, values: Values, report: Report) -> str:
    """Empty unless every failure of this row is explained."""
    if report.has_broken_tie:
        return ""
    if report.result_of("outcomes") is False:
        for hint in scheme.near_misses(values):
            if code_of(hint.message) == "other_numbering":  # so the places chosen are off too
                return hint.message
    whys = [_why(check.name, evidence, report) for check in report.failures]
    return whys[0] if all(whys) else ""


def _why(check: str, evidence: Evidence, report: Report) -> str:
    name = _CLAIM_OF.get(check, "")
    if name == "payout" and evidence.pay_guess:
        return joined(
            next(c.detail for c in report.failures if c.name == check), evidence.pay_guess
        )
    text = evidence.claims.get(name, "")
    if (said := _value(text)) is not None and (meant := _meaning(name, said, evidence, report)):
        return Message(
            "unsure_column",
            "`{name!s}` reads {text}, which fits only as {meant}. Say what that column holds.",
            name=name,
            text=quoted(text),
            meant=meant,
        )
    return ""


def _meaning(name: str, said: Fraction, evidence: Evidence, report: Report) -> str:
    times, paid = _value(report.multiplier), _value(report.payout)
    stake = _value(evidence.inputs.get("stake"))
    told = evidence.claims
    if name == "multiplier" and "claimed" not in told and [said] == [*map(_value, report.outcomes)]:
        return _RESULT
    is_multiplier = name == "multiplier" or (name == "payout" and "multiplier" not in told)
    if is_multiplier and times == 0 and said > 1:
        return _PLAYED_FOR
    if said == times and (name == "claimed" or is_multiplier):
        return _TIMES
    is_money = stake is not None and paid is not None and said in (paid, paid - stake)
    return _PAID if name == "claimed" and is_money and "payout" not in told else ""


def _value(text: str | None) -> Fraction | None:
    with suppress(Refusal):
        return pay.exact(text or "")
    return None
