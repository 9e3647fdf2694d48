"""Each kind of check that an audit can make, and what became of it in this one."""

from dataclasses import dataclass, field
from typing import Literal

from games.fair.messages import code_of, joined, phrase
from verifier.audit import check_kinds as kinds
from verifier.audit.check_kinds import KindOfCheck
from verifier.audit.result import ALARMS, Audit, Statistic

Status = Literal["held", "failed", "doubtful", "not_possible"]

UNREAD = phrase("The files could not be read, so nothing was checked.")
_STOPPED = phrase("The audit stopped at a limit before it came to this check.")


@dataclass(frozen=True)
class ListedCheck:
    kind: KindOfCheck
    status: Status
    reason: str
    # `checked` and `unchecked` are in the kind's unit. One fault may be about several of them.
    counts: dict[str, int] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        return {
            "code": self.kind.code,
            "name": self.kind.name,
            "status": self.status,
            "reason": self.reason,
            "unit": self.kind.unit,
            "counts": self.counts,
        }


def checks_of(audit: Audit) -> list[ListedCheck]:
    if audit.errors:
        nothing = dict.fromkeys(("checked", "failed", "doubtful", "unchecked"), 0)
        return [ListedCheck(kind, "not_possible", UNREAD, nothing) for kind in kinds.ALL]
    return [_listed(kind, audit) for kind in kinds.ALL]


def _listed(kind: KindOfCheck, audit: Audit) -> ListedCheck:
    checked, failed, unchecked = _measured(kind, audit)
    # A broken commitment is one finding for all its rounds, and a record's fault may have no round.
    failed = max(failed, _failures(kind, audit))
    doubts = {code: why for code, why in kind.doubts.items() if _found(code, audit)}
    doubtful = sum(_found(code, audit) for code in doubts) + _odd_tests(kind, audit)
    counts = {"checked": checked, "failed": failed, "doubtful": doubtful, "unchecked": unchecked}
    if failed:
        return ListedCheck(kind, "failed", kind.failed, counts)
    if doubtful:
        why = joined(*dict.fromkeys(doubts.values())) if doubts else kinds.ODD
        return ListedCheck(kind, "doubtful", why, counts)
    if not (audit.scope.is_finished or kind.is_of_one_round):
        return ListedCheck(kind, "not_possible", _STOPPED, counts | {"checked": 0})
    if checked:
        return ListedCheck(kind, "held", _why_it_held(kind, audit), counts)
    follows = kind.statistics and audit.rounds and not audit.coverage["outcomes"]["unchecked"]
    return ListedCheck(kind, "not_possible", kinds.RECOMPUTED if follows else kind.lacking, counts)


def _measured(kind: KindOfCheck, audit: Audit) -> tuple[int, int, int]:
    """What was checked, what failed of that, and what was left."""
    scope, checked = audit.scope, audit.scope.compared[kind.code]
    match kind.code:
        case "results" | "payouts":
            each = audit.coverage["outcomes" if kind.code == "results" else "payouts"]
            return each["matched"] + each["failed"], each["failed"], each["unchecked"]
        case "client_seeds":
            return max(checked, scope.compared["fresh_client_seeds"]), 0, 0
        case "commitments":
            return checked, scope.broken_ties, max(audit.rounds - checked, 0)
    return checked, 0, max(audit.rounds - checked, 0) if kind.unit == "rounds" else 0


def _failures(kind: KindOfCheck, audit: Audit) -> int:
    return sum(
        each.count
        for each in audit.found.kinds.values()
        if each.level == "failure" and kinds.failed_by(each.code) is kind
    )


def _found(code: str, audit: Audit) -> int:
    found = audit.found.kinds.values()
    return sum(each.count for each in found if each.code == code and each.level != "failure")


def tests_of(kind: KindOfCheck, audit: Audit) -> list[Statistic]:
    return [
        each for each in audit.statistics if (code_of(each.name) or each.name) in kind.statistics
    ]


def _odd_tests(kind: KindOfCheck, audit: Audit) -> int:
    """By the rule of `Audit.statistics_summary`, so that these add no false doubts of their own."""
    return sum(
        each.p_value * len(audit.statistics) <= ALARMS["odd"] for each in tests_of(kind, audit)
    )


def _why_it_held(kind: KindOfCheck, audit: Audit) -> str:
    scope = audit.scope
    if (
        kind.code == "client_seeds"
        and scope.compared["fresh_client_seeds"] > scope.compared[kind.code]
    ):
        return kinds.FRESH
    if kind.code == "nonces" and (missing := scope.missing_nonces):
        holes = phrase(
            "Nonces between them that these files lack: {missing:,}. That alone shows nothing wrong.",
            missing=missing,
        )
        return joined(kind.held, holes)
    return kind.held
