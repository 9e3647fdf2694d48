"""One whole verification, as pages and the command line make it: the check, then the diagnosis."""

from collections.abc import Mapping
from contextlib import suppress

from games.fair import budget
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.evidence import Evidence
from verifier.engine.pairs import PairScheme
from verifier.engine.report import Report
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes import operator_named

NO_CAUSE = Message(
    "no_cause",
    "No innocent cause that we know of fits. That shows that these values do not fit together under "
    "this recipe. It does not show who changed what, or that the recipe is still the operator's. "
    "Keep the commitment as you saw it before playing, the revealed seed, the round's page and "
    "dated screenshots, and ask the operator to explain.",
)
OVER_BUDGET = Message(
    "limit",
    "This takes more work than one request may do. `fairhand verify` on the command line has no limit.",
)
SEARCH_STOPPED = Message(
    "limit",
    "The search for an innocent cause stopped at the limit for one request. "
    "`fairhand verify` on the command line has no limit.",
)


def report_on(evidence: Evidence, walker: Walker) -> Report:
    try:
        operator = operator_named(evidence.operator)
        scheme = operator.scheme(evidence.game)
    except Refusal as refusal:
        return Report(errors={refusal.field: refusal.message})
    return verify(operator, scheme, evidence.parameters, walker)


def verify(operator: Operator, scheme: Scheme, inputs: Mapping[str, str], walker: Walker) -> Report:
    inputs = scheme.by_field(inputs.items())
    try:
        report = scheme.verify(inputs, walker)
    except budget.Spent:
        return Report(obstacle=OVER_BUDGET)
    if not report.errors:
        report.extra.setdefault("evidence", scheme.evidence)
        report.extra.setdefault("strength", scheme.strength)
    if report.verdict == "mismatch":
        from verifier.diagnosis import crash, pairs  # only now, to keep the command quick to start

        diagnose = pairs.diagnose if isinstance(scheme, PairScheme) else crash.diagnose
        with suppress(budget.Spent):
            report.hints += diagnose(operator, scheme, inputs, report)
        if budget.is_spent():
            report.notes.append(SEARCH_STOPPED)
        elif not report.hints and "commitment" not in report.wanted:
            report.notes.append(NO_CAUSE)
    return report
