"""A first pass over an audit's files, since a key in one may serve the notes of another."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from verifier.audit.findings import Audit
from verifier.audit.receipts.judge import Judge
from verifier.audit.receipts.restores import lost_by
from verifier.audit.receipts.signed import Restore, subject_of
from verifier.audit.witness import Witness
from verifier.engine.evidence import JsonRecords, Unreadable
from verifier.intake import signed
from verifier.intake.containers import Member
from verifier.intake.opening import Allowance
from verifier.intake.witness_log import Log, read_log


class Gathered:
    """What the other files are held against: signed notes, and witness logs."""

    def __init__(self, audit: Audit) -> None:
        self.audit, self.judge = audit, Judge(audit)
        self.witnesses: list[tuple[Witness, bool]] = []  # each with whether its log has receipts
        self.found: dict[int, signed.Papers | signed.Seal] = {}  # by file; 0 is the log given apart

    def add_log(self, log: Log, file: int) -> None:
        self.found[file] = papers = signed.in_log(log)
        self.witnesses.append((Witness(self.audit, log), bool(papers.notes)))

    def gather(self, members: Sequence[Member], allowance: Allowance) -> None:
        """On `Unreadable`, `audit.file` says where."""
        audit = self.audit
        for audit.file, member in enumerate(members, 1):
            kind = None
            with suppress(Unreadable):  # the second pass names it
                kind = signed.kind_of(file := member.open())
                file.seek(0)
            if kind == "log":
                self.add_log(read_log(file, allowance), audit.file)
            elif kind == "receipts":
                self.found[audit.file] = signed.in_receipts(file, allowance)
            elif kind == "export" and (seal := signed.in_export(file, replace(allowance))):
                self.found[audit.file] = seal
        for each in self.found.values():
            self.judge.offer(each.papers if isinstance(each, signed.Seal) else each)
        for audit.file, each in self.found.items():
            if isinstance(each, signed.Seal):
                self.judge.take_export(each, audit.file)
            else:
                self.judge.take(each, audit.file)

    def is_read(self, file: int) -> bool:
        return isinstance(self.found.get(file), signed.Papers)

    def watch(self, records: JsonRecords) -> JsonRecords:
        for witness, _ in self.witnesses:
            records = witness.watch(records)
        return self.judge.watch(records)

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
