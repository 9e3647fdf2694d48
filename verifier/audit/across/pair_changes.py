"""Whether the house kept to its pairs: one client seed each, and the next seed as announced."""

from collections import defaultdict

from games.fair.messages import Message, joined, phrase
from games.fair.refusal import quoted
from verifier.audit.checking import Checked
from verifier.audit.result import Audit
from verifier.engine import announcements
from verifier.engine.evidence import Origin, Remark
from verifier.schemes import OPERATORS

_NOT_ALLOWED = phrase(
    "On this house's site a new client seed opens a new pair. Unless a bot of yours changed it, the "
    "house could choose the result."
)
_MAY_BE_YOURS = phrase(
    "Some houses allow that. If you did not change it yourself, the house could choose the result."
)


class PairChanges:
    def __init__(self, audit: Audit) -> None:
        self.found, self.compared = audit.found, audit.scope.compared
        self.first: dict[tuple[str, str], tuple[str, Origin]] = {}  # client seeds, by pair
        self.met_again: set[tuple[str, str]] = set()
        self.changed: set[tuple[str, str]] = set()
        # By operator and file: a pair's commitment -> the next one, and where the pair begins.
        self.announced = defaultdict[tuple[str, int], dict[str, tuple[str, Origin]]](dict)

    def add(self, checked: Checked) -> Remark | None:
        evidence, values, origin = checked.evidence, checked.values, checked.evidence.origin
        if origin.medium.is_complete_record:  # its reader holds it to its pairs
            return None
        tie, seed = values.get("commitment") or values.get("server_seed"), values.get("client_seed")
        if not (tie and seed and checked.report) or values.get("nonce") is None:
            return None
        self._note_announcement(checked)
        if (evidence.operator, tie) in self.first:
            self.met_again.add((evidence.operator, tie))
        first, start = self.first.setdefault((evidence.operator, tie), (seed, origin))
        if first.strip() == seed.strip():
            return None
        if origin.medium.missing_nonces == start.medium.missing_nonces == "gap":  # its own CSV
            why = Message(
                "repeated_pair",
                "This commitment has another client seed on line {line}.",
                line=start.line,
            )
            return Remark.of("failure", why)
        if not checked.report.failures and (evidence.operator, tie) not in self.changed:
            self.changed.add((evidence.operator, tie))
            why = Message(
                "client_seed_changed",
                "The client seed here is {seed}, but the same server seed has {first} on line {line}.",
                seed=quoted(seed),
                first=quoted(first),
                line=start.line,
            )
            if (house := OPERATORS.get(evidence.operator)) and house.keeps_client_seed:
                self.found.add("gap", joined(why, _NOT_ALLOWED), origin, why.code)
            else:
                self.found.add("note", joined(why, _MAY_BE_YOURS), origin, why.code)
        return None

    def _note_announcement(self, checked: Checked) -> None:
        evidence, origin = checked.evidence, checked.evidence.origin
        if commitment := checked.values.get("commitment"):
            pairs = self.announced[evidence.operator, origin.file]
            told, start = pairs.get(commitment, ("", origin))
            if not told and len(evidence.announced) == len(commitment):  # not words, nor clipped
                told = evidence.announced.lower()
            pairs[commitment] = told, start

    def finish(self) -> None:
        self.compared["client_seeds"] += len(self.met_again)
        for pairs in self.announced.values():
            announced = {each: pairs[each][0] for each in pairs}
            self.compared["announced_seeds"] += announcements.compared(announced)
            for pair, why in announcements.broken(announced):
                self.found.add(
                    "gap", joined(why, announcements.LEFT_OUT), pairs[pair][1].place, why.code
                )
