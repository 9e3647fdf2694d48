"""How many rounds were held to a commitment, or to a chain, and how many broke it."""

from verifier.audit.checking import Checked
from verifier.audit.result import Audit

_TIES = ("commitment", "link", "chain")


class Ties:
    def __init__(self, audit: Audit) -> None:
        self.scope = audit.scope

    def add(self, checked: Checked) -> None:
        checks = checked.report.checks if checked.report else ()
        if held := [check.ok for check in checks if check.name in _TIES]:
            self.scope.compared["commitments"] += 1
            self.scope.broken_ties += not all(held)

    def finish(self) -> None:
        """The tally has named each failure."""
