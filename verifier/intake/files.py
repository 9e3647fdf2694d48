"""A file of any kind that we read, told by its content."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import IO

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.evidence import (
    Confirmed,
    CrashHistory,
    Evidence,
    JsonRecords,
    Medium,
    Remark,
    Unreadable,
)
from verifier.intake import containers, crash_history, data_sets, dicebot, layouts, spreadsheet
from verifier.intake.csv_file import NoHeader
from verifier.intake.json_records import json_records
from verifier.intake.opening import Allowance, open_text
from verifier.intake.tables import Table, tables
from verifier.schemes.fairhand import export
from verifier.schemes.stake import archive

Items = Iterator[Evidence | Confirmed | CrashHistory | Remark]

_JSON_START = re.compile(r"[\s\ufeff]*(\[\s*([\[{\]]|$)|\{)")


def read(
    file: IO[bytes],
    allowance: Allowance,
    watch: Callable[[JsonRecords], JsonRecords] = iter,
    told: Mapping[str, str] | None = None,
    meet: Callable[[Table], Table] = lambda table: table,
    medium: Medium = export.EXPORT,
) -> Items:
    """An export's records pass through `watch`, and tables through `meet`.

    `told` fills in a spreadsheet's rows, and `medium` is what an export is held to.
    """
    if containers.is_workbook(file := containers.rewindable(file)):
        return _sheets(map(meet, tables(file, allowance)), told or {})
    file.seek(0)
    if dicebot.recognises(file):
        return dicebot.read(file, allowance)
    text, preview = open_text(file, allowance)
    if not preview.strip("\ufeff \t\r\n") and len(preview) < 1_000:
        raise Unreadable(Message("empty_file", "The file is empty."))
    if dicebot.OWN_ROLLS.match(preview):
        raise Unreadable(dicebot.NO_EVIDENCE)
    if data_sets.OPENING.match(preview):
        if named := data_sets.identify(data := layouts.whole(text)):
            return data_sets.read(data, *named)
        text = layouts.reopened(data)
    if not _JSON_START.match(preview):
        return _table(meet(Table(text)), told or {})
    records = json_records(layouts.with_commas(text, preview))
    if (first := next(records, None)) is None:
        return iter(())
    if export.recognises(first[1]):
        return export.Export(medium).read(watch(chain([first], records)))
    if own := layouts.site_records(first[1], chain([first], records)):
        return own
    if archive.recognises(first[1]):
        return archive.read(chain([first], records))
    if history := crash_history.read(crash_history.as_rows(chain([first], records))):
        return iter([history])
    unknown = Message(
        "unknown_json",
        "This JSON is neither a Fairhand export, which opens with its header, nor a Stake bet archive, "
        "nor another layout that we read.",
    )
    raise Unreadable(unknown, first[0])


def _table(table: Table, told: Mapping[str, str]) -> Items:
    """Raises `NoHeader` at once if no reader takes it."""
    try:
        return spreadsheet.read(table, told)
    except NoHeader:
        is_crash = told.get("game", "").lower() in ("", "crash")
        if is_crash and (history := crash_history.read_table(table)):
            return iter([history])
        raise


def _sheets(sheets: Iterable[Table], told: Mapping[str, str]) -> Items:
    """Every sheet that can be read. The others are named."""
    refused, any_read = [], False
    for table in sheets:
        try:
            reading = _table(table, told)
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
        yield Remark("gap" if why.line else "note", note.code, note)
