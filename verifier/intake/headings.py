"""Headings that we do not understand: what to show when asking, and the person's answer."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine import inputs
from verifier.engine.evidence import CutShort, Unreadable
from verifier.intake.opening import reopened
from verifier.intake.tables import TextTable
from verifier.intake.vocabulary import field_of

MOST_COLUMNS, MOST_ROWS, LONGEST = 40, 3, 80

_PERSON = re.compile(
    r"(?i)mail|user|name|nick|login|player|account|addr|wallet|phone|token|session|pass|(\b|_)ip"
)
_ADDRESS = re.compile(r"@|(\d{1,3}\.){3}\d|(?i:[0-9a-f]{0,4}:){4}")


class Column(NamedTuple):
    heading: str
    field: str  # what it was read as, if anything
    values: list[str]  # its first few, unless they are personal


def chosen(answers: Iterable[str]) -> dict[str, str]:
    """From `FIELD=HEADING`, each field's heading. The first word on a field or a heading holds."""
    columns: dict[str, str] = {}
    for answer in filter(str.strip, answers):
        name, _, heading = (part.strip() for part in answer.partition("="))
        if not (heading and (field := field_of(name))):
            why = Message(
                "bad_column",
                "{given} should be one of the verifier's fields, “=” and a heading, such as claimed=Roll.",
                given=quoted(answer),
            )
            raise Unreadable(why)
        if heading not in columns.values():
            columns.setdefault(field, heading)
    return columns


def _is_personal(heading: str, cell: str) -> bool:
    is_unread = not field_of(heading) and _PERSON.search(heading)
    return bool(is_unread or _ADDRESS.search(cell) or inputs.is_personal(heading, cell))


def first_rows(table: TextTable) -> list[Column]:
    """By column, under the first row that is about as full as any: a title has fewer cells."""
    try:
        first = b"".join(line.encode() for line in islice(table.lines(), 110))
        start = TextTable(reopened(first), table.sheet)
        rows = [cells[:MOST_COLUMNS] for _, cells in start.rows()]
    except (Unreadable, CutShort):
        return []
    filled = [sum(map(bool, row)) for row in rows]
    if len(rows) < 2 or max(filled) < 2:
        return []
    top = next(at for at, count in enumerate(filled) if 3 * count > 2 * max(filled))
    columns = []
    for at, heading in enumerate(rows[top]):
        if heading and len(heading) <= LONGEST and not _ADDRESS.search(heading):
            cells = (row[at] for row in islice(rows, top + 1, top + 1 + MOST_ROWS) if at < len(row))
            values = [cell[:LONGEST] for cell in cells if cell and not _is_personal(heading, cell)]
            field = table.told.get(heading.casefold(), field_of(heading))
            columns.append(Column(heading, field, values))
    return columns
