"""One failure in the report: where it stands, our evidence for the rule, and its working."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from games.fair import budget
from games.fair.messages import joined, phrase
from verifier.audit.findings import Finding
from verifier.audit.quoting_files import about_a_file
from verifier.audit.report.commands import continued
from verifier.audit.report.markup import Markup
from verifier.engine.evidence import Evidence
from verifier.engine.inputs import is_personal
from verifier.engine.report import Report
from verifier.engine.scheme import STRENGTHS, Scheme
from verifier.engine.walker import Walker
from verifier.schemes import operator_named

_WITHHELD = "ACCOUNT_ID"


def place_of(found: Finding) -> str:
    if not found.line:
        return ""
    return phrase("file {file}, line {line}", file=found.file or 1, line=found.line)


def _scheme(evidence: Evidence) -> Scheme:
    return operator_named(evidence.operator).scheme(evidence.game)


def _given(evidence: Evidence) -> dict[str, str]:
    """Only the game's own fields: a file's other columns may be personal."""
    told = evidence.parameters
    return {
        each.name: told[each.name] for each in _scheme(evidence).accepted if told.get(each.name)
    }


@dataclass(frozen=True)
class WorkedFailure:
    evidence: Evidence | None
    working: Report | None = None  # None if the request had no time left for it

    @classmethod
    def of(cls, evidence: Evidence | None, walker: Walker) -> Self:
        if evidence:
            with suppress(budget.Spent):
                budget.check()
                return cls(evidence, _scheme(evidence).verify(_given(evidence), walker))
        return cls(evidence)

    def parts(self, number: int, found: Finding, markup: Markup) -> Iterator[str]:
        inputs = self.evidence.inputs.items() if self.evidence else ()
        markup = markup.without({v: _WITHHELD for name, v in inputs if v and is_personal(name, v)})
        yield markup.tag(
            "h3", joined(f"{number}.", joined(found.bet or found.about, place_of(found), by=", "))
        )
        yield markup.tag("p", found.message)
        if self.evidence:
            yield from _grounds(self.evidence, markup)
            yield from self._working(self.evidence, markup)

    def _working(self, evidence: Evidence, markup: Markup) -> Iterator[str]:
        tag = markup.tag
        flags = (f"--{name.replace('_', '-')}={text}" for name, text in _given(evidence).items())
        yield tag("h4", phrase("The bet, as a command that checks it again"))
        start = shlex.join(["fairhand", "verify", evidence.operator, evidence.game])
        yield markup.lines(continued(start, list(flags)))
        if self.working is None:
            yield tag(
                "p", phrase("That command prints the working, which was too long for one request.")
            )
            return
        for check in self.working.checks:
            held = phrase("✓ Held") if check.ok else phrase("✕ Failed")
            yield tag("p", joined(held, about_a_file(check.detail), by=": "))
        yield from (tag("p", note) for note in self.working.notes)
        for step in self.working.steps:
            yield tag("h4", step.title) + f"<dl>{markup.rows(step.rows)}</dl>"
            yield tag("pre", step.command)


def _grounds(evidence: Evidence, markup: Markup) -> Iterator[str]:
    scheme = _scheme(evidence)
    heading = phrase(
        "The strength of our evidence for {operator}'s {game}",
        operator=operator_named(evidence.operator).name,
        game=scheme.name,
    )
    yield markup.tag("h4", heading)
    rating = scheme.strength and phrase(
        "On a scale of weak, fair and strong, we rate our own evidence as {strength}.",
        strength=STRENGTHS[scheme.strength],
    )
    yield markup.tag("p", joined(rating, scheme.evidence))
    if (for_pay := scheme.pay_evidence) != scheme.evidence:
        yield markup.tag("p", phrase("For the pay rule: {evidence}", evidence=for_pay))
