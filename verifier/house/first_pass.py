"""A first pass over an audit's files, since a key in one may serve the notes of another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import IO

from games.fair.refusal import Refusal
from verifier.audit.checking import Checker
from verifier.audit.files import placed
from verifier.engine.evidence import CutShort, JsonRecords, Unreadable
from verifier.house import signed_notes, witness_log
from verifier.house.receipts.judge import Judge
from verifier.house.receipts.restores import lost_by
from verifier.house.receipts.signed import Restore, subject_of
from verifier.house.result import HouseAudit
from verifier.house.signed_notes import Papers, Seal
from verifier.house.witness import Witness
from verifier.intake.containers import Member
from verifier.intake.opening import Allowance
from verifier.schemes.fairhand.export import EXPORT, SIGNED, ExportReader


class Gathered:
    """What the other files are held against: signed notes, and witness logs."""

    def __init__(self, audit: HouseAudit, checker: Checker, key: str) -> None:
        self.audit, self.checker, self.judge = audit, checker, Judge(audit, checker, key)
        self.witnesses: list[tuple[Witness, bool]] = []  # each with whether its log has receipts
        self.found: dict[int, Papers | Seal] = {}  # by file; 0 is the log given apart

    def add_log(self, file: IO[bytes], allowance: Allowance, number: int = 0) -> None:
        with self._naming(number):
            log = witness_log.read_log(file, allowance)
            self.found[number] = in_log = signed_notes.in_log(log)
        self.witnesses.append((Witness(self.audit, log), bool(in_log.notes)))
        pairs = (event for event in log.events if isinstance(event, witness_log.PairShown))
        self.checker.first_hand.update(pair.client_seed for pair in pairs)

    def gather(self, members: Sequence[Member], allowance: Allowance) -> dict[int, ExportReader]:
        """Gives the members that are still to be read, each with its reader if it is an export."""
        for number, member in enumerate(members, 1):
            kind = None
            with suppress(Unreadable, CutShort):  # the second pass names it
                kind = signed_notes.kind_of(file := member.open())
                file.seek(0)
            if kind == "log":
                self.add_log(file, allowance, number)
            elif kind == "receipts":
                with self._naming(number):
                    self.found[number] = signed_notes.in_receipts(file, allowance)
            elif kind == "export" and (seal := signed_notes.in_export(file, replace(allowance))):
                self.found[number] = seal
        judge = self.judge
        judge.choose_keys([e.papers if isinstance(e, Seal) else e for e in self.found.values()])
        for number, each in self.found.items():
            with self._naming(number):
                if isinstance(each, Seal):
                    judge.take_export(each, number)
                else:
                    judge.take(each, number)
        return {
            n: ExportReader(SIGNED if n in judge.exports else EXPORT, partial(self._watch, n))
            for n in range(1, len(members) + 1)
            if not isinstance(self.found.get(n), Papers)
        }

    @contextmanager
    def _naming(self, number: int) -> Iterator[None]:
        try:
            yield
        except Unreadable as refusal:
            if number:
                raise Unreadable(placed(refusal, self.audit.found.names, number)) from None
            raise Refusal(refusal.message, "witness") from None

    def _watch(self, file: int, records: JsonRecords) -> JsonRecords:
        for witness, _ in self.witnesses:
            records = witness.watch(records, file)
        return self.judge.watch(records, file)

    def finish(self) -> None:
        self.judge.finish()
        notes = self.judge.notes.values()
        announced = [each for each in notes if isinstance(each.record, Restore)]
        lost = [subject_of(old.record) for each in announced for old in lost_by(each, notes)]
        for witness, has_receipts in self.witnesses:
            witness.lost = {subject[1] for subject in lost if subject}
            witness.restored_at = [each.receipt.at for each in announced]
            if witness.header or not has_receipts:
                witness.finish()
