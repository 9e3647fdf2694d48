"""Void rounds that no restore could have made, among rows in any order."""

from verifier.audit.checking import Checked
from verifier.audit.result import Audit
from verifier.engine.evidence import Origin
from verifier.schemes.fairhand.settling import PLAYED_PAST


class Voids:
    """A game has one open round at a time, and the restore that voids it ends its pair."""

    def __init__(self, audit: Audit) -> None:
        self.found = audit.found
        self.latest: dict[tuple[str, str], int] = {}  # the nonce, by commitment and game
        self.voids: list[tuple[tuple[str, str], int, Origin]] = []

    def add(self, checked: Checked) -> None:
        values, evidence = checked.values, checked.evidence
        if evidence.operator != "fairhand" or evidence.origin.medium.is_complete_record:
            return  # an export's reader holds its rounds to their order
        if not (checked.report and checked.report.result_of("commitment") and "nonce" in values):
            return
        key, nonce = (values["commitment"], evidence.game), values["nonce"]
        self.latest[key] = max(nonce, self.latest.get(key, 0))
        if values["status"] == "void":
            self.voids.append((key, nonce, evidence.origin))

    def finish(self) -> None:
        for key, nonce, origin in self.voids:
            if nonce < self.latest[key]:
                self.found.add("failure", PLAYED_PAST, origin, "void")
