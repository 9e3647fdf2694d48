"""One whole verification, as pages and the command line make it: the check, then the diagnosis."""

from collections.abc import Mapping

from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.diagnosis import crash, pairs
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


def report_on(evidence: Evidence, walker: Walker) -> Report:
    try:
        operator = operator_named(evidence.operator)
        scheme = operator.scheme(evidence.game)
    except Refusal as refusal:
        return Report(errors={refusal.field: refusal.message})
    return verify(operator, scheme, evidence.parameters, walker)


def verify(operator: Operator, scheme: Scheme, inputs: Mapping[str, str], walker: Walker) -> Report:
    report = scheme.verify(inputs, walker)
    if report.verdict == "mismatch":
        diagnose = pairs.diagnose if isinstance(scheme, PairScheme) else crash.diagnose
        report.hints += diagnose(operator, scheme, inputs, report)
        if not report.hints:
            report.notes.append(NO_CAUSE)
    return report
