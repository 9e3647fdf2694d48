"""An audit's files: unzipped, and read one after another into its auditor."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import IO

from games.fair import budget
from games.fair.messages import Message, code_of
from verifier.audit.ahead import checked_ahead
from verifier.audit.auditor import Auditor
from verifier.audit.crash_history import Placing
from verifier.audit.options import Options
from verifier.audit.quoting_files import about_a_file
from verifier.audit.result import Audit
from verifier.audit.scope import Input
from verifier.audit.seeds import revealed_seeds
from verifier.engine.evidence import CrashHistory, CutShort, Origin, Remark, Unreadable
from verifier.engine.file_reader import Reader
from verifier.intake import containers, headings
from verifier.intake import files as intake
from verifier.intake.containers import Member
from verifier.intake.opening import MOST_FILES, TOO_MANY, Allowance, open_text
from verifier.intake.tables import TextTable

NamedFiles = Sequence[tuple[str, IO[bytes]]]

_BETWEEN_REPORTS = 1_000
_ASKED_ABOUT = ("unknown_file", "column_needed", "column_twice", "ignored_column", "no_such_column")
_NO_HISTORY = ("unknown_file", "not_text", "empty_file", "picture")
_MOST_SEED_BYTES = 1 << 20
_NAMED_FOR_SEEDS = re.compile(r"(?i)seed[^/]{0,255}$")
_CUT_SHORT = Message("cut_short", "The file is cut short here. Download it again.")


def unzipped(files: NamedFiles, inputs: Sequence[Input], allowance: Allowance) -> list[Member]:
    """Notes in each file's input how many it holds."""
    members: list[Member] = []
    for number, (name, file) in enumerate(files, 1):
        budget.check()
        try:
            held = containers.members(name, file, allowance)
        except Unreadable as refusal:
            raise Unreadable(placed(refusal, [name for name, _ in files], number)) from None
        inputs[number - 1].files = len(held)
        members += held
        if allowance.left is not None and len(members) > MOST_FILES:
            raise Unreadable(TOO_MANY)
    return members


def may_hold_seeds(name: str) -> str:
    """The part of a file's name that makes us look for seeds in it, if there is one."""
    if _NAMED_FOR_SEEDS.search(name):
        return "-seeds"
    return ".txt" if name.lower().endswith(".txt") else ""


def seeds_among(members: Sequence[Member]) -> dict[int, dict[str, str]]:
    """By file, the seeds in loose text beside the histories. Only one that fits is ever used."""
    found, left = {}, _MOST_SEED_BYTES if len(members) > 1 else 0
    for number, member in enumerate(members, 1):
        if may_hold_seeds(member.name) and member.size < left:
            with suppress(Unreadable, CutShort):  # reading it as a history will name it
                text = open_text(member.open(), Allowance())[0].read(left)
                left -= len(text)
                if _NAMED_FOR_SEEDS.search(member.name) or re.search("[0-9a-fA-F]{64}", text):
                    found[number] = revealed_seeds(text)
    return found


def read(
    members: Sequence[Member],
    wanted: Mapping[int, Reader],
    auditor: Auditor,
    options: Options,
    allowance: Allowance,
    with_seeds: Collection[int],
) -> Iterator[Fraction]:
    """Yields the share read. `wanted` numbers the members to read, each with a reader to try first."""
    found, before, strays = auditor.audit.found, 0, 0
    total = sum(each.size for each in members) or 1
    told = {"operator": options.operator.strip(), "game": options.game.strip()}
    processes = options.processes if allowance.left is None else 1
    ahead = checked_ahead([members[number - 1] for number in wanted], auditor.checker, processes)
    for (number, reader), bets in zip(wanted.items(), ahead, strict=True):
        member, line, tables = members[number - 1], 0, _Tables(options.columns)
        if bets:
            for bet in bets:
                auditor.add(bet, number)
            yield Fraction(before := before + member.size, total)
            continue
        is_of_seeds = number in with_seeds and _NAMED_FOR_SEEDS.search(member.name)
        try:
            file = member.open()
            for count, item in enumerate(intake.read(file, allowance, [reader], told, tables.meet)):
                if isinstance(item, CrashHistory):
                    if item.results or not is_of_seeds:  # bare seeds look like a chain's hashes
                        yield from Placing(item, auditor, options.operator, number).run()
                    continue
                auditor.add(item, number)
                if isinstance(item, Remark):
                    tables.doubt(item.code)
                line = max(line, item.line)
                if count % _BETWEEN_REPORTS == 0:
                    yield Fraction(before + file.tell(), total)
        except CutShort:
            found.add("gap", _CUT_SHORT, Origin(line=line + 1, file=number))
        except Unreadable as refusal:
            tables.doubt(code := code_of(refusal.message), 0)
            strays += 1  # a note or a picture may lie beside the histories
            is_stray = code in _NO_HISTORY and strays < len(members)
            if is_stray and is_of_seeds:
                continue
            found.add("gap", refusal.message, Origin(line=refusal.line, file=number), "unreadable")
            if not is_stray:
                tables.ask(auditor.audit)
                raise Unreadable(placed(refusal, found.names, number)) from None
        tables.ask(auditor.audit)
        before += member.size


@dataclass
class _Tables:
    """Hands each table of a file the columns that we were told of, and asks about the first in doubt."""

    columns: Mapping[str, str]
    met: list[TextTable] = field(default_factory=list)
    doubted: TextTable | None = None

    def meet(self, table: TextTable) -> TextTable:
        table.told = {heading.casefold(): name for name, heading in self.columns.items()}
        self.met.append(table)
        return table

    def doubt(self, code: str, sheet: int = -1) -> None:
        if self.met and code in _ASKED_ABOUT:
            self.doubted = self.doubted or self.met[sheet]

    def ask(self, audit: Audit) -> None:
        """Only once its reader is done, from whom this would take lines."""
        if self.doubted and not audit.asking:
            audit.asking = headings.first_rows(self.doubted)


def placed(refusal: Unreadable, names: Sequence[str], number: int) -> str:
    file = names[number - 1] if len(names) > 1 else ""
    code, why, line = code_of(refusal.message), about_a_file(refusal.message), refusal.line
    if file and line:
        return Message(code, "File {file!s}, line {line}: {why}", file=file, line=line, why=why)
    if file:
        return Message(code, "File {file!s}: {why}", file=file, why=why)
    return Message(code, "Line {line}: {why}", line=line, why=why) if line else why
