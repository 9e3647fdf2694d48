"""One page to hand over in a dispute: an audit's first failures, with their working. No Django."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from games.fair import budget
from games.fair.messages import joined, phrase
from games.fair.refusal import printable
from verifier.audit.findings import Audit, Finding
from verifier.audit.wording import about_a_file
from verifier.engine.evidence import Evidence
from verifier.engine.inputs import is_personal
from verifier.engine.scheme import STRENGTHS, Scheme
from verifier.prices import pay_evidence
from verifier.schemes import operator_named

_WITHHELD = "ACCOUNT_ID"
_HEAD = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { max-width: 50rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3 { line-height: 1.2; }
h4 { margin-bottom: 0.3rem; }
section { border-top: 1px solid #8886; }
dt { font-size: 0.85rem; opacity: 0.75; }
dd, pre { margin: 0 0 0.4rem; font: 0.85rem/1.4 ui-monospace, monospace; white-space: pre-wrap; }
pre { padding: 0.6rem; border-radius: 6px; background: #8882; }
</style>"""
_TITLE = phrase("Audit of a betting history")
_LIMITS = phrase(
    "This page was made by Fairhand's verifier from records that the player supplied. It shows "
    "whether they agree with the recipe that we hold for the operator. It does not show who changed "
    "what, or that these are the commitments shown before play. It holds no name, address or account "
    "id. Bet ids and client seeds stand as they were, since the check needs them."
)
_COVERED = {"outcomes": phrase("Outcomes"), "payouts": phrase("Payouts")}


def report(audit: Audit, language: str = "en", worded: Callable[[str], str] = str) -> str:
    """`worded` puts a message into that language."""
    start = f'<!doctype html>\n<html lang="{escape(language)}"><meta charset="utf-8">'
    return "\n".join([start, _HEAD, *_Page(audit, worded).parts()]) + "\n"


@dataclass
class _Page:
    audit: Audit
    worded: Callable[[str], str]

    def _tag(self, name: str, text: str) -> str:
        return f"<{name}>{escape(printable(self.worded(text)))}</{name}>"

    def parts(self) -> Iterator[str]:
        audit, tag = self.audit, self._tag
        yield tag("title", _TITLE)
        yield tag("h1", _TITLE)
        if audit.errors:  # their words may name a file
            yield tag("p", phrase("The files could not be read, so nothing was checked."))
            return
        yield tag("p", audit.summary)
        yield tag("h2", phrase("What was and was not covered"))
        for what, counts in audit.coverage.items():
            covered = phrase(
                "{what}: {matched:,} matched, {failed:,} failed, {unchecked:,} unchecked.",
                what=_COVERED[what],
                **counts,
            )
            yield tag("p", covered)
        yield tag("p", _LIMITS)
        yield tag("h2", phrase("What failed") if audit.disputed else phrase("Nothing failed"))
        if (total := audit.totals["failure"]) > (shown := len(audit.disputed)):
            cut = phrase(
                "These are the first {shown} of {total:,} failures.", shown=shown, total=total
            )
            yield tag("p", cut)
        for number, (finding, evidence) in enumerate(audit.disputed, 1):
            text = "\n".join(self._failure(number, finding, evidence))
            for name, value in evidence.inputs.items() if evidence else ():
                if value and is_personal(name, value):
                    text = text.replace(escape(value), _WITHHELD)
            yield f"<section>{text}</section>"

    def _failure(self, number: int, found: Finding, evidence: Evidence | None) -> Iterator[str]:
        tag, place = self._tag, phrase("file {file}, line {line}", file=found.file, line=found.line)
        yield tag("h3", joined(f"{number}.", joined(found.about, place, by=", ")))
        yield tag("p", found.message)
        if not evidence:
            return
        operator = operator_named(evidence.operator)
        scheme = operator.scheme(evidence.game)
        heading = phrase(
            "The strength of our evidence for {operator}'s {game}",
            operator=operator.name,
            game=scheme.name,
        )
        yield tag("h4", heading)
        strength = self.worded(STRENGTHS[scheme.strength]).capitalize()
        yield tag("p", joined(f"{strength}.", scheme.evidence))
        if (for_pay := pay_evidence(scheme)) != scheme.evidence:
            yield tag("p", phrase("For the pay rule: {evidence}", evidence=for_pay))
        yield from self._working(scheme, evidence)

    def _working(self, scheme: Scheme, evidence: Evidence) -> Iterator[str]:
        tag = self._tag
        # Only the game's own fields: a file's other columns may be personal.
        given = {f.name: text for f in scheme.accepted if (text := evidence.parameters.get(f.name))}
        flags = (f"--{name.replace('_', '-')}={text}" for name, text in given.items())
        yield tag("h4", phrase("The bet, as a command that checks it again"))
        yield tag(
            "pre", shlex.join(["fairhand", "verify", evidence.operator, evidence.game, *flags])
        )
        try:
            budget.draw()
            checked = scheme.verify(given, self.audit.walker)
        except budget.Spent:
            yield tag(
                "p", phrase("That command prints the working, which was too long for one request.")
            )
            return
        for check in checked.checks:
            held = phrase("✓ Held") if check.ok else phrase("✕ Failed")
            yield tag("p", joined(held, about_a_file(check.detail), by=": "))
        yield from (tag("p", note) for note in checked.notes)
        for step in checked.steps:
            rows = "".join(tag("dt", name) + tag("dd", text) for name, text in step.rows)
            yield tag("h4", step.title) + f"<dl>{rows}</dl>"
            yield tag("pre", step.command) if step.command else ""
