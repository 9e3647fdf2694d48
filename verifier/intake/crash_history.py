"""A table or list of crash points. It offers every column that may count: the chains choose."""

import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, zip_longest
from random import Random
from statistics import median_low

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import CrashHistory, Points, Remark
from verifier.intake import vocabulary
from verifier.intake.cells import without_exponent
from verifier.intake.opening import Allowance
from verifier.intake.tables import TextTable

Row = tuple[int, Sequence[str]]  # with its line
Rows = Iterator[Row]

_SAMPLE = 200
_SAMPLED_LENGTH = 1 << 19
_SAMPLED_LINE = 1 << 12
_BATCH = 5_000
_MOST_COLUMNS, _MOST_COMPARED = 40, 4
_GROUPED = r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+(?=\.)|(?:\.[0-9]{3})+(?=,[0-9])|(?:['’ \xa0\u202f][0-9]{3})+)"
_POINT = re.compile(
    rf"\s*+[xX×]?\s*+([0-9]{{1,12}}|{_GROUPED})(?:\.([0-9]{{1,30}})|,([0-9]{{1,2}}))?\s*+[xX×✕хХ]?\s*"
)
# Nothing but numbers, perhaps under a title. Its x may be Cyrillic.
_BARE_LIST = re.compile(r"""(?:[^\d,;|\t\n]*+\n)?[\d\s.,;|\[\]()"'’xX×✕хХ\u200b\ufeff]*+""")
_BETWEEN_CELLS = re.compile(r"[\t;|]|,(?!\s|[0-9]{1,2}(?![0-9.]))")  # but no decimal comma
_PLAIN_COLUMN = re.compile(r"(?:[0-9.]++x?(?:\n|\Z))*+")  # which is read faster as a table
# Only alone on its line can a point have a space between its thousands. 1,204 stays ambiguous.
_ALONE = re.compile(r"\s*+[xX×]?[1-9]\d{0,2}(?:(?: \d{3})+[.,]\d\d|,\d{3})\s*+[xX×]?\s*")
_LISTED = re.compile(
    r"""[xX×]?(?:[1-9]\d{0,2}(?:,\d{3}){1,6}\.\d++|(?:[^\s,;|\[\]()"xX×✕хХ\u200b]"""
    r"""|(?<=\d)(?<!\.\d)(?<!\.\d\d),(?=\d\d?(?![\d.]))|(?<=\d)[\xa0\u202f](?=\d{3}[.,]))++)(?: ?[xX×✕хХ](?![\d]))?"""
)
_NUMBER = re.compile(
    r"\s*+(?:(?:game|round)\s*+)?#?\s*+"
    r"([0-9]{1,12}|[1-9][0-9]{0,2}(?:[,.'’ \xa0\u202f][0-9]{3}){1,3})(?:\.0)?\s*",
    re.IGNORECASE,
)
_NO_DIGIT = re.compile("[^0-9]")
_HASH = re.compile(r"\s*(?:0x)?([0-9a-fA-F]{64})\s*")
_CENTS = re.compile(r"[.,]\d\d")
_OF_RESULTS = re.compile("crash|bust|bang|multipl|odds|coef|result|valor|value|point", re.I)
_OF_ROUNDS = re.compile("game|round", re.IGNORECASE)
_OF_BETS = re.compile("seed|nonce|roll", re.IGNORECASE)

_HAS_BETS = Message(
    "ignored_column",
    "Only the crash points were read here, and not the bets. Give the operator and the game "
    "beside the file, to have the payouts checked.",
)
_ROUNDED = Message(
    "damaged",
    "These crash points look rounded, so they accuse no one. Save them with two decimals.",
)
_TWO_RESULTS = Message(
    "unsure_column",
    "Two columns hold crash points, and here they differ. Only one was checked. "
    "Remove the one that the casino did not show.",
)


class _Hundredths(dict[str, int | None]):
    """Results repeat, so each spelling is read once. Further decimals are cut."""

    def __missing__(self, cell: str) -> int | None:
        budget.check()
        parts = _POINT.fullmatch(without_exponent(unicodedata.normalize("NFKC", cell[:100])))
        self[cell] = point = parts and int(
            _NO_DIGIT.sub("", parts[1]) + (parts[2] or parts[3] or "")[:2].ljust(2, "0")
        )
        return point


def _found(pattern: re.Pattern[str], cell: str) -> str | None:
    budget.check()
    return match[1].lower() if (match := pattern.fullmatch(cell)) else None


def _numbers(cells: Sequence[str]) -> list[int | None]:
    return [
        int(digits if digits.isdecimal() else _NO_DIGIT.sub("", digits))
        if (digits := cell if cell.isdecimal() and len(cell) < 13 else _found(_NUMBER, cell))
        else None
        for cell in cells
    ]


def _is_data(cells: Sequence[str]) -> bool:
    return any(_POINT.fullmatch(cell) or _HASH.fullmatch(cell) for cell in cells)


def _scale(sample: Sequence[str], is_named: bool, is_told: bool = False) -> int | None:
    """1 for multipliers, 100 for hundredths, and None for what is no list of crash points."""
    points = [p for p in map(_Hundredths().__getitem__, sample) if p is not None]
    if not points or 2 * len(points) < sum(bool(cell.strip()) for cell in sample):
        return None
    if 20 * sum(0 < p < 100 for p in points) > len(points) or not any(points):
        return None
    if 5 * points.count(0) > max(len(points), 5):
        return None  # that is what bets paid: few rounds crash at 0
    middle = median_low(points)  # near 2.00 at every site
    is_counter = len(points) > 2 and points == list(range(points[0], points[-1] + 1, 100)[:_SAMPLE])
    if is_counter:
        return None
    if 10_000 <= middle <= 50_000 and all(p % 100 == 0 and not 0 < p < 10_000 for p in points):
        return 100 if len(points) >= 8 or is_named else None
    if 5 * sum(p >= 100_000 for p in points) > max(len(points), 5):
        return None  # those are round numbers, since 1 round in 1,000 goes so high
    is_marked = any(cell.rstrip().endswith(("x", "×")) for cell in sample)
    if is_told or is_marked or (is_named and len(points) < 20 and middle < 2_000):
        return 1
    has_decimals = any(p % 100 for p in points)
    return 1 if middle <= 500 and has_decimals and len(set(points)) >= 3 else None


def _as_one_list(rows: Sequence[Row], is_told: bool) -> bool:
    """Whether a line holds many results, and nothing else."""
    sample = [[cell for cell in cells if cell.strip()] for _, cells in rows]
    cells = [cell for row in sample for cell in row]
    columns = list(islice(zip_longest(*sample, fillvalue=""), 3))
    return (is_told and len(sample) == 1 and not any(map(_HASH.fullmatch, cells))) or (
        len(columns) > 2
        and all(map(_POINT.fullmatch, cells))
        and bool(_scale(cells, is_named=False))
        and (len(sample) < 8 or all(_scale(each, is_named=False) for each in columns))
    )


def _peek(rows: Rows) -> tuple[list[Row], Rows]:
    """The first rows, and all of them again."""
    first, length = [], 0
    for row in rows:
        first.append(row)
        length += len(row[1]) + sum(map(len, row[1]))
        if len(first) == _SAMPLE or length > _SAMPLED_LENGTH:
            break
    return first, chain(first, rows)


def _header_and_rounds(rows: Rows, is_told: bool) -> tuple[Sequence[str], Rows]:
    """A round to a row, however they were laid out. No rows if it is no table of rounds."""
    first, rows = _peek(rows)
    if all(len(cells) <= 1 for _, cells in first) and any(
        len(cell.split()) > 1 for _, cells in first[1:] or first for cell in cells
    ):
        first, rows = _peek((line, " ".join(cells).split()) for line, cells in rows)
    start = next((at for at, row in enumerate(first) if _is_data(row[1])), None)
    header = next((cells for _, cells in reversed(first[:start]) if any(cells)), ())
    if start is None or any(map(_OF_BETS.search, header)):
        return (), iter(())
    first, rows = _peek(islice(rows, start, None))
    if not header and _as_one_list(first, is_told):
        rows = ((line, [cell]) for line, cells in rows for cell in cells if cell.strip())
    return header, rows


def _by_column(rows: Rows, allowance: Allowance) -> tuple[Sequence[int], list[list[str]]]:
    """Each row's line, and each column's cells. A row held as a list would cost ten times more."""
    first, rows = _peek(rows)
    width = min(_MOST_COLUMNS, max((len(cells) for _, cells in first), default=0))
    lines, columns = array("Q"), [list[str]() for _ in range(width)]
    rows = (row if len(row[1]) <= width else (row[0], row[1][:width]) for row in rows)
    while batch := list(islice(rows, _BATCH)):
        budget.check()
        allowance.hold(len(batch), len(batch) * width)
        lines.extend([line for line, _ in batch])
        shared: dict[str, str] = {}  # results repeat
        for at, column in enumerate(columns):
            cells = [row[at] if at < len(row) else "" for _, row in batch]
            column += map(shared.setdefault, cells, cells)
    return lines, columns


def _sample(cells: Sequence[str]) -> list[str]:
    """Not at a fixed stride, which a rigged list's pattern could fall in step with."""
    places = Random(0).sample(range(len(cells)), min(len(cells), _SAMPLE))
    return [cells[at] for at in sorted(places)]


def _history(rows: Rows, allowance: Allowance, is_told: bool) -> CrashHistory | None:
    """None if no column looks like crash points or their hashes."""
    header, rows = _header_and_rounds(rows, is_told)
    lines, columns = _by_column(rows, allowance)
    history = CrashHistory(lines)
    is_told &= len(columns) == 1
    for at in range(len(columns)):
        budget.check()
        heading = header[at] if at < len(header) else ""
        cells = columns.pop(0)  # so that it is freed once it is read
        sample = _sample(cells)
        is_named = bool(_OF_RESULTS.search(heading))
        if scale := _scale(sample, is_named, is_told):
            points = list(map(_Hundredths().__getitem__, cells))
            points = points if scale == 1 else [p and p // scale for p in points]
            is_rounded = (
                scale == 1 and len(set(sample)) >= 8 and not any(map(_CENTS.search, sample))
            )
            history.results.append(Points(points, cells, is_named, is_rounded))
        elif 2 * sum(bool(_HASH.fullmatch(cell)) for cell in sample) > len(sample):
            history.hashes.append([_found(_HASH, cell) for cell in cells])
        elif 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in sample) > len(sample):
            history.numbers.append(numbers := _numbers(cells))
            # A column that starts at 0 or 1 may only count the rows.
            if _OF_ROUNDS.search(heading) and not {0, 1} & {numbers[0], numbers[-1]}:
                history.named_numbers = numbers
    history.results.sort(key=lambda each: (each.points.count(None), not each.is_named))
    history.remarks += _left_unread(header, history)
    return history if history.results or (history.hashes and len(lines) > 1) else None


def _left_unread(header: Sequence[str], history: CrashHistory) -> Iterator[Remark]:
    """Only one column is held to a chain."""
    fields = set(map(vocabulary.field_of, header[:_MOST_COLUMNS]))
    if fields & {"target", "cashed_at"} and fields & {"payout", "profit"}:
        yield Remark.of("gap", _HAS_BETS, 1)
    if history.results and history.results[0].is_rounded:
        yield Remark.of("gap", _ROUNDED, history.lines[0])
    for one, other in combinations(history.results[:_MOST_COMPARED], 2):
        pairs = enumerate(zip(one.points, other.points, strict=True))
        apart = [row for row, (a, b) in pairs if a and b and abs(a - b) > 1]
        if apart and 2 * len(apart) < len(one.points):
            yield Remark.of("gap", _TWO_RESULTS, history.lines[apart[0]])


def _listed(line: str) -> str:
    if _ALONE.fullmatch(line):
        return "".join(line.split())
    return "\t".join(word.strip("'") for word in _LISTED.findall(line) if word != "'")


def _is_bare_list(table: TextTable) -> bool:
    """Then commas may be decimal ones, and anything else may part two points."""
    lines = [line[:_SAMPLED_LINE] for line in islice(table.lines(), _SAMPLE) if line.strip()]
    text = "".join(lines).strip()
    if _PLAIN_COLUMN.fullmatch(text) or not _BARE_LIST.fullmatch(text):
        return False
    in_cells = sum(bool(_BETWEEN_CELLS.search(line)) for line in lines)
    return len(lines) == 1 or text.startswith("[") or 2 * in_cells <= len(lines)


def read(table: TextTable, allowance: Allowance, is_told: bool) -> CrashHistory | None:
    """None if no column looks like crash points or their hashes.

    If it `is_told` to hold crash points, a lone column is taken however unlikely they are.
    Its first rows decide, so that a table of something else can still be read again.
    """
    split = _listed if _is_bare_list(table) else None
    first, _ = _peek(table.rows(split))
    if not _history(iter(first), replace(allowance), is_told):
        return None
    return _history(table.rows(split), allowance, is_told)
