"""The one engine behind the audit page, the history button and `fairhand audit`."""

import hashlib
import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import IO

from games.fair import budget
from games.fair.messages import Message, code_of
from games.fair.refusal import Refusal
from verifier.audit.crash_history import Placing
from verifier.audit.findings import Audit, Finding
from verifier.audit.fold import Fold
from verifier.audit.receipts.gathering import Gathered
from verifier.audit.unlisted import Unlisted
from verifier.audit.wording import about_a_file
from verifier.engine.evidence import CrashHistory, CutShort, Evidence, Remark, Unreadable
from verifier.engine.inputs import MAX_SEED, visible
from verifier.intake import containers, headings
from verifier.intake import files as intake
from verifier.intake.opening import MOST_FILES, TOO_MANY, Allowance
from verifier.intake.tables import Table
from verifier.intake.witness_log import read_log
from verifier.schemes.fairhand import export

_BETWEEN_REPORTS = 1_000
_ASKED_ABOUT = ("unknown_file", "column_needed", "column_twice", "ignored_column", "no_such_column")
_NO_HISTORY = ("unknown_file", "unknown_json", "not_text", "empty_file")
_CUT_SHORT = Message("cut_short", "The file is cut short here. Download it again.")
_OVER_BUDGET = Message(
    "limit",
    "The audit stopped at the limit of work for one request, and the rest is unchecked. "
    "`fairhand audit` on the command line has no limit.",
)


def revealed_seeds(text: str) -> dict[str, str]:
    """Each word and line of loose text, under the commitment that it would be the seed of."""
    words = {*re.findall(r"[0-9A-Za-z_-]{8,}", text), *map(visible, text.splitlines())}
    words |= {word.lower() for word in words}
    return {
        hashlib.sha256(w.encode(errors="replace")).hexdigest(): w
        for w in words
        if 0 < len(w) <= MAX_SEED
    }


def run(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None = None
) -> Generator[Fraction, None, Audit]:
    """Yields the share read. One unreadable file makes the whole audit `invalid`."""
    try:
        yield from _read_all(audit, files, allowance, log)
    except budget.Spent:
        # Nothing is concluded from what is missing, since it may lie in the unread rest.
        audit.totals["gap"] += 1
        # Placed before every other gap, so that a long list of them cannot hide it.
        audit.kept.append(stopped := Finding("gap", _OVER_BUDGET.code, 1, 0, _OVER_BUDGET, None))
        if audit.on_finding:
            audit.on_finding(stopped)
    return audit


def _read_all(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None
) -> Generator[Fraction, None, Audit]:
    try:
        gathered = Gathered(audit)
        if log:
            gathered.add_log(read_log(log, allowance), 0)
    except Refusal as refusal:
        audit.errors["key" if refusal.field == "key" else "witness"] = refusal.message
        return audit
    members = _unzipped(audit, files, allowance)
    if audit.errors:
        return audit
    try:
        gathered.gather(members, allowance)
    except Unreadable as refusal:
        if audit.file:
            audit.errors["file"] = _placed(refusal, audit.names, audit.file)
        else:
            audit.errors["witness"] = refusal.message
        return audit
    fold, before, strays, tables = Fold(audit), 0, 0, _Tables(audit)
    total, unlisted = sum(each.size for each in members) or 1, Unlisted(audit)
    told = {"operator": audit.operator.strip(), "game": audit.game.strip()}
    for audit.file, member in enumerate(members, 1):
        if gathered.is_read(audit.file):
            continue
        line, tables.met = 0, []
        medium = export.SIGNED if audit.file in gathered.judge.exports else export.EXPORT
        try:
            file = member.open()
            for count, item in enumerate(
                intake.read(file, allowance, gathered.watch, told, tables.meet, medium)
            ):
                if isinstance(item, CrashHistory):
                    yield from Placing(item, fold).run()
                    continue
                if isinstance(item, Evidence) and unlisted.takes(item):
                    for bet in unlisted.add(item):
                        fold.add(bet)
                else:
                    fold.add(item)
                if isinstance(item, Remark):
                    tables.doubt(item.code)
                line = max(line, item.line)
                if count % _BETWEEN_REPORTS == 0:
                    yield Fraction(before + file.tell(), total)
        except CutShort:
            audit.find("gap", _CUT_SHORT.code, line + 1, _CUT_SHORT)
        except Unreadable as refusal:
            tables.doubt(code := code_of(refusal.message), 0)
            tables.ask()
            audit.find("gap", "unreadable", refusal.line, refusal.message)
            strays += 1  # a zip may hold a note or a picture beside its histories
            if not (member.is_zipped and code in _NO_HISTORY and strays < len(members)):
                audit.errors["file"] = _placed(refusal, audit.names, audit.file)
                return audit
        tables.ask()
        before += member.size
    for bet in unlisted.finish():
        fold.add(bet)
    fold.finish()
    gathered.finish()
    _mention_unused_seeds(audit)
    return audit


def _unzipped(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance
) -> list[containers.Member]:
    """Also leaves in `audit.names` the name of each. A file that came with none has its number."""
    names = audit.names or [str(number) for number in range(1, len(files) + 1)]
    members: list[containers.Member] = []
    for number, (name, file) in enumerate(zip(names, files, strict=False), 1):
        budget.draw()
        try:
            members += containers.members(name, file, allowance)
        except Unreadable as refusal:
            audit.errors["file"] = _placed(refusal, names, number)
            return []
        if allowance.left is not None and len(members) > MOST_FILES:
            audit.errors["file"] = TOO_MANY
            return []
    audit.names = [each.name for each in members]
    return members


@dataclass
class _Tables:
    """Hands each table the columns that we were told of, and asks about the first in doubt."""

    audit: Audit
    met: list[Table] = field(default_factory=list)  # of the file being read
    doubted: Table | None = None

    def meet(self, table: Table) -> Table:
        table.columns = self.audit.columns
        self.met.append(table)
        return table

    def doubt(self, code: str, sheet: int = -1) -> None:
        if self.met and code in _ASKED_ABOUT:
            self.doubted = self.doubted or self.met[sheet]

    def ask(self) -> None:
        """Only once its reader is done, from whom this would take lines."""
        if self.doubted and not self.audit.asking:
            self.audit.asking = headings.first_rows(self.doubted)
        self.doubted = None


def _mention_unused_seeds(audit: Audit) -> None:
    """Loose text holds labels and hashes too, so only what looks like a server seed counts."""
    if audit.unverified > audit.computed + sum(audit.missing_seeds.values()):
        return  # a bet that could not be read may be the one that a seed belongs to
    known = {str(each).lower() for each in audit.seeds_met}
    known |= {hashed for hashed, seed in audit.seeds.items() if seed.lower() in known}
    unused = sorted(
        seed
        for hashed, seed in audit.seeds.items()
        if re.fullmatch("[0-9a-f]{64}", seed) and known.isdisjoint((seed, hashed))
        if seed not in audit.seeds  # that is the hash of another
    )
    if unused:
        note = Message(
            "unused_seed",
            "{count:,} seed that you gave matches no commitment that was waiting for one: {seeds!s}. "
            "It may be of another pair, mistyped, or a hash and not a seed.",
            "{count:,} seeds that you gave match no commitment that was waiting for one: {seeds!s}. "
            "They may be of other pairs, mistyped, or hashes and not seeds.",
            count=len(unused),
            seeds=", ".join(f"{seed[:8]}…" for seed in unused[:10]),
        )
        audit.find("note", note.code, 0, note)


def _placed(refusal: Unreadable, names: Sequence[str], number: int) -> str:
    file = names[number - 1] if len(names) > 1 else ""
    code, why, line = code_of(refusal.message), about_a_file(refusal.message), refusal.line
    if file and line:
        return Message(code, "File {file!s}, line {line}: {why}", file=file, line=line, why=why)
    if file:
        return Message(code, "File {file!s}: {why}", file=file, why=why)
    return Message(code, "Line {line}: {why}", line=line, why=why) if line else why
