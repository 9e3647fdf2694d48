"""The answer to one verification: an account of every claim, and the verdict that follows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from games.fair.messages import Message, code_of, joined
from verifier.engine.answer import RoundAnswer, answer_to
from verifier.engine.rounds import Rounds

Verdict = Literal["verified", "computed", "mismatch", "incomplete", "invalid"]
Wording = Callable[[Any, Any], str]  # makes the sentence about a comparison, once somebody asks

EXIT_CODES: dict[Verdict, int] = {
    "verified": 0,
    "computed": 0,
    "mismatch": 1,
    "invalid": 2,
    "incomplete": 3,
}

_INVALID = Message("invalid", "The input cannot be read.")
_OF_THE_SEED = {"outcomes", "status", "multiplier", "payout"}  # the checks that rest on it
_TIES = {"commitment", "chain", "link", "salt", "salt_signature", "round"}


@dataclass(slots=True)
class Check:
    name: str
    ok: bool
    words: str | Wording
    about: tuple[object, object] = (None, None)  # what was due, and what was claimed

    @property
    def detail(self) -> str:
        return self.words if isinstance(self.words, str) else self.words(*self.about)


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
    is_sure: bool = False  # with the fix everything fits, beyond luck


@dataclass(frozen=True)
class Picture:
    """A result as its game draws it, by `templates/verifier/pictures/<kind>.html`."""

    kind: str
    data: Mapping[str, object]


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
    rounds: Rounds | None = field(default=None, compare=False)  # where a range was asked for
    listing: list[dict[str, str]] = field(default_factory=list)  # that range, a row each
    extra: dict[str, object] = field(default_factory=dict)
    unchecked: dict[str, str] = field(default_factory=dict)  # a claim's field -> why
    expected: int | None = None  # the bet's expected result, in the scheme's smallest units
    game: str = ""  # its slug, where a player asks about a round of their own
    house: str = ""  # the operator's name, likewise
    # Each adds steps, a picture or figures to show. An audit never asks for them.
    working: list[Callable[["Report"], object]] = field(default_factory=list, compare=False)

    def check(self, name: str, ok: bool, passed: str, failed: str) -> bool:
        self.checks.append(Check(name, ok, passed if ok else failed))
        return ok

    def compare(self, name: str, due: object, claimed: object, wording: Wording) -> None:
        self.checks.append(Check(name, due == claimed, wording, (due, claimed)))

    def add_step(self, make: Callable[[], Step]) -> None:
        self.working.append(lambda report: report.steps.append(make()))

    def show_working(self) -> None:
        while self.working:
            self.working.pop(0)(self)

    def result_of(self, name: str) -> bool | None:
        """Whether the check of that name held; None if it was not made."""
        for check in self.checks:
            if check.name == name:
                return check.ok
        return None

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if not check.ok]

    @property
    def repair(self) -> Hint | None:
        """What a page leads with, in place of the failure that it explains."""
        return next((hint for hint in self.hints if hint.is_sure), None)

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        for check in self.checks:
            if not check.ok:
                return "mismatch"
        if self.obstacle:
            return "incomplete"
        return "verified" if self.checks and not (self.wanted or self.unchecked) else "computed"

    @property
    def lacks_commitment(self) -> bool:
        return code_of(self.wanted.get("commitment")) == "commitment_needed"

    @property
    def has_broken_tie(self) -> bool:
        """Whether the seed, hash or salt is not what it was said to be, so its rounds are not either."""
        return any(check.name in _TIES for check in self.failures)

    @property
    def is_untied(self) -> bool:
        """Whether all that failed may be down to a seed that is not this round's."""
        failed = {check.name for check in self.failures}
        return self.lacks_commitment and bool(failed) and failed <= _OF_THE_SEED

    @property
    def summary(self) -> str:
        """What keeps it from a pass, as an audit's finding gives it. Like rounds share one."""
        if self.errors:
            return _INVALID
        if failures := self.failures:
            return failures[0].detail
        reasons = dict.fromkeys([*self.wanted.values(), *self.unchecked.values()])
        return self.obstacle or joined("", *reasons)

    @property
    def answer(self) -> RoundAnswer:
        return answer_to(self)

    @property
    def _code(self) -> str:
        if self.verdict == "verified" and self.result_of("payout"):
            return "verified" if self.result_of("outcomes") else "verified_payout"
        return code_of(self.summary) or self.verdict

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "summary": self.answer.text,
            "outcomes": self.outcomes,
            "multiplier": self.multiplier,
            "payout": self.payout,
            **self.extra,
            **({"rounds": self.listing} if self.listing else {}),
            "checks": [{"name": c.name, "ok": c.ok, "detail": c.detail} for c in self.checks],
            "unchecked": [{"field": name, "why": why} for name, why in self.unchecked.items()],
            "hints": [hint.message for hint in self.hints],
            "corrections": [hint.fix for hint in self.hints if hint.fix],
            "notes": self.notes,
            "missing": list(self.wanted),
            "errors": self.errors,
            "codes": {
                "summary": self._code,
                "hints": [code_of(hint.message) or "hint" for hint in self.hints],
                "notes": [code_of(note) or "note" for note in self.notes],
                "errors": {name: code_of(why) or "refused" for name, why in self.errors.items()},
            },
            "steps": [
                {"title": step.title, "values": dict(step.rows), "command": step.command}
                for step in self.steps
            ],
        }
