"""What a table holds beside the columns that are read. It is named, and may keep it from a pass."""

from collections.abc import Iterable, Iterator

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.commitments import OF_TEXT
from verifier.engine.evidence import Remark
from verifier.intake import terms, vocabulary
from verifier.intake.csv_file import CsvFile, Row
from verifier.intake.money_columns import Cells, is_pay_of

_FIELD_OF = {"got": "payout", "hash": "commitment"}
_CHECKED = ("claimed", "payout", "commitment", "server_seed", "client_seed")
_RESULT_UNREAD = Message(
    "ignored_column",
    "No result was read here, and a column that was not understood may hold it. "
    "If one does, say so with claimed=Heading.",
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


def _spoken_of(heading: str) -> str:
    """The checked field that a heading mentions among other words, as "Actually received" does."""
    found = terms.of_text(heading[:100])
    role = "" if "next" in found or "potential" in heading.lower() else vocabulary.composed(found)
    return name if (name := _FIELD_OF.get(role, role)) in _CHECKED else ""


class UnreadCells:
    """Each doubt is raised once, at the first bet that shows it."""

    def __init__(self, file: CsvFile) -> None:
        self.file, self.above, self.has_asked_for_result = file, dict(file.hashes_above), False
        self.rivals = {at: name for at in file.unknown if (name := _spoken_of(file.header[at]))}

    def beside(self, row: Row, given: Cells) -> Iterator[Remark]:
        lacks_result = row.unknown and "payout" in given and "claimed" not in given
        if lacks_result and not self.has_asked_for_result:
            self.has_asked_for_result = True  # a payout that fits would pass, whatever its result
            yield Remark.of("gap", _RESULT_UNREAD, row.line)
        for at in sorted(self.rivals.keys() & row.unknown.keys()):
            name, cell = self.rivals[at], row.unknown[at]
            is_explained = cell in given.values() or (name == "payout" and is_pay_of(cell, given))
            if not is_explained:
                del self.rivals[at]
                why = Message(
                    "unsure_column",
                    "The column {heading} was not checked, and may hold another `{name!s}`. "
                    "If it does, say so with {name!s}=Heading. If not, remove it.",
                    heading=quoted(self.file.header[at].strip()),
                    name=name,
                )
                yield Remark.of("gap", why, row.line)
        for text in given.values() if self.above else ():
            self.above.pop(text.lower(), None)
            self.above.pop(OF_TEXT.digest(text), None)

    def finish(self) -> Iterator[Remark]:
        if self.above:
            yield Remark.of("gap", _HASH_ABOVE, self.file.table.place(min(self.above.values())))
