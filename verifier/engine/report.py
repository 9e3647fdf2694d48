"""The answer to one verification."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Verdict = Literal["verified", "computed", "mismatch", "incomplete", "invalid"]

EXIT_CODES: dict[Verdict, int] = {
    "verified": 0,
    "computed": 0,
    "mismatch": 1,
    "invalid": 2,
    "incomplete": 3,
}


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Step:
    """One piece of the working, with a shell line that reproduces it where there is one."""

    title: str
    rows: list[tuple[str, str]]
    command: str = ""


@dataclass(frozen=True)
class Hint:
    """An innocent cause of a mismatch. `fix` holds the inputs that would correct it.

    It may also hold an `operator` and a `game`.
    """

    message: str
    fix: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """A result as its game draws it, by `templates/verifier/pictures/<kind>.html`."""

    kind: str
    data: dict[str, Any]


@dataclass
class Report:
    outcomes: list[str] = field(default_factory=list)
    multiplier: str | None = None
    payout: str | None = None
    checks: list[Check] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    wanted: dict[str, str] = field(default_factory=dict)  # input -> why a pass needs it
    obstacle: str = ""  # why the check could not be finished
    picture: Picture | None = None
    listing: list[dict[str, str]] = field(default_factory=list)  # a range of rounds, a row each
    extra: dict[str, Any] = field(default_factory=dict)

    def check(self, name: str, ok: bool, passed: str, failed: str) -> bool:
        self.checks.append(Check(name, ok, passed if ok else failed))
        return ok

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if not check.ok]

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        if self.failures:
            return "mismatch"
        if self.obstacle:
            return "incomplete"
        return "verified" if self.checks and not self.wanted else "computed"

    @property
    def summary(self) -> str:
        match self.verdict:
            case "invalid":
                return "The input cannot be read."
            case "mismatch":
                return self.failures[0].detail
            case "incomplete":
                return self.obstacle
            case "computed":
                return " ".join(["This is not a pass yet.", *self.wanted.values()])
        return (
            "The result follows from what the house had committed to, and matches what was shown."
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "summary": self.summary,
            "outcomes": self.outcomes,
            "multiplier": self.multiplier,
            "payout": self.payout,
            **self.extra,
            **({"rounds": self.listing} if self.listing else {}),
            "checks": [asdict(check) for check in self.checks],
            "hints": [hint.message for hint in self.hints],
            "corrections": [hint.fix for hint in self.hints if hint.fix],
            "notes": self.notes,
            "missing": list(self.wanted),
            "errors": self.errors,
            "steps": [
                {"title": step.title, "values": dict(step.rows), "command": step.command}
                for step in self.steps
            ],
        }
