"""Any table as lines of text cells: CSV with any separator, or a sheet of a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import islice
from typing import IO

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import Medium, Unreadable
from verifier.intake import containers
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE, Allowance, reopened

_KEPT, _SAMPLED = 10_200, 200  # lines
_STATED = re.compile(r'\ufeff?"?sep=([^\w"\n])', re.IGNORECASE)
_PADDING = " \t\r\n\xa0\u202f\u3000\ufeff\0\x1a"


class TextTable:
    """It can be read again from its start, by whoever has not gone past its first 10,000 lines."""

    medium = Medium(in_cells=True, is_headed=True)

    def __init__(self, text: IO[str], sheet: str = "") -> None:
        self.source: Iterator[str] = iter(partial(text.readline, MAX_RECORD + 2), "")
        self.sheet = sheet
        self.told: Mapping[str, str] = {}  # folded heading -> field, as the person has told us
        self.kept: list[bytes] = []  # one emoji makes a `str` four times as large
        self.row_length = 0  # so far: quoted cells let a row go on over many lines

    def lines(self) -> Iterator[str]:
        yield from map(bytes.decode, self.kept)
        for line in self.source:
            budget.check()
            if len(self.kept) < _KEPT:
                self.kept.append(line.encode())
            yield line

    def place(self, line: int) -> int:
        """Where one of its lines stands in the file."""
        return line

    @cached_property
    def delimiter(self) -> str:
        """The one that cuts most lines into the same number of cells. A tie goes against the comma."""
        sample = [line[: 1 << 14] for line in islice(self.lines(), _SAMPLED)]
        if stated := next(filter(None, map(_STATED.match, sample)), None):
            return stated[1]

        def agreeing(delimiter: str) -> tuple[int, int]:
            widths = (len(next(csv.reader([line], delimiter=delimiter), [])) for line in sample)
            counts = Counter(width for width in widths if width > 1)
            return max(counts.values(), default=0), counts.total()

        return "," if self.sheet else max("\t;|,", key=agreeing)

    def rows(self, split: Callable[[str], str] | None = None) -> Iterator[tuple[int, list[str]]]:
        """Each row that holds something, with its line, and its cells trimmed.

        `split` puts tabs between a line's cells, where no one delimiter parts them.
        """
        lines = map(split, self._whole_lines()) if split else self._whole_lines()
        reader = csv.reader(
            lines, delimiter="\t" if split else self.delimiter, skipinitialspace=True
        )
        try:
            for row in reader:
                self.row_length = 0
                if any(cells := [cell.strip(_PADDING) for cell in row]):
                    yield self.place(reader.line_num), cells
        except csv.Error:
            why = Message("open_quote", "A quotation mark opens and never closes.")
            raise Unreadable(why, reader.line_num) from None

    def _whole_lines(self) -> Iterator[str]:
        self.row_length = 0
        for number, line in enumerate(self.lines(), 1):
            self.row_length += len(line)
            if self.row_length > MAX_RECORD + 1:
                raise Unreadable(RECORD_TOO_LARGE, number)
            yield line.lstrip("\ufeff")


def tables(workbook: IO[bytes], allowance: Allowance) -> list[TextTable]:
    sheets = containers.sheets(workbook, allowance)
    return [TextTable(reopened(text.encode()), name) for name, text in sheets]
