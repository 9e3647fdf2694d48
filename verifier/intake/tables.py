"""Any table as lines of text cells: CSV with any separator, or a sheet of a workbook."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import IO

from games.fair import budget
from games.fair.messages import Message
from verifier.intake import containers
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE, Allowance, Unreadable, open_text

_KEPT, _SAMPLED = 10_200, 200  # lines

_PADDING = " \t\r\n\xa0\u202f\u3000\ufeff\0\x1a"


class Table:
    """It can be read again from its start, by whoever has not gone past its first 10,000 lines."""

    def __init__(self, text: IO[str], sheet: str = "") -> None:
        self.text, self.sheet = text, sheet
        self.columns: Mapping[str, str] = {}  # field -> heading, as the person has told us
        self.kept: list[str] = []

    def lines(self) -> Iterator[str]:
        yield from self.kept
        while line := self.text.readline(MAX_RECORD + 2):
            budget.draw()
            if len(self.kept) < _KEPT:
                self.kept.append(line)
            yield line

    @property
    def delimiter(self) -> str:
        """The one that cuts most lines into the same number of cells. A tie goes against the comma."""
        sample = [line[: 1 << 14] for line in islice(self.lines(), _SAMPLED)]

        def agreeing(delimiter: str) -> int:
            widths = (len(next(csv.reader([line], delimiter=delimiter), [])) for line in sample)
            return max(Counter(width for width in widths if width > 1).values(), default=0)

        return "," if self.sheet else max("\t;|,", key=agreeing)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that holds something, with its line, and its cells trimmed."""
        reader = csv.reader(self._whole_lines(), delimiter=self.delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if any(cells := [cell.strip(_PADDING) for cell in row]):
                    yield reader.line_num, cells
        except csv.Error:
            why = Message("open_quote", "A quotation mark opens and never closes.")
            raise Unreadable(why, reader.line_num) from None

    def _whole_lines(self) -> Iterator[str]:
        for number, line in enumerate(self.lines(), 1):
            if len(line) > MAX_RECORD + 1:
                raise Unreadable(RECORD_TOO_LARGE, number)
            yield line.lstrip("\ufeff")


def tables(file: IO[bytes], allowance: Allowance) -> list[Table]:
    """A workbook's sheets, or else the file's text. Its content tells which, never its name."""
    if containers.is_workbook(file := containers.rewindable(file)):
        return [Table(io.StringIO(text), name) for name, text in containers.sheets(file, allowance)]
    file.seek(0)
    return [Table(open_text(file, allowance)[0])]
