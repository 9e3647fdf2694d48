"""The rows of a CSV file, however it was saved, under the names of its columns."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from games.fair.messages import Message
from verifier.engine.evidence import CutShort, Unreadable
from verifier.engine.inputs import squashed
from verifier.intake import terms, vocabulary
from verifier.intake.cells import are_two_currencies
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE
from verifier.intake.seeds_above import SEEDS
from verifier.intake.tables import TextTable

MOST_ABOVE_HEADER = 100  # lines that are not blank
_GUESSED = -1  # the rank of a heading that may mean something else
_LONGEST_HEADER = 1 << 14
UNKNOWN_FILE = Message(
    "unknown_file",
    "This is not a Fairhand export, a Stake bet archive or a spreadsheet of bets. A spreadsheet "
    "needs a header row with operator, game and the verifier's fields, such as server_seed.",
)

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))

_ONLY_TIME = re.compile(r"(?i)\d\d?:\d\d[\d:.]{0,13} ?[a-z.]{0,4}|")
_HASH = re.compile(r"\b[0-9a-f]{64}\b")
_PLACES_A_ROUND = {"server_seed", "commitment", "client_seed", "nonce", "hash", "round"}


def _is_only_money(fields: Collection[str]) -> bool:
    """Whether these columns say what bets staked and paid, and nothing that they follow from."""
    may_be_crash_points = "claimed" in fields and "game" not in fields
    is_paid = "stake" in fields and not {"payout", "multiplier", "profit"}.isdisjoint(fields)
    return is_paid and _PLACES_A_ROUND.isdisjoint(fields) and not may_be_crash_points


class NoHeader(Unreadable):
    """No row names the columns that are needed."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # as written, padding included
    unknown: dict[int, str]  # by place, what it has under headings that are not understood
    overflows: bool  # it has more cells than the header
    open_end: str  # the column in which the file stops without ending its line, if it does
    when: str  # its date and its time, as written


class CsvFile:
    def __init__(self, table: TextTable, needed: Sequence[str]) -> None:
        self.table, self.needed, self.told = table, needed, table.told
        self.delimiter, self.text = table.delimiter, table.lines()
        self.line = self.size = 0  # the last line read, and the bytes of the record so far
        self.line_ended, self.exhausted = True, False
        self.hashes_above: dict[str, int] = {}  # with their lines
        self.seeds_above: dict[str, str] = {}  # each beside its caption
        self.header = self._find_header()
        self.top, self.columns = table.place(self.line), self._columns(self.header)
        self.has_seeds = not _is_only_money(self.columns)
        if are_two_currencies(self._unit("stake"), self._unit("payout")):  # as in "Stake (BTC)"
            del self.columns["payout"]
        self.of_time = self._of_time()
        read = {*self.columns.values(), *self.of_time}
        unread = {at: heading for at, heading in enumerate(self.header) if at not in read}
        meanings = {at: vocabulary.of_heading(heading) for at, heading in unread.items()}
        self.unread = [unread[at] for at in unread if meanings[at] not in ("at", "player")]
        self.unknown = [at for at in unread if not meanings[at] or vocabulary.field_of(unread[at])]

    def heading(self, name: str) -> str:
        return self.header[self.columns[name]].strip() if name in self.columns else ""

    def is_guess(self, name: str) -> bool:
        return name in self.columns and self._rank(self.heading(name)) == _GUESSED

    def _unit(self, name: str) -> str:
        return self.heading(name).partition("(")[2].rstrip(")")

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

    def _find_header(self) -> list[str]:
        tried, refusal = 0, NoHeader(UNKNOWN_FILE)
        for line in self._lines():
            self.size = 0
            short = [line] if len(line) <= _LONGEST_HEADER else []
            cells = next(csv.reader(short, delimiter=self.delimiter, skipinitialspace=True), [])
            found = {self._column(cell) for cell in cells} - {""}
            missing = [name for name in self.needed if name not in found]
            if (not missing and len(found) >= 2) or _is_only_money(found):
                return cells
            if short and "next" not in terms.of_text(line[:100]):
                self.hashes_above |= dict.fromkeys(_HASH.findall(line.lower()), self.line)
            if len(cells) > 1 and (name := self._column(cells[0])) in SEEDS and cells[1].strip():
                self.seeds_above[name] = cells[1].strip()
            if len(found) >= 3:
                message = Message(
                    "column_needed",
                    "This header needs a column named {names!s}. Or give that beside the file, for all its rows.",
                    names=", ".join(missing),
                )
                refusal = NoHeader(message, self.table.place(self.line))
            tried += bool(line.strip(f'{self.delimiter} "\n'))
            if tried > MOST_ABOVE_HEADER or self.line > 100 * MOST_ABOVE_HEADER:
                break
        raise refusal

    def _told(self, heading: str) -> str:
        return self.told.get(heading.strip().casefold(), "")

    def _column(self, heading: str) -> str:
        return self._told(heading) or vocabulary.field_of(heading) or vocabulary.guess_at(heading)

    def _rank(self, heading: str) -> int:
        """What the person has told us beats a field's own name, and that beats any other caption."""
        if self._told(heading):
            return 2
        field = vocabulary.field_of(heading)
        return squashed(heading) == squashed(field) if field else _GUESSED

    def _columns(self, header: list[str]) -> dict[str, int]:
        columns: dict[str, int] = {}
        for place, heading in sorted(enumerate(header), key=lambda each: -self._rank(each[1])):
            name = self._column(heading)
            if not name or self._rank(heading) < self._rank(header[columns.get(name, place)]):
                continue
            if name in columns and self._rank(heading) == _GUESSED:
                continue
            if name in columns:
                message = Message(
                    "column_twice",
                    "Columns {one} and {other} both hold {name!s}. Remove or rename one, or say which is meant.",
                    one=columns[name] + 1,
                    other=place + 1,
                    name=name,
                )
                raise Unreadable(message, self.table.place(self.line))
            columns[name] = place
        return columns

    def _of_time(self) -> list[int]:
        """A date and a time may have a column each."""
        unread = (at for at in range(len(self.header)) if at not in self.columns.values())
        return [at for at in unread if vocabulary.is_of_time(self.header[at])][:2]

    def _when(self, cells: list[str]) -> str:
        told = [cells[at].strip() for at in self.of_time if at < len(cells)]
        days = [each for each in told if not _ONLY_TIME.fullmatch(each)]
        clocks = [each for each in told if each not in days]
        if days and clocks:  # a workbook gives a day as its midnight
            return f"{days[0].removesuffix('00:00:00').rstrip('T ')} {clocks[0]}"
        return days[0] if days else ""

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
            unknown = {
                at: cells[at].strip() for at in self.unknown if "".join(cells[at : at + 1]).strip()
            }
            open_end = "" if self.line_ended else next(last, "")
            when = self._when(cells) if self.of_time else ""
            yield Row(self.table.place(line), named, unknown, overflows, open_end, when)

    def _is_header(self, cells: list[str]) -> bool:
        at = self.columns.get("game", min(self.columns.values()))
        return at < len(cells) and cells[at].strip() == self.header[at].strip()


def _is_padded(line: str, delimiter: str) -> bool:
    """Whether the line's first cell is followed by a space, as in `a, "b"`."""
    return line.startswith(" ") or line.partition(delimiter)[2].startswith(" ")
