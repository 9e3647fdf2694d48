"""One whole verification, as pages and the command line make it: the check, then the diagnosis."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from games.fair import budget, parsing
from games.fair.messages import Message, code_of
from games.fair.refusal import Refusal
from verifier.engine.commitments import NO_SEED_CODES
from verifier.engine.evidence import Evidence
from verifier.engine.inputs import MAX_NONCE, ROUNDS
from verifier.engine.report import Report
from verifier.engine.rounds import Rounds
from verifier.engine.scheme import Operator, Scheme
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS, operator_named

NO_CAUSE = Message(
    "no_cause",
    "No innocent cause that we know of fits. That shows that these values do not fit together under "
    "this recipe. It does not show who changed what, or that the recipe is still the operator's.",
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
ANY_ROUNDS = replace(
    ROUNDS, parse=lambda text: parsing.whole_number(text, 1, MAX_NONCE), required=True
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
    report.game = str(report.extra.get("game") or scheme.game)
    located = report.extra.get("operator")  # looking up any other name would import them all
    report.house = (OPERATORS.get(str(located), operator) if located else operator).name
    if not report.errors:
        report.extra.setdefault("evidence", scheme.evidence)
        report.extra.setdefault("strength", scheme.strength)
    if report.verdict == "mismatch" or code_of(report.obstacle) in NO_SEED_CODES:
        from verifier.diagnosis import crash, pairs  # only now, to keep the command quick to start

        diagnose = pairs.diagnose if scheme.is_on_pair else crash.diagnose
        with suppress(budget.Spent):
            report.hints += diagnose(operator, scheme, inputs, report)
        if budget.is_spent():
            report.notes.append(SEARCH_STOPPED)
        elif report.failures and not report.hints and "commitment" not in report.wanted:
            report.notes.append(NO_CAUSE)
    return report


def first_checked(operator: str, game: str, given: Mapping[str, str], walker: Walker) -> Report:
    """The report on the first round, whose `rounds` go on from there."""
    return report_on(Evidence.of(operator, game, {**given, "rounds": "1"}), walker)


def sound_rounds(report: Report) -> Rounds:
    """For where no verdict stands beside them. Refuses those of a seed or hash that does not hold."""
    for name, why in report.errors.items():
        raise Refusal(why, name)
    if report.has_broken_tie or (report.obstacle and not report.rounds):
        raise Refusal(report.summary, _at_fault(report))
    if not report.rounds:
        raise Refusal.of(
            "no_range",
            "One round of this kind does not lead to the next, so none are listed.",
            "game",
        )
    return report.rounds


def _at_fault(report: Report) -> str:
    if code_of(report.obstacle) in ("several_chains", "no_such_chain", "later_round"):
        return "round"
    return "hash" if "era" in report.extra else "server_seed"
