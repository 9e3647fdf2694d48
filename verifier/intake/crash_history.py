"""A table or list of crash points. It offers every column that may count: the chains choose."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from statistics import median_low

from games.fair import budget
from verifier.engine.evidence import CrashHistory, JsonRecords, Points
from verifier.intake.tables import Table

Rows = Iterable[tuple[int, Sequence[str]]]  # each with its line

_SAMPLE = 200
_MOST_COLUMNS = 40
_POINT = re.compile(
    r"\s*[xX×]?\s*([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3})+(?=\.))(?:\.([0-9]{1,30})|,([0-9]{1,2}))?\s*[xX×]?\s*"
)
_NUMBER = re.compile(r"\s*(?:(?:game|round)\s*)?#?\s*([0-9]{1,12})(?:\.0)?\s*", re.IGNORECASE)
_HASH = re.compile(r"\s*(?:0x)?([0-9a-fA-F]{64})\s*")
_OF_RESULTS = re.compile("crash|bust|bang|multipl|odds|coef|result|valor|value|point", re.I)
_OF_ROUNDS = re.compile("game|round", re.IGNORECASE)
_OF_BETS = re.compile("seed|nonce|roll", re.IGNORECASE)


class _Hundredths(dict[str, int | None]):
    """Results repeat, so each spelling is read once. Further decimals are cut."""

    def __missing__(self, cell: str) -> int | None:
        budget.draw()
        parts = _POINT.fullmatch(cell)
        self[cell] = point = parts and int(
            parts[1].replace(",", "") + (parts[2] or parts[3] or "")[:2].ljust(2, "0")
        )
        return point


def _found(pattern: re.Pattern[str], cell: str) -> str | None:
    budget.draw()
    return match[1].lower() if (match := pattern.fullmatch(cell)) else None


def _numbers(cells: Sequence[str]) -> list[int | None]:
    return [
        int(digits)
        if (digits := cell if cell.isdecimal() and len(cell) < 13 else _found(_NUMBER, cell))
        else None
        for cell in cells
    ]


def _is_data(cells: Sequence[str]) -> bool:
    return any(_POINT.fullmatch(cell) or _HASH.fullmatch(cell) for cell in cells)


def _scale(sample: Sequence[str], is_named: bool) -> int | None:
    """1 for multipliers, 100 for hundredths, and None for what is no list of crash points."""
    points = [p for p in map(_Hundredths().__getitem__, sample) if p is not None]
    if not points or 2 * len(points) < sum(bool(cell.strip()) for cell in sample):
        return None
    if 20 * sum(0 < p < 100 for p in points) > len(points) or not any(points):
        return None
    middle = median_low(points)  # near 2.00 at every site
    is_counter = len(points) > 2 and points == list(range(points[0], points[-1] + 1, 100)[:_SAMPLE])
    if is_counter:
        return None
    if 10_000 <= middle <= 50_000 and all(p % 100 == 0 and not 0 < p < 10_000 for p in points):
        return 100 if len(points) >= 8 or is_named else None
    is_marked = any(cell.rstrip().endswith(("x", "×")) for cell in sample)
    if is_marked or (is_named and len(points) < 20 and middle < 2_000):
        return 1
    has_decimals = any(p % 100 for p in points)
    return 1 if middle <= 500 and has_decimals and len(set(points)) >= 3 else None


def _as_one_list(rows: Sequence[tuple[int, Sequence[str]]]) -> bool:
    """Whether a line holds many results, and nothing else."""
    sample = [[cell for cell in cells if cell.strip()] for _, cells in rows[:_SAMPLE]]
    cells = [cell for row in sample for cell in row]
    columns = list(zip_longest(*sample, fillvalue=""))[:3]
    return (
        len(columns) > 2
        and all(map(_POINT.fullmatch, cells))
        and bool(_scale(cells, is_named=False))
        and (len(sample) < 8 or all(_scale(each, is_named=False) for each in columns))
    )


def read(table: Rows) -> CrashHistory | None:
    """None if no column looks like crash points or their hashes."""
    rows = list(table)
    if rows and rows[0][1] and rows[0][1][0].startswith("["):  # a JSON list of bare numbers
        rows = [(line, [c.strip('[]" ')]) for line, cells in rows for c in cells if c.strip("[] ")]
    if all(len(cells) <= 1 for _, cells in rows[:_SAMPLE]) and any(
        len(cell.split()) > 1 for _, cells in rows[1:_SAMPLE] or rows for cell in cells
    ):
        rows = [(line, " ".join(cells).split()) for line, cells in rows]
    start = next((at for at, row in enumerate(rows[:_SAMPLE]) if _is_data(row[1])), None)
    if start is None:
        return None
    header = next((cells for _, cells in reversed(rows[:start]) if any(cells)), ())
    if any(map(_OF_BETS.search, header)):
        return None
    del rows[:start]
    if not header and _as_one_list(rows):
        rows = [(line, [cell]) for line, cells in rows for cell in cells if cell.strip()]
    history, hundredths = CrashHistory([line for line, _ in rows]), _Hundredths()
    width = min(_MOST_COLUMNS, max(len(cells) for _, cells in rows[:_SAMPLE]))
    for at in range(width):
        budget.draw()
        heading = header[at] if at < len(header) else ""
        cells = [row[at] if at < len(row) else "" for _, row in rows]
        sample = cells[:: len(cells) // _SAMPLE + 1]
        is_named = bool(_OF_RESULTS.search(heading))
        if scale := _scale(sample, is_named):
            points = list(map(hundredths.__getitem__, cells))
            points = points if scale == 1 else [p and p // scale for p in points]
            history.results.append(Points(points, cells, is_named))
        elif 2 * sum(bool(_HASH.fullmatch(cell)) for cell in sample) > len(sample):
            history.hashes.append([_found(_HASH, cell) for cell in cells])
        elif 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in sample) > len(sample):
            history.numbers.append(numbers := _numbers(cells))
            # A column that starts at 0 or 1 may only count the rows.
            if _OF_ROUNDS.search(heading) and not {0, 1} & {numbers[0], numbers[-1]}:
                history.named_numbers = numbers
    history.results.sort(key=lambda each: (each.points.count(None), not each.is_named))
    return history if history.results or (history.hashes and len(rows) > 1) else None


def read_table(table: Table) -> CrashHistory | None:
    """Its first rows decide, so that a table of something else can still be read again."""
    return read(list(islice(table.rows(), _SAMPLE))) and read(table.rows())


def _leaves(record: Mapping[str, object], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{key}.")
        elif not isinstance(value, list):
            yield path + key, "" if value is None else str(value)


def as_rows(records: JsonRecords) -> Rows:
    """A JSON list of rounds, bare or under one key, as a table."""
    header: list[str] = []
    for line, record in records:
        lists = [value for value in record.values() if isinstance(value, list) and len(value) > 1]
        for item in lists[0] if len(lists) == 1 and not header else [record]:
            budget.draw()
            cells = dict(_leaves(item if isinstance(item, dict) else {"value": item}))
            if not header:
                header = list(cells)[:_MOST_COLUMNS]
                yield line, header
            yield line, [cells.get(name, "") for name in header]
