"""What a table holds beside the columns that are read. It is named, and may keep it from a pass."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from operator import sub

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.commitments import OF_TEXT
from verifier.engine.evidence import Remark
from verifier.intake import terms, vocabulary
from verifier.intake.cells import Cells, is_near, signed
from verifier.intake.csv_file import CsvFile, Row

_FIELD_OF = {"got": "payout", "hash": "commitment"}
_CHECKED = ("claimed", "payout", "commitment", "server_seed", "client_seed")
_OF_NO_BET = re.compile(r"(?i)potential|possible|max|streak|\btx|transaction")
_WON = dict.fromkeys(("true", "yes", "won", "win", "w"), True)
_WON |= dict.fromkeys(("false", "no", "lost", "loss", "l"), False)
_RESULT_UNREAD = Message(
    "ignored_column",
    "No result was read here, and a column that was not understood may hold it. "
    "If one does, say so with claimed=Heading.",
)
_PROFIT_OFF = Message(
    "unsure_column", "The profit here is not the payout less the stake. Check what you were paid."
)
_HASH_ABOVE = Message(
    "unsure_column",
    "This seed or hash above the table is none of its rows', so it was not used. "
    "Give each row its own server seed, commitment and client seed.",
)


def named(file: CsvFile, unused: Iterable[str]) -> Iterator[Remark]:
    """`unused` are fields whose column was understood, and then set aside."""
    headings = (*file.unread, *map(file.heading, unused))
    if ignored := [quoted(each, 24) for each in headings if each.strip()]:
        note = Message(
            "ignored_column",
            "These columns were not understood, so nothing in them was checked: {all}.",
            all=", ".join(ignored[:12]),
        )
        yield Remark.of("note", note, file.top)
    for heading in sorted(file.told.keys() - {each.strip().casefold() for each in file.header}):
        note = Message("no_such_column", "No column is headed {name}.", name=quoted(heading))
        yield Remark.of("note", note, file.top)


def _another(heading: str, name: str) -> Message:
    return Message(
        "unsure_column",
        "The column {heading} may hold another `{name!s}`, and here it differs from what "
        "was read. If it is the one to check, say so with {name!s}=Heading. If not, remove it.",
        heading=quoted(heading.strip()),
        name=name,
    )


def _spoken_of(heading: str) -> str:
    """The checked field that a heading mentions among other words, as "Actually received" does."""
    found = terms.of_text(heading[:100])
    role = "" if "next" in found or _OF_NO_BET.search(heading[:100]) else vocabulary.composed(found)
    return name if (name := _FIELD_OF.get(role, role)) in _CHECKED else ""


class _PayColumn:
    """Another column of money. It must tell the pay in one of these ways, the same in every row."""

    def __init__(self, rows: int) -> None:
        self.ways = {"paid", "profit", *(("rising", "falling") if rows > 2 else ())}
        self.before: tuple[Decimal, Decimal] | None = None  # its cell, and that bet's profit

    def agrees(self, cell: str, given: Cells) -> bool:
        said, stake, paid = map(signed, (cell, given.get("stake", ""), given.get("payout", "")))
        if said is None:  # a word is a claim only if it says whether the bet won
            is_won = _WON.get(cell.lower())
            return is_won is None or (
                paid is not None and (paid > 0 if is_won else paid <= (stake or 0))
            )
        if stake is None or paid is None:
            return False
        due = {"paid": paid, "profit": paid - stake}
        if self.before:  # a running total, in either order
            due |= {"rising": self.before[0] + paid - stake, "falling": sub(*self.before)}
        self.before = said, paid - stake
        self.ways -= {way for way in due if not is_near(said, due[way], stake)}
        return bool(self.ways)


class UnreadCells:
    """Each doubt is raised once, at the first bet that shows it."""

    def __init__(self, file: CsvFile, rows: int) -> None:
        self.file, self.above, self.has_asked_for_result = file, dict(file.hashes_above), False
        self.rivals = {at: name for at in file.unknown if (name := _spoken_of(file.header[at]))}
        self.rivals |= {at: "payout" for name, at in file.columns.items() if name == "profit"}
        self.pay = {at: _PayColumn(rows) for at, name in self.rivals.items() if name == "payout"}

    def beside(self, row: Row, given: Cells) -> Iterator[Remark]:
        lacks_result = row.unknown and "payout" in given and "claimed" not in given
        if lacks_result and not self.has_asked_for_result:
            self.has_asked_for_result = True  # a payout that fits would pass, whatever its result
            yield Remark.of("gap", _RESULT_UNREAD, row.line)
        for at, name in list(self.rivals.items()):
            is_profit = at == self.file.columns.get("profit")
            cell = given.get("profit") if is_profit else row.unknown.get(at)
            if cell and not self._agrees(at, cell, given):
                del self.rivals[at]
                is_off = is_profit and {"stake", "payout"} <= given.keys()
                why = _PROFIT_OFF if is_off else _another(self.file.header[at], name)
                yield Remark.of("gap", why, row.line)
        for text in given.values() if self.above else ():
            self.above.pop(text.lower(), None)
            self.above.pop(OF_TEXT.digest(text), None)

    def _agrees(self, at: int, cell: str, given: Cells) -> bool:
        if at in self.pay:
            return self.pay[at].agrees(cell, given)
        read = given.get(self.rivals[at], "")
        if self.rivals[at] == "claimed":  # a word beside a number describes it, as a colour does
            return signed(cell) in (None, signed(read))
        return cell.lower() == read.lower()

    def finish(self) -> Iterator[Remark]:
        if self.above:
            yield Remark.of("gap", _HASH_ABOVE, self.file.table.place(min(self.above.values())))
