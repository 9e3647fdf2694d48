"""The report's sections, in their order. It names no file, address or account."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from html import escape
from importlib.metadata import version

from games.fair.messages import Message, joined, phrase
from verifier.audit.checklist import UNREAD, ListedCheck, checks_of, tests_of
from verifier.audit.findings import MOST_FINDINGS, Finding, Kind
from verifier.audit.report import commands
from verifier.audit.report.failures import WorkedFailure, place_of
from verifier.audit.report.markup import HEAD, Markup
from verifier.audit.result import Audit
from verifier.audit.scope import Input
from verifier.audit.statement.wording import HELP
from verifier.audit.wording import answer_to
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS

_SHORTEST_NUMBER = 6  # a shorter one may be a nonce or an amount too, and identifies no one there
_MOST_TESTS = 4  # under one check: those with the least p-values
_TITLE = phrase("Audit of a betting history")
_STATUSES = {
    "held": phrase("✓ Held"),
    "failed": phrase("✕ Failed"),
    "doubtful": phrase("? Doubtful"),
    "not_possible": phrase("– Not possible"),
}
_LIMITS = (
    phrase(
        "Fairhand's verifier made this report from records that the player supplied. It shows whether "
        "they agree with the recipe that we hold for the casino. It does not show who changed what."
    ),
    phrase(
        "It cannot show that these commitments, seeds and stakes are the ones shown and sent before "
        "play, or that no bet was left out, refused or delayed."
    ),
    phrase(
        "Statistics can raise a doubt, and never prove cheating or fairness. Together our tests doubt "
        "fair play at most 1 time in 1,000, unless only the worst bets were given. A small bias can "
        "pass them."
    ),
    phrase("A fair game still has its edge. Deposits, withdrawals and bonuses were not looked at."),
)
_PRIVATE = phrase(
    "This report holds no file name, address or account id. Seeds and times stand as they were, and "
    "the casino can tell the player by them."
)


@dataclass
class SavedReport:
    audit: Audit
    signatures: Sequence[str]  # what there is to say about the house's
    walker: Walker
    language: str = "en"
    worded: Callable[[str], str] = str  # puts a message into that language

    @cached_property
    def _worked(self) -> list[WorkedFailure]:
        """Once, though a page offers the report with and without bet numbers."""
        return [WorkedFailure.of(each, self.walker) for _, each in self.audit.found.disputed]

    def html(self, *, bet_numbers: bool = True) -> str:
        audit, markup = self.audit, Markup(self.worded)
        failures = [] if audit.errors else [found for found, _ in audit.found.disputed]
        others = [] if audit.errors else [k for k in audit.found.by_kind if k.level != "failure"]
        if not bet_numbers:
            markup = markup.without(_numbers_in([*failures, *(k.first[0] for k in others)]))
            failures = list(map(_unnumbered, failures))
        parts = [
            f'<!doctype html>\n<html lang="{escape(self.language)}">',
            HEAD,
            *_opening(audit, markup),
            *(markup.tag("p", each) for each in self.signatures if each not in audit.summary),
            *_checks(audit, markup),
            *self._failures(failures, markup),
            *_remarks(others, audit, markup),
            *_statement(audit, markup),
            markup.tag("h2", phrase("The limits of the method")),
            _listed(markup, (*_LIMITS, _PRIVATE)),
            "" if bet_numbers else markup.tag("p", phrase("Bet numbers are left out.")),
            *_inputs(audit, markup),
        ]
        return "\n".join(filter(None, parts)) + "\n"

    def _failures(self, failures: Sequence[Finding], markup: Markup) -> Iterator[str]:
        if not failures:
            return
        yield markup.tag("h2", phrase("What failed"))
        if (total := self.audit.found.totals["failure"]) > (shown := len(failures)):
            cut = phrase(
                "These are the first {shown} of {total:,} failures.", shown=shown, total=total
            )
            yield markup.tag("p", cut)
        for number, (found, worked) in enumerate(zip(failures, self._worked, strict=True), 1):
            yield "<section>" + "\n".join(worked.parts(number, found, markup)) + "</section>"


def _numbers_in(findings: Iterable[Finding]) -> dict[str, str]:
    """A message may quote a number, and a casino may use it as a seed."""
    numbers = set()
    for found in findings:
        numbers |= {found.bet_id, *(str(part.values.get("number", "")) for part in _parts(found))}
    return {number: "BET_NUMBER" for number in numbers if len(number) >= _SHORTEST_NUMBER}


def _parts(found: Finding) -> list[Message]:
    """Of the bet's name: its date, game, stake and number."""
    parts = found.bet.values.values() if isinstance(found.bet, Message) else ()
    return [each for each in parts if isinstance(each, Message)]


def _unnumbered(found: Finding) -> Finding:
    kept = [part for part in _parts(found) if "number" not in part.values]
    return replace(found, bet_id="", bet=joined("", *kept, by=", "))


def _listed(markup: Markup, texts: Iterable[str]) -> str:
    return "<ul>" + "".join(markup.tag("li", text) for text in texts) + "</ul>"


def _opening(audit: Audit, markup: Markup) -> Iterator[str]:
    yield markup.tag("title", _TITLE)
    yield markup.tag("h1", _TITLE)
    yield markup.tag(
        "p", UNREAD if audit.errors else audit.summary, "summary"
    )  # it may name a file
    answer = answer_to(audit)
    yield from (markup.tag("p", each) for each in answer.grounds)
    if answer.account:
        yield _listed(markup, answer.account)
    unknown = phrase("Not known")
    casinos = sorted(OPERATORS[slug].name for slug in audit.operators & OPERATORS.keys())
    days = [_day(at) for at in audit.scope.period or ()]
    facts = [
        (phrase("Casino"), joined(*casinos, by=", ") if casinos else unknown),
        (phrase("Period (UTC)"), " – ".join(dict.fromkeys(days)) or unknown),
        (phrase("Rounds"), phrase("{count:,}", count=audit.rounds)),
        (phrase("Checked by"), f"Fairhand {version('fairhand')}"),
    ]
    yield f'<dl id="facts">{markup.rows(facts[-1:] if audit.errors else facts)}</dl>'


def _day(at: int) -> str:
    return datetime.fromtimestamp(at // 1_000, UTC).date().isoformat()


def _statement(audit: Audit, markup: Markup) -> Iterator[str]:
    if audit.statement:
        yield markup.tag("h2", phrase("How you did, and why"))
        # The pointer to help is for the player, and this page is for others.
        yield _listed(markup, (each for each in audit.statement.sentences() if each != HELP))


def _checks(audit: Audit, markup: Markup) -> Iterator[str]:
    yield markup.tag("h2", phrase("The checks"))
    yield '<ol id="checks">'
    for check in checks_of(audit):
        yield (
            f'<li class="{check.status}"><header>{markup.tag("h3", check.kind.name)}'
            f"{markup.tag('strong', _status(check))}</header>{markup.tag('p', check.reason)}"
            f"{''.join(markup.tag('small', each) for each in _figures(check, audit))}</li>"
        )
    yield "</ol>"


def _status(check: ListedCheck) -> str:
    if check.status == "held" and check.counts["unchecked"]:
        return phrase("✓ Held where checked")
    return _STATUSES[check.status]


def _figures(check: ListedCheck, audit: Audit) -> Iterator[str]:
    if check.status != "not_possible":
        yield _counts(check)
        for test in sorted(tests_of(check.kind, audit), key=lambda each: each.p_value)[
            :_MOST_TESTS
        ]:
            name = test.name if isinstance(test.name, Message) else ""
            yield joined(joined(name, test.looked_at, by=": "), f"(p = {test.p_value:.2g})")


def _counts(check: ListedCheck) -> str:
    counts = check.counts
    checked = {
        "rounds": phrase("Rounds checked: {checked:,}.", **counts),
        "pairs": phrase("Seed pairs checked: {checked:,}.", **counts),
        "files": phrase("Files checked: {checked:,}.", **counts),
    }
    said = {
        "checked": checked[check.kind.unit],
        "failed": phrase("Failures: {failed:,}.", **counts),
        "doubtful": phrase("Doubts: {doubtful:,}.", **counts),
        "unchecked": phrase("Rounds unchecked: {unchecked:,}.", **counts),
    }
    return joined(*(text for name, text in said.items() if counts[name]))


def _remarks(kinds: Sequence[Kind], audit: Audit, markup: Markup) -> Iterator[str]:
    """The first finding of each kind, and then what the checks rest on."""
    texts: list[str] = []
    for kind in kinds:
        found, more, place = kind.first[0], kind.count - 1, place_of(kind.first[0])
        texts.append(
            joined(
                found.message,
                place and phrase("({place})", place=place),
                phrase("More of this kind: {more:,}.", more=more) if more > 0 else "",
            )
        )
    if not audit.errors:
        texts.append(audit.statistics_summary)
        texts += [joined(f"{each.game}:", each.words, each.fit) for each in audit.recipes]
        texts += [
            phrase("Compare with the terminating hash published before play: {hash!s}", hash=each)
            for each in audit.terminating_hashes[:MOST_FINDINGS]
        ]
    if any(texts):
        yield markup.tag("h2", phrase("Doubts, and what was left unchecked"))
        yield _listed(markup, texts)


def _inputs(audit: Audit, markup: Markup) -> Iterator[str]:
    yield markup.tag("h2", phrase("The inputs, and how to repeat this audit"))
    if not audit.scope.inputs:
        yield markup.tag("p", phrase("No file was read."))
        return
    yield '<ul id="inputs">'
    before = 0
    for given in audit.scope.inputs:
        size = Message("", "{count:,} byte", "{count:,} bytes", count=given.size)
        about = joined(_input_name(given, before), size, "SHA-256", by=", ")
        yield f"<li>{markup.text(about)} <code>{given.sha256}</code></li>"
        before += given.files
    yield "</ul>"
    how = phrase(
        "With this version of Fairhand installed, run these lines in a folder that holds just those "
        "files, under any names. They copy each file to a name made of its SHA-256, so a changed file "
        "is not found. A history that was pasted, or read from an account, has no file yet: save it, "
        "and give its full path in place of its hash."
    )
    yield markup.tag("p", how)
    yield markup.lines(commands.repeating(audit.scope), "commands")


def _input_name(given: Input, before: int) -> str:
    if given.role == "witness":
        return phrase("Witness log")
    if given.role == "seeds":
        return phrase("Revealed seeds") if given.name else phrase("Revealed seeds, as typed")
    if given.files == 1:
        return phrase("File {number}", number=before + 1)
    return phrase(
        "A zip of files {first} to {last}, in the order of their names",
        first=before + 1,
        last=before + given.files,
    )
