"""The date of each row of a table. Whether 03/04 is in March, only the other rows can tell."""

from collections.abc import Iterator

from games.fair.refusal import Refusal
from verifier.engine import dates
from verifier.engine.evidence import CutShort
from verifier.intake.csv_file import Row

MOST_HELD = 10_000

DatedRows = Iterator[tuple[Row, int | None]]


def dated(rows: Iterator[Row]) -> DatedRows:
    held: list[Row] = []  # from the first whose date can be read in two ways
    day_first: bool | None = None
    try:
        for row in rows:
            held.append(row)
            if day_first is None and _may_be_swapped(row.when):
                day_first = dates.is_day_first(row.when)
            if day_first is not None or len(held) == MOST_HELD or not _is_unclear(held[0].when):
                yield from _released(held, day_first)
    except (CutShort, Refusal):  # the rows before a cut are still worth checking
        yield from _released(held, day_first)
        raise
    yield from _released(held, day_first)


def _may_be_swapped(when: str) -> bool:
    return bool(when) and not when[:4].isdigit()


def _is_unclear(when: str) -> bool:
    return _may_be_swapped(when) and dates.read(when) != dates.read(when, True)


def _released(held: list[Row], day_first: bool | None) -> DatedRows:
    yield from ((row, dates.read(row.when, day_first) if row.when else None) for row in held)
    held.clear()
