"""A column may mean something else than its heading does to us. That accuses no one."""

from collections import Counter

from games.fair.fields import Values
from games.fair.messages import Message, code_of, joined, phrase
from games.fair.refusal import quoted
from verifier.engine import pay
from verifier.engine.evidence import Evidence
from verifier.engine.report import Check, Report
from verifier.engine.scheme import Scheme

ENOUGH = 3  # rows that fit only a column's plain meaning, to show that it has no other
_CLAIM_OF = {"outcomes": "claimed", "multiplier": "multiplier", "payout": "payout"}
_PAID, _TIMES, _RESULT = phrase("what the bet paid"), phrase("its multiplier"), phrase("its result")
_PLAYED_FOR = phrase("the multiplier that it was played for")


class OtherMeanings:
    def __init__(self) -> None:
        self.plain = Counter[tuple[int, str, str]]()  # by file, game and claim

    def learn(self, evidence: Evidence, report: Report) -> None:
        for check in report.checks:
            name = _CLAIM_OF.get(check.name, "")
            if name and check.ok and not self._is_plain(evidence, name):
                # A win is paid the multiplier that it was played for, and a loss 0 of anything.
                is_telling = name == "claimed" or (name == "payout") == bool(
                    pay.exact_or_none(report.multiplier)
                )
                if is_telling and not _meaning(name, evidence, report):
                    self.plain[evidence.origin.file, evidence.game, name] += 1

    def excuse(self, evidence: Evidence, scheme: Scheme, values: Values, report: Report) -> str:
        """Empty unless every failure of this row is explained."""
        if report.has_broken_tie:
            return ""
        if report.result_of("outcomes") is False and evidence.seed_guess:
            return joined(report.failures[0].detail, evidence.seed_guess)
        if report.result_of("outcomes") is False and not self._is_plain(evidence, "claimed"):
            for hint in scheme.near_misses(values):
                if code_of(hint.message) == "other_numbering":  # so the places chosen are off too
                    return hint.message
        whys = [self._why(check, evidence, report) for check in report.failures]
        return whys[0] if whys and all(whys) else ""

    def _is_plain(self, evidence: Evidence, name: str) -> bool:
        return self.plain[evidence.origin.file, evidence.game, name] >= ENOUGH

    def _why(self, check: Check, evidence: Evidence, report: Report) -> str:
        name = _CLAIM_OF.get(check.name, "")
        if name == "payout" and evidence.pay_guess:
            return joined(check.detail, evidence.pay_guess)
        if self._is_plain(evidence, name) or not (meant := _meaning(name, evidence, report)):
            return ""
        return Message(
            "unsure_column",
            "`{name!s}` reads {text}, which fits only as {meant}. Say what that column holds.",
            name=name,
            text=quoted(evidence.claims[name]),
            meant=meant,
        )


def _meaning(name: str, evidence: Evidence, report: Report) -> str:
    """Another under which this claim fits the round."""
    told = evidence.claims
    if (said := pay.exact_or_none(told.get(name))) is None:
        return ""
    times, paid = pay.exact_or_none(report.multiplier), pay.exact_or_none(report.payout)
    stake = pay.exact_or_none(evidence.inputs.get("stake"))
    if (
        name == "multiplier"
        and "claimed" not in told
        and [said] == [*map(pay.exact_or_none, report.outcomes)]
    ):
        return _RESULT
    may_be_multiplier = name == "payout" and "multiplier" not in told
    if (name == "multiplier" or may_be_multiplier) and times == 0 and said > 1:
        return _PLAYED_FOR
    if said == times and (name == "claimed" or may_be_multiplier):
        return _TIMES
    is_money = stake is not None and paid is not None and said in (paid, paid - stake)
    return _PAID if name == "claimed" and is_money and "payout" not in told else ""
