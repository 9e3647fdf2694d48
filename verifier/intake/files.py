"""A file of any kind that we read, told by its content."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import IO

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.evidence import Compared, Confirmed, CrashHistory, Evidence, Remark, Unreadable
from verifier.engine.file_reader import File, Reader
from verifier.intake import containers, crash_history, dicebot, spreadsheet
from verifier.intake.csv_file import NoHeader
from verifier.intake.json_records import NOT_PLAIN, json_records, meta_of, section
from verifier.intake.json_table import JsonTable
from verifier.intake.opening import Allowance, open_text, reopened, whole
from verifier.intake.tables import TextTable, tables
from verifier.schemes import OPERATORS

Items = Iterator[Evidence | Confirmed | Compared | CrashHistory | Remark]

_JSON_START = re.compile(r"[\s\ufeff]*(\[\s*([\[{\]]|$)|\{)")
_AFTER_REMARKS = re.compile(
    r'[\s\ufeff\[]*+(?:(?:(?:```|//|#)[^\n]*+|/\*[^*]*+\*++(?:[^*/][^*]*+\*++)*+/)[\s\[]*+)++\{\s*+"'
)
_DATA_SET = re.compile(r'[\s\ufeff]*\{\s*"(meta|seeds|bets|rounds)"\s*:')


def read(
    raw: IO[bytes],
    allowance: Allowance,
    readers: Sequence[Reader] = (),
    told: Mapping[str, str] | None = None,
    meet: Callable[[TextTable], TextTable] = lambda table: table,
) -> Items:
    """The caller's `readers` are asked first, then the operators'. Anything else is a table.

    `told` fills in a table's rows, and each table passes through `meet`.
    """
    if containers.is_workbook(raw := containers.rewindable(raw)):
        return _sheets(map(meet, tables(raw, allowance)), told or {}, allowance)
    raw.seek(0)
    if dicebot.recognises(raw):
        return dicebot.read(raw, allowance)
    file = _opened(raw, allowance)
    for reader in chain(readers, *(operator.readers for operator in OPERATORS.values())):
        if reader.recognises(file):
            return reader.read(file)
    if not _JSON_START.match(file.preview):
        return _table(meet(TextTable(file.text)), told or {}, allowance)
    table = JsonTable(file.records)
    return _table(meet(table), told or {}, allowance) if any(table.lines()) else iter(())


def _opened(raw: IO[bytes], allowance: Allowance) -> File:
    text, preview = open_text(raw, allowance)
    if not preview.strip("\ufeff \t\r\n") and len(preview) < 1_000:
        raise Unreadable(Message("empty_file", "The file is empty."))
    if dicebot.OWN_ROLLS.match(preview):
        raise Unreadable(dicebot.NO_EVIDENCE)
    if _AFTER_REMARKS.match(preview):
        raise Unreadable(NOT_PLAIN, 1)
    if _DATA_SET.match(preview):
        data = whole(text)  # since its seeds may follow its bets
        text, first = reopened(data), {"meta": meta_of(data)}
        return File(preview, text, first, json_records(text), partial(section, data))
    records = json_records(text)
    if _JSON_START.match(preview) and (record := next(records, None)):
        return File(preview, text, record[1], chain([record], records))
    return File(preview, text)


def _table(table: TextTable, told: Mapping[str, str], allowance: Allowance) -> Items:
    """Raises `NoHeader` at once if no reader takes it."""
    try:
        return spreadsheet.read(table, told)
    except NoHeader:
        game = told.get("game", "").lower()
        if game in ("", "crash") and (history := crash_history.read(table, allowance, bool(game))):
            return iter([history])
        raise


def _sheets(sheets: Iterable[TextTable], told: Mapping[str, str], allowance: Allowance) -> Items:
    """Every sheet that can be read. The others are named."""
    refused, any_read = [], False
    for table in sheets:
        try:
            reading = _table(table, told, allowance)
        except NoHeader as refusal:
            refused.append((table.sheet, refusal))
        else:
            any_read = True
            yield from reading
    if refused and not any_read:
        raise refused[0][1]
    for name, why in refused:
        note = Message(
            "ignored_sheet",
            "The sheet {name} was not understood, so nothing in it was checked.",
            name=quoted(name),
        )
        yield Remark.of("gap" if why.line else "note", note)
