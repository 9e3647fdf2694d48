"""What shows only when rounds are compared. It is checked on evidence, so in every format."""

from typing import Protocol

from verifier.audit.checking import Checked
from verifier.engine.evidence import Remark


class AcrossRounds(Protocol):
    """A check is made with the `Audit` that it reports to, and listed in `Auditor.checks`."""

    def add(self, checked: Checked) -> Remark | None:
        """Sees each round once, before it is counted. A remark counts against that round."""

    def finish(self) -> None:
        """Reports what the rounds show together. An audit that stops early never asks."""
