"""An audit's answer as text: what its page says, in the same order."""

from collections.abc import Iterator

from games.fair.messages import code_of
from games.fair.refusal import printable
from verifier.audit import wording
from verifier.audit.findings import Finding
from verifier.audit.statement.currencies import CurrencyUnit
from verifier.house.result import HouseAudit

_INDENT = " " * 8
_MOST_MISSING = 10
# What stands in for the field that a page puts beside each step.
_FLAGS = {
    "seeds": "--seeds FILE reads them, in any layout.",
    "report": "--report FILE.html writes it.",
    "proof": "--proof FILE writes it.",
    "columns": "Add --column FIELD=HEADING for each.",
}


def render(audit: HouseAudit) -> str:
    answer = audit.answer
    lines = list(_opening(audit, answer))
    if not audit.errors:
        findings, money = _findings(audit, answer), _money(audit)
        middle = (findings, money) if audit.verdict == "mismatch" else (money, findings)
        for part in (_recipes(audit), *middle, _limits(audit)):
            if more := list(part):
                lines += ["", *more]
    return "\n".join(map(printable, lines))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _opening(audit: HouseAudit, answer: wording.HistoryAnswer) -> Iterator[str]:
    yield f"{audit.verdict}: {answer.known}"
    yield from (_INDENT + each for each in answer.grounds)
    if answer.lead:
        yield from _finding(audit, answer.lead)
    if audit.proof and audit.is_proven:
        yield "proven: The house's own signature shows this."
        for name in audit.proof.exports:
            yield f"{_INDENT}The proof needs the whole of {name} too."
    if answer.step:
        yield f"next: {answer.step} {_FLAGS.get(answer.step.code, '')}".rstrip()
    yield from (f"  - {each}" for each in answer.account)
    if audit.questions:
        yield "The columns and their first rows, for --column FIELD=HEADING:"
    for each in audit.questions:
        yield f"  {each.heading} ({each.field or 'not used'}): {', '.join(each.values)}"
    if not audit.errors:
        yield from (each for each in audit.about_signatures if each not in audit.summary)
    if seen := audit.witness:
        rounds, requests = _counted(seen["seen"], "round"), _counted(seen["unanswered"], "request")
        yield f"witness: {rounds} seen, {seen['not_seen']:,} not seen, {requests} unanswered"


def _recipes(audit: HouseAudit) -> Iterator[str]:
    for found in audit.recipes:
        yield f"{'recipe' if found.is_sure else 'possible recipe'} for {found.game}: {found.recipe}"
        yield from (_INDENT + each for each in (found.words, found.fit, found.link))
        if found.misfits:
            yield f"{_INDENT}Lines that do not fit: {', '.join(map(str, found.misfits))}"


def _finding(audit: HouseAudit, finding: Finding) -> Iterator[str]:
    file = finding.file_name if len(audit.found.names) > 1 else ""
    place = ", ".join(filter(None, (file, f"line {finding.line}"))) if finding.line else ""
    first, *rest = filter(None, (finding.bet, finding.message, place, finding.link))
    yield f"{finding.level:8}{first}"
    yield from (_INDENT + each for each in rest)


def _findings(audit: HouseAudit, answer: wording.HistoryAnswer) -> Iterator[str]:
    for fold in answer.folds:
        for finding in fold.shown:
            yield from _finding(audit, finding)
        if fold.more:
            yield f"{_INDENT}{fold.label}: --findings FILE.csv writes every one."
    for commitment, waiting in list(audit.missing_seeds.items())[:_MOST_MISSING]:
        yield f"seed missing for {_counted(waiting, 'round')}, with the hash {commitment}"
    if (more := len(audit.missing_seeds) - _MOST_MISSING) > 0:
        yield f"{_INDENT}and {_counted(more, 'more seed')}: --findings FILE.csv lists them."
    for each in audit.terminating_hashes:
        yield f"compare with the published terminating hash: {each}"


def _money(audit: HouseAudit) -> Iterator[str]:
    if audit.statement:
        yield from audit.statement.sentences()
    for currency, money in audit.money.items() if len(audit.money) > 1 else ():
        unit = CurrencyUnit(currency, money.places, money.staked)
        staked, result = unit.figure(money.staked), unit.figure(money.result, signed=True)
        yield f"{currency}: {result} on {staked} staked in {_counted(money.rounds, 'bet')}"


def _limits(audit: HouseAudit) -> Iterator[str]:
    if summary := audit.statistics_summary:
        yield summary
    if code_of(summary) == "odd":
        yield from (
            f"{_INDENT}{each.looked_at}: p = {each.p_value:.2g}" for each in audit.statistics
        )
    if not (audit.witness or audit.proof):
        yield "An audit cannot show that this is the history you were shown at the time."
        if "fairhand" in audit.operators:
            yield "Your browser's log can: give it with --witness."
