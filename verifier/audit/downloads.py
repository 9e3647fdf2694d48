"""What an audit gives to act on: every finding as CSV, and a page for a dispute. No Django."""

import csv
import shlex
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import IO

from games.fair import budget, cells
from games.fair.refusal import printable
from verifier.audit.findings import Audit, Finding
from verifier.engine.evidence import Evidence
from verifier.engine.inputs import is_personal
from verifier.engine.scheme import STRENGTHS, Scheme
from verifier.prices import pay_evidence
from verifier.schemes import operator_named

COLUMNS = ("level", "code", "file", "file_name", "line", "game", "bet_id", "message", "link")
_WITHHELD = "ACCOUNT_ID"
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Audit of a betting history</title>
<style>
:root { color-scheme: light dark; }
body { max-width: 50rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3 { line-height: 1.2; }
h4 { margin-bottom: 0.3rem; }
section { border-top: 1px solid #8886; }
dt { font-size: 0.85rem; opacity: 0.75; }
dd, pre { margin: 0 0 0.4rem; font: 0.85rem/1.4 ui-monospace, monospace; white-space: pre-wrap; }
pre { padding: 0.6rem; border-radius: 6px; background: #8882; }
</style>
<h1>Audit of a betting history</h1>"""
_LIMITS = (
    "This page was made by Fairhand's verifier from records that the player supplied. It shows "
    "whether they agree with the recipe that we hold for the operator. It does not show who changed "
    "what, or that these are the commitments shown before play. It holds no name, address or account "
    "id. Bet ids and client seeds stand as they were, since the check needs them."
)


def findings_writer(file: IO[str]) -> Callable[[Finding], object]:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    return lambda finding: writer.writerow(
        cells.guard(printable(str(getattr(finding, name) or ""))) for name in COLUMNS
    )


def dispute_report(audit: Audit) -> str:
    return "\n".join(_page(audit)) + "\n"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"


def _facts(rows: Iterable[tuple[str, str]]) -> str:
    return "<dl>" + "".join(_tag("dt", name) + _tag("dd", text) for name, text in rows) + "</dl>"


def _page(audit: Audit) -> Iterator[str]:
    yield _HEAD
    if audit.errors:  # their words may name a file
        yield _tag("p", "The files could not be read, so nothing was checked.")
        return
    yield _tag("p", audit.summary)
    yield _tag("h2", "What was and was not covered")
    for what, counts in audit.coverage.items():
        line = "{}: {matched:,} matched, {failed:,} failed, {unchecked:,} unchecked."
        yield _tag("p", line.format(what.capitalize(), **counts))
    yield _tag("p", _LIMITS)
    yield _tag("h2", "What failed" if audit.disputed else "Nothing failed")
    if (total := audit.totals["failure"]) > len(audit.disputed):
        yield _tag("p", f"These are the first {len(audit.disputed)} of {total:,} failures.")
    for number, (finding, evidence) in enumerate(audit.disputed, 1):
        text = "\n".join(_failure(audit, number, finding, evidence))
        for name, value in evidence.inputs.items() if evidence else ():
            if value and is_personal(name, value):
                text = text.replace(escape(value), _WITHHELD)
        yield f"<section>{text}</section>"


def _failure(audit: Audit, number: int, found: Finding, evidence: Evidence | None) -> Iterator[str]:
    place = (found.about, f"file {found.file}, line {found.line}")
    yield _tag("h3", f"{number}. " + ", ".join(filter(None, place)))
    yield _tag("p", found.message)
    if evidence:
        operator = operator_named(evidence.operator)
        scheme = operator.scheme(evidence.game)
        yield _tag("h4", f"The strength of our evidence for {operator.name}'s {scheme.name}")
        yield _tag("p", f"{STRENGTHS[scheme.strength].capitalize()}. {scheme.evidence}")
        if pay_evidence(scheme) != scheme.evidence:
            yield _tag("p", f"For the pay rule: {pay_evidence(scheme)}")
        yield from _working(audit, scheme, evidence)


def _working(audit: Audit, scheme: Scheme, evidence: Evidence) -> Iterator[str]:
    # Only the game's own fields: a file's other columns may be personal.
    given = {f.name: text for f in scheme.accepted if (text := evidence.parameters.get(f.name))}
    flags = (f"--{name.replace('_', '-')}={text}" for name, text in given.items())
    yield _tag("h4", "The bet, as a command that checks it again")
    yield _tag("pre", shlex.join(["fairhand", "verify", evidence.operator, evidence.game, *flags]))
    try:
        budget.draw()
        report = scheme.verify(given, audit.walker)
    except budget.Spent:
        yield _tag("p", "That command prints the working, which was too long for one request.")
        return
    for check in report.checks:
        yield _tag("p", f"{'✓ Held' if check.ok else '✕ Failed'}: {check.detail}")
    yield from (_tag("p", note) for note in report.notes)
    for step in report.steps:
        yield _tag("h4", step.title) + _facts(step.rows)
        yield _tag("pre", step.command) if step.command else ""
