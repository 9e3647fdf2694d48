"""The rows of a CSV file, however it was saved, under the names of its columns."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.fair.messages import Message
from verifier.engine.evidence import CutShort, Unreadable
from verifier.engine.inputs import squashed
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE
from verifier.intake.tables import Table

MOST_ABOVE_HEADER = 100  # lines that are not blank
_LONGEST_HEADER = 1 << 14
_DELIMITERS = ",;\t|"
_NEEDED = ("operator", "game")
_UNKNOWN = Message(
    "unknown_file",
    "This is not a Fairhand export, a Stake bet archive or a spreadsheet of bets. A spreadsheet "
    "needs a header row with operator, game and the verifier's fields, such as server_seed.",
)

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))


class NoHeader(Unreadable):
    """No row names the columns that are needed."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # as written, padding included
    overflows: bool  # it has more cells than the header
    open_end: str  # the column in which the file stops without ending its line, if it does


class CsvFile:
    """`names` and `aliases` give the column for each squashed heading. A name beats an alias."""

    def __init__(
        self,
        table: Table,
        names: Mapping[str, str],
        aliases: Mapping[str, str],
        needed: Sequence[str] = _NEEDED,
    ) -> None:
        self.needed = needed
        self.told = {heading.casefold(): name for name, heading in table.columns.items()}
        self.text, self.names, self.aliases = table.lines(), names, aliases
        self.line = self.size = 0  # the last line read, and the bytes of the record so far
        self.line_ended, self.exhausted = True, False
        self.delimiter, self.header = self._find_header()
        self.columns = self._columns(self.header)
        read = self.columns.values()
        self.unread = [h for at, h in enumerate(self.header) if h.strip() and at not in read]

    def _lines(self) -> Iterator[str]:
        for line in self.text:
            self.line += 1
            self.line_ended = line.endswith("\n")
            self.size += len(line.encode())
            if self.size - self.line_ended > MAX_RECORD:
                raise Unreadable(RECORD_TOO_LARGE, self.line)
            # Joined files bring a BOM each, and some programs pad or mark a file's end.
            yield line.lstrip("\ufeff").rstrip("\0\x1a")
        self.exhausted = True

    def _find_header(self) -> tuple[str, list[str]]:
        delimiters, tried, refusal = _DELIMITERS, 0, NoHeader(_UNKNOWN)
        for line in self._lines():
            self.size = 0
            if stated := re.match(r'"?sep=([^\w"\n])', line, re.IGNORECASE):
                delimiters = stated[1] + _DELIMITERS
            for delimiter in delimiters if len(line) <= _LONGEST_HEADER else "":
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                found = {self._column(cell) for cell in cells} - {""}
                missing = [name for name in self.needed if name not in found]
                if not missing and len(found) >= 2:
                    return delimiter, cells
                if len(found) >= 3:
                    message = Message(
                        "column_needed",
                        "This header needs a column named {names!s}. Or give that beside the file, for all its rows.",
                        names=", ".join(missing),
                    )
                    refusal = NoHeader(message, self.line)
            tried += bool(line.strip(f'{_DELIMITERS} "\n'))
            if tried > MOST_ABOVE_HEADER or self.line > 100 * MOST_ABOVE_HEADER:
                break
        raise refusal

    def _told(self, heading: str) -> str:
        return self.told.get(heading.strip().casefold(), "")

    def _column(self, heading: str) -> str:
        if told := self._told(heading):
            return told
        for key in (squashed(heading), squashed(heading.partition("(")[0])):
            if name := self.names.get(key) or self.aliases.get(key):
                return name
        return ""

    def _columns(self, header: list[str]) -> dict[str, int]:
        columns: dict[str, int] = {}
        exact = {self.names.get(squashed(each)) for each in header if not self._told(each)}
        told = set(map(self._told, header))
        for place, heading in enumerate(header):
            name = self._column(heading)
            beaten = name in told or (name in exact and squashed(heading) not in self.names)
            if not name or (beaten and not self._told(heading)):
                continue
            if name in columns:
                message = Message(
                    "column_twice",
                    "Columns {one} and {other} both hold {name!s}. Remove or rename one, or say which is meant.",
                    one=columns[name] + 1,
                    other=place + 1,
                    name=name,
                )
                raise Unreadable(message, self.line)
            columns[name] = place
        return columns

    def rows(self) -> Iterator[Row]:
        # Spaces before an opening quote are padding, but elsewhere they may be part of a seed.
        padded_quote = re.compile(f'(^|{re.escape(self.delimiter)}) +"')
        lines = (
            padded_quote.sub(r'\1"', each)
            if ' "' in each and _is_padded(each, self.delimiter)
            else each
            for each in self._lines()
        )
        width, ragged, start = len(self.header), False, self.line + 1
        for cells in csv.reader(lines, delimiter=self.delimiter):
            line, start, self.size = start, self.line + 1, 0
            if self.exhausted:  # inside a quoted cell
                if self.line > line:
                    raise Unreadable(
                        Message("open_quote", "A quotation mark opens here and never closes."), line
                    )
                raise CutShort
            if not "".join(cells).strip("\0 \t\n\xa0") or self._is_header(cells):
                continue
            short = len(cells) <= max(self.columns.values())
            if short and not self.line_ended and not ragged:
                raise CutShort
            ragged |= short
            named = {name: cells[at] for name, at in self.columns.items() if at < len(cells)}
            last = (name for name, at in self.columns.items() if at == len(cells) - 1)
            overflows = bool("".join(cells[width:]).strip())
            yield Row(line, named, overflows, "" if self.line_ended else next(last, ""))

    def _is_header(self, cells: list[str]) -> bool:
        at = self.columns.get("game", min(self.columns.values()))
        return at < len(cells) and cells[at].strip() == self.header[at].strip()


def _is_padded(line: str, delimiter: str) -> bool:
    """Whether the line's first cell is followed by a space, as in `a, "b"`."""
    return line.startswith(" ") or line.partition(delimiter)[2].startswith(" ")
