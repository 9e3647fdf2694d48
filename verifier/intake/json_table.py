"""A list of JSON objects as a table, with their keys for its headings."""

import io
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping

from games.fair import budget
from verifier.engine.evidence import JsonRecords, Medium
from verifier.intake import vocabulary
from verifier.intake.tables import TextTable

_SAMPLED_ROWS, _SAMPLED_CELLS, _MOST_COLUMNS = 200, 20_000, 200
_MOST_CELLS = 2 * _MOST_COLUMNS  # of one object

Cells = dict[str, str]


class JsonTable(TextTable):
    medium = Medium(is_headed=True)  # no spreadsheet program has had it

    def __init__(self, records: JsonRecords) -> None:
        super().__init__(io.StringIO())
        self.source, self.delimiter = self._as_csv(_rows(records)), ","
        self.places = array("Q")

    def place(self, line: int) -> int:
        return self.places[line - 1]

    def _as_csv(self, rows: Iterator[tuple[int, Cells]]) -> Iterator[str]:
        """The first rows give the headings. A key that comes later is a cell too many."""
        sample, size = [], 0
        try:
            for line, cells in rows:
                sample.append((line, cells))
                size += len(cells)
                if len(sample) == _SAMPLED_ROWS or size > _SAMPLED_CELLS:
                    break
        finally:  # the rows before a cut are still worth checking
            keys = dict.fromkeys(key for _, cells in sample for key in cells)
            header = dict.fromkeys(list(keys)[:_MOST_COLUMNS], "")
            if sample:
                yield self._line(sample[0][0], header)
            yield from self._lines(sample, header)
        yield from self._lines(rows, header)

    def _lines(self, rows: Iterable[tuple[int, Cells]], header: Cells) -> Iterator[str]:
        for line, cells in rows:
            yield self._line(line, (header | cells).values())

    def _line(self, place: int, cells: Collection[str]) -> str:
        self.places.append(place)
        if '"' in "".join(cells):
            cells = [cell.replace('"', '""') for cell in cells]
        return '"' + '","'.join(cells) + '"\n'


def _rows(records: JsonRecords) -> Iterator[tuple[int, Cells]]:
    for count, (line, record) in enumerate(records):
        for item in [record] if count else _unwrapped(record):
            budget.check()
            yield line, _add_leaves({}, item if isinstance(item, dict) else {"value": item})


def _unwrapped(first: Mapping[str, object]) -> list[object]:
    """The list may stand under one key of an object that is no bet itself."""
    lists = [value for value in first.values() if isinstance(value, list) and value]
    if len(lists) != 1 or {"nonce", "hash", "server_seed"} & set(map(vocabulary.meaning, first)):
        return [first]
    return lists[0] if len(lists[0]) > 1 or isinstance(lists[0][0], dict) else [first]


def _add_leaves(cells: Cells, record: Mapping[str, object], path: str = "") -> Cells:
    for key, value in record.items():
        if len(cells) == _MOST_CELLS:
            break
        if isinstance(value, str):
            cells[path + key] = value
        elif isinstance(value, dict):
            _add_leaves(cells, value, f"{path}{key[:80]}.")
        elif isinstance(value, list):
            cells[path + key] = ",".join("…" if isinstance(v, dict) else str(v) for v in value)
        else:
            cells[path + key] = "" if value is None else str(value)
    return cells
