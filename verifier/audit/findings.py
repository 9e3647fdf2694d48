"""What an audit has found so far, and its verdict."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from verifier.audit.money import Money
from verifier.engine.report import Verdict
from verifier.engine.walker import Walker

# A failure contradicts the evidence; a gap leaves something unchecked; a note is worth knowing.
Level = Literal["failure", "gap", "note"]
LEVELS: tuple[Level, ...] = ("failure", "gap", "note")
MOST_FINDINGS = 100
MOST_LISTED = 1_000


class Link(NamedTuple):
    """A round, as the verifier takes it."""

    operator: str
    game: str
    inputs: Mapping[str, str]

    def __str__(self) -> str:
        query = urlencode(self.inputs, safe=",", errors="replace")
        return f"/verify/{self.operator}/{self.game}/?{query}"


@dataclass(frozen=True)
class Finding:
    level: Level
    code: str
    file: int
    line: int
    message: str
    link: str | None


@dataclass
class Audit:
    """Readers count each round once: as `verified`, `unverified` or `failed`."""

    seeds: Mapping[str, str] = field(default_factory=dict)  # commitment -> revealed seed
    walker: Walker = field(default_factory=Walker)
    file: int = 0  # the one being read, from 1
    verified: int = 0
    unverified: int = 0
    failed: int = 0
    computed: int = 0  # of the unverified: worked out, but with no commitment or no claim
    totals: Counter[Level] = field(default_factory=Counter)
    kept: list[Finding] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    missing_seeds: dict[str, int] = field(default_factory=dict)  # commitment -> rounds waiting
    terminating_hashes: list[str] = field(default_factory=list)
    money: dict[str, Money] = field(default_factory=dict)  # by currency; the house's is "chips"
    extra: dict[str, Any] = field(default_factory=dict)

    def find(
        self, level: Level, code: str, line: int, message: str, link: Link | None = None
    ) -> None:
        self.totals[level] += 1
        if self.totals[level] <= MOST_FINDINGS:
            self.kept.append(Finding(level, code, self.file, line, message, link and str(link)))

    def await_seed(self, commitment: str, line: int) -> None:
        """Count a round whose seed is not to hand."""
        self.unverified += 1
        if commitment not in self.missing_seeds:
            message = f"The seed behind {commitment} is still secret, or was not given. Rotating reveals it."
            self.find("gap", "secret_seed", line, message)
        self.missing_seeds[commitment] = self.missing_seeds.get(commitment, 0) + 1

    @property
    def rounds(self) -> int:
        return self.verified + self.unverified + self.failed

    @property
    def findings(self) -> list[Finding]:
        return sorted(self.kept, key=lambda each: LEVELS.index(each.level))[:MOST_FINDINGS]

    @property
    def findings_total(self) -> int:
        return self.totals.total()

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        if self.failed or self.totals["failure"]:
            return "mismatch"
        if self.unverified > self.computed or self.totals["gap"]:
            return "incomplete"
        return "verified" if self.verified and not self.computed else "computed"

    @property
    def summary(self) -> str:
        rounds = f"{self.rounds:,} round{'s' * (self.rounds != 1)}"
        match self.verdict:
            case "invalid":
                return next(iter(self.errors.values()))
            case "mismatch" if self.failed:
                return f"{self.failed:,} of {rounds} did not check out."
            case "mismatch":
                return f"This history of {rounds} does not hold together."
            case "incomplete" if self.unverified:
                return f"Nothing failed, but {self.unverified:,} of {rounds} could not be checked."
            case "incomplete":
                return f"Nothing failed in {rounds}, but the history is not whole."
            case "computed" if self.rounds:
                return f"Nothing failed, but {self.computed:,} of {rounds} came with no commitment or no result to compare."
            case "computed":
                return "There are no rounds here to check."
        return (
            f"Everything checks out: {rounds}, each following from what the house had committed to."
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "rounds": self.rounds,
            "verified": self.verified,
            "unverified": self.unverified,
            "failed": self.failed,
            "findings": [vars(finding) for finding in self.findings],
            "findings_total": self.findings_total,
            "missing_seeds": list(self.missing_seeds)[:MOST_LISTED],
            "terminating_hashes": self.terminating_hashes[:MOST_LISTED],
            "amounts": {currency: money.as_json() for currency, money in self.money.items()},
            "errors": self.errors,
            **self.extra,
        }
