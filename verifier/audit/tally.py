"""Counts each round once, by its verdict, and says why where it is not verified."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from games.fair.messages import Message, code_of, joined, lowered, phrase
from verifier.audit.account import Standing
from verifier.audit.bet_names import name_of_bet
from verifier.audit.checking import SECRET, UNFINISHED, Checked
from verifier.audit.result import Audit
from verifier.audit.wording import left_unchecked
from verifier.engine.evidence import Level, Origin, Remark
from verifier.engine.report import Report
from verifier.engine.walker import Walker
from verifier.verify import report_on

MOST_DIAGNOSED = 5  # a diagnosis tries many other readings of the round
MOST_KINDS = 500
# One finding serves all the bets of such a kind.
_BY_KIND = ("other_type", "unknown_game", "no_recipe", "more_bets", "no_pair", "no_seeds")
_GAPS = {"shortened_seed": "damaged"} | {
    code: code for code in (*UNFINISHED, "limit", "void", "damaged")
}
_STANDINGS: dict[str, Standing] = {
    "other_type": "seedless",
    "no_seeds": "no_seeds",
    "unknown_game": "not_covered",
    "no_recipe": "not_covered",
    **dict.fromkeys(UNFINISHED, "open"),
    **dict.fromkeys(SECRET, "waiting"),
}
_PAY_CLAIMS = {"payout", "multiplier", "status"}
_TRACED = Message(
    "traced_chain",
    "These rounds agree with a chain that players have traced. The operator published no "
    "terminating hash for it that we know of, so that does not show a commitment.",
)
_IN_PART = Message("computed", "Some rounds are checked only in part.")
_ALONE = phrase("Its own page cannot show this, since it sees the one round alone.")


class Tally:
    def __init__(self, audit: Audit, walker: Walker) -> None:
        self.audit, self.found, self.walker = audit, audit.found, walker
        self.said: set[str] = set()
        self.kinds: Counter[tuple[str, str]] = Counter()
        self.first_of_kind: dict[tuple[str, str], Origin] = {}
        self.diagnosed = 0

    def add(self, checked: Checked) -> None:
        audit, report, remark = self.audit, checked.report, checked.remark
        verdict = report.verdict if report else None
        matched = _coverage(report) if report else {}
        for each in matched.items():
            audit.covered[each] += 1
        if remark and remark.level == "failure":
            audit.failed += 1
            why = joined(remark.message, _ALONE if report and verdict != "mismatch" else "")
            self._find("failure", remark.code, checked, why)
        elif report and verdict == "verified":
            audit.verified += 1
            audit.standings[_of_verified(matched)] += 1
        elif report and verdict == "mismatch":
            audit.failed += 1
            self._fail(checked, report)
        elif remark:
            audit.unverified += 1
            self._stand(remark.code)
            kind = remark.code, remark.message
            if remark.code in _BY_KIND and (kind in self.kinds or len(self.kinds) < MOST_KINDS):
                self.kinds[kind] += 1
                self.first_of_kind.setdefault(kind, checked.evidence.origin)
            else:
                origin, bet = checked.evidence.origin, partial(name_of_bet, checked)
                self.found.add("gap", remark.message, origin, remark.code, bet=bet)
        elif report:
            audit.unverified += 1
            self._leave(checked, report)

    def add_confirmed(self) -> None:
        self.audit.verified += 1
        self.audit.standings["right"] += 1
        self.audit.covered["outcomes", True] += 1
        self.audit.covered["payouts", True] += 1

    def add_agreed(self, count: int, is_anchored: bool, file: int) -> None:
        """Crash rounds that show the result which their chain gives."""
        self.audit.covered["outcomes", True] += count
        self.audit.standings["result_right" if is_anchored else "untied"] += count
        if is_anchored:
            self.audit.verified += count
            return
        self.audit.unverified += count
        self.audit.computed += count
        if self._is_new(_TRACED):
            self.found.add("note", _TRACED, Origin(line=1, file=file), "computed")

    def add_remark(self, remark: Remark, file: int) -> None:
        self.said.add(str(remark.message))  # the text alone, without its values
        self.found.add(
            remark.level, remark.message, Origin(line=remark.line, file=file), remark.code
        )

    def finish(self) -> None:
        for (code, why), count in self.kinds.items():
            self.found.add("gap", left_unchecked(why, code, count), self.first_of_kind[code, why])

    def _fail(self, checked: Checked, report: Report) -> None:
        evidence, name, why = checked.evidence, report.failures[0].name, report.summary
        assert checked.scheme is not None
        if name == "commitment" and not self._is_new(why):  # it is the pair's fault
            return
        if name in ("multiplier", "status"):  # what it cost the player is in the payout's check
            paid = (each.detail for each in report.failures if each.name == "payout")
            why = joined(why, *(each for each in paid if each not in why))
        self.diagnosed += 1
        if self.diagnosed <= MOST_DIAGNOSED:
            again = report_on(evidence, self.walker)
            why = joined(why, *(hint.message for hint in again.hints[:1]))
        code = checked.scheme.finding_codes.get(name, name)
        self._find("failure", code, checked, why)

    def _leave(self, checked: Checked, report: Report) -> None:
        audit, origin, why = self.audit, checked.evidence.origin, report.obstacle
        self._stand(code_of(why))
        if not why:
            audit.computed += 1
            audit.standings[_of_computed(report)] += 1
            reasons = dict.fromkeys([*report.wanted.values(), *report.unchecked.values()])
            if self._is_new(why := joined(_IN_PART, *reasons)):
                audit.lacking |= dict.fromkeys(_lacking(checked, report))
                self.found.add("note", why, origin, "computed")
        elif (code := code_of(why)) in SECRET:
            commitment = checked.values["commitment"]
            if commitment not in audit.missing_seeds:
                why = Message(
                    "secret_seed",
                    "The seed behind {commitment} is still secret, or was not given. Rotating reveals it.",
                    commitment=commitment,
                )
                self.found.add("gap", why, origin)
            audit.missing_seeds[commitment] = audit.missing_seeds.get(commitment, 0) + 1
        else:
            self._find("gap", _GAPS.get(code, "incomplete"), checked, why)

    def _stand(self, code: str) -> None:
        if standing := _STANDINGS.get(code):
            self.audit.standings[standing] += 1

    def _is_new(self, message: str) -> bool:
        is_new = message not in self.said
        self.said.add(str(message))
        return is_new

    def _find(self, level: Level, code: str, checked: Checked, why: str) -> None:
        # A link opens the same evidence, so it is given only where that has a page and a report.
        link = checked.evidence if checked.report else None
        origin, bet = checked.evidence.origin, partial(name_of_bet, checked)
        self.found.add(level, _placed(checked, why), origin, code, link, bet)


def _of_verified(matched: dict[str, bool]) -> Standing:
    if not matched.get("payouts"):
        return "result_right"
    return "right" if matched.get("outcomes") else "payout_right"


def _of_computed(report: Report) -> Standing:
    if not report.result_of("outcomes"):
        return "no_result" if "claimed" in report.wanted else "partly"
    if report.wanted.keys() & {"commitment", "previous_hash"}:
        return "untied"
    is_only_pay = report.unchecked and _PAY_CLAIMS.issuperset(report.unchecked)
    return "pay_unchecked" if is_only_pay and not report.wanted else "partly"


def _lacking(checked: Checked, report: Report) -> Iterator[str]:
    """The labels of the fields that would take its check further."""
    if not checked.evidence.origin.medium.in_cells:  # only a table can be given another column
        return
    for field in checked.scheme.accepted if checked.scheme else ():
        if field.name in report.wanted:
            yield lowered(field.label)
    for why in report.unchecked.values():
        if isinstance(why, Message) and isinstance(labels := why.values.get("labels"), Message):
            yield labels


def _coverage(report: Report) -> dict[str, bool]:
    """An outcome that follows from a seed which broke its commitment has not matched."""
    held = {check.name: check.ok for check in reversed(report.checks)}.get
    matched, broken = {}, False in (held("commitment"), held("link"), held("chain"))
    if broken or held("outcomes") is not None:
        matched["outcomes"] = bool(held("outcomes")) and not broken
    payout, multiplier, left = held("payout"), held("multiplier"), report.unchecked
    if False in (payout, multiplier, held("status"), held("cashed_at")):
        matched["payouts"] = False
    elif (payout or multiplier) and "payout" not in left and "multiplier" not in left:
        matched["payouts"] = True
    return matched


def _placed(checked: Checked, why: str) -> str:
    if nonce := checked.evidence.inputs.get("nonce"):
        return Message(code_of(why), "Nonce {nonce!s}: {why}", nonce=nonce, why=why)
    if number := checked.evidence.inputs.get("round"):
        return Message(code_of(why), "Round {round!s}: {why}", round=number, why=why)
    return why
