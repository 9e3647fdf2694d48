"""What becomes of a crash history's rows once they are placed: counted, checked, or left."""

from collections.abc import Sequence
from contextlib import suppress

from games.fair.amounts import hundredths_text
from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.audit.auditor import Auditor
from verifier.audit.wording import left_unchecked
from verifier.chains.tracks import Track
from verifier.engine import claims
from verifier.engine.evidence import CrashHistory, Evidence, Origin, Points

SAMPLE = 20
Numbers = Sequence[int | None]

UNPLACED = Message("unplaced", "These rows have no place on the chain that the others are on.")
NO_RESULT = Message("no_result", "These rows hold no result that can be read.")


def _claim(column: Points, row: int) -> str:
    """The cell as it was written, or in multipliers where its column is in hundredths."""
    cut = hundredths_text(column.points[row] or 0)
    with suppress(Refusal):
        if (written := claims.number(column.cells[row])[0]).startswith(cut):
            return written
    return cut


def fits(on: list[Track], number: int, link: str, column: Points, row: int) -> bool:
    """Past the last round that we know, the chain's last recipe is taken to hold."""
    shown = column.points[row]
    for track in on if shown is not None else ():
        if min(number, track.chain.latest[0]) in track.rounds:
            digest = track.formula.digest(link, track.salt)
            if shown == track.formula.point(digest):
                return True
            if track.formula.variant(digest, _claim(column, row)) is not None:
                return True
    return False


class CrashRows:
    def __init__(self, history: CrashHistory, auditor: Auditor, file: int) -> None:
        self.history, self.file = history, file
        self.auditor, self.audit, self.walker = auditor, auditor.audit, auditor.checker.walker
        nothing = Points([None] * len(history.lines), [], is_named=False)
        self.columns = history.results or [nothing]

    def ask(self, track: Track, column: Points, row: int, **inputs: str) -> None:
        is_told = column.points[row] is not None and not column.is_rounded
        told = {"claimed": _claim(column, row)} if is_told else {}
        self.auditor.add(
            Evidence(track.operator, "crash", inputs, told, self.origin(row)), self.file
        )

    def agree(self, track: Track, count: int) -> None:
        self.auditor.amounts.played(track.operator, "crash").without_amounts += count
        if track.chain.is_published:
            self.audit.scope.compared["commitments"] += count
        self.auditor.tally.add_agreed(count, track.chain.is_published, self.file)

    def origin(self, row: int) -> Origin:
        return Origin(line=self.history.lines[row], file=self.file)

    def leave(self, rows: Sequence[int], why: Message) -> None:
        if rows:
            self.audit.unverified += len(rows)
            counted = left_unchecked(why, why.code, len(rows))
            self.audit.found.add("gap", counted, self.origin(rows[0]))
