"""Checks the signatures in an audit's files, and says what the good ones prove."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from games.fair import budget, receipts, stream
from games.fair.messages import Message, joined
from games.fair.notes import Key, Note
from games.fair.records import PairRecord
from games.fair.refusal import Refusal, printable
from verifier.audit.findings import Audit, Proof
from verifier.audit.receipts import replay
from verifier.audit.receipts.contradictions import changed, contradictions
from verifier.audit.receipts.restores import restores
from verifier.audit.receipts.signed import (
    Contradiction,
    Record,
    Signed,
    Subject,
    WholeExport,
    subject_of,
)
from verifier.engine.evidence import JsonRecords, Level, Unreadable
from verifier.engine.typed import typed
from verifier.intake.signed import Papers, Seal
from verifier.schemes.fairhand.export import KINDS

_ALTERED = Message(
    "bad_signature",
    "This signature does not fit its text, so the file was altered after it was signed. That accuses no one.",
)
_UNCONFIRMED = Message(
    "unconfirmed_signature",
    "The export's signature was not confirmed: the file was saved anew or edited since it was signed.",
)
_CUT_SHORT = Message("cut_short", "The file is cut short in this receipt, which was not checked.")
_UNSIGNED = Message("unsigned", "This file is not signed, so the key says nothing about it.")
_UNKNOWN = Message("unknown_record", "This release cannot read this note's record.")
_TWO_KEYS = Message(
    "two_keys",
    "Notes under different keys disagree. That shows nothing unless all are the house's: give its keys.",
)
_OUT_OF_ORDER = Message(
    "out_of_order", "Some receipts are repeated or out of order, which changes nothing."
)


class Judge:
    """It is given the notes first, then `watch`es the exports go by, and then `finish`es."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.given = [Key.read(each) for each in audit.key.split()]
        self.offered: dict[tuple[str, bytes], list[Key]] = defaultdict(list)
        self.notes: dict[Note, Signed] = {}
        self.exports: dict[int, Signed] = {}  # by file, where the signature is confirmed
        self.signed_files: set[int] = set()
        self.subjects: set[Subject] = set()
        self.exported: dict[Subject, list[tuple[int, int, Record]]] = defaultdict(list)

    def offer(self, papers: Papers) -> None:
        for key in self.given or papers.keys:
            if key not in (alike := self.offered[key.name, key.id]):
                alike.append(key)

    def _other_key(self, note: Note) -> Message:
        named = printable(f"{note.name[:100]}+{note.key_id.hex()}")
        if self.given:
            return Message(
                "other_key",
                "This was signed with the key {key!s}, and not with the one that you gave. That accuses no one: a house lists its earlier keys at /fair/keys.",
                key=named,
            )
        return Message(
            "other_key",
            "This was signed with the key {key!s}, which is not in the files. Give the house's key, from its /fair/keys.",
            key=named,
        )

    def _open(self, note: Note, file: int, line: int) -> Signed:
        if not (keys := self.offered.get((note.name, note.key_id))):
            raise Unreadable(self._other_key(note), line)
        if not (key := next(filter(note.is_signed_by, keys), None)):
            raise Unreadable(_ALTERED, line)
        try:
            receipt, record = receipts.read(note.text), None
        except Refusal as refusal:
            raise Unreadable(refusal.message, line) from None
        with suppress(Refusal):
            record = typed(receipt.record, Record)
        return Signed(note, key, receipt, record, file, line)

    def take(self, papers: Papers, file: int) -> None:
        self.signed_files.add(file)
        last: dict[tuple[str, str], int] = {}
        is_in_order = True
        for line, note in papers.notes:
            budget.draw()
            each = self.notes[note] = self.notes.get(note) or self._open(note, file, line)
            self.subjects.add(subject_of(each.record))
            if line and not each.receipt.statement:  # a log keeps them as they came
                is_in_order &= each.serial > last.get(each.history, 0)
                last[each.history] = each.serial
        if papers.cut_at:
            self.audit.find("gap", _CUT_SHORT.code, papers.cut_at, _CUT_SHORT, file=file)
        if not is_in_order:
            self.audit.find("note", _OUT_OF_ORDER.code, 0, _OUT_OF_ORDER, file=file)

    def take_export(self, seal: Seal, file: int) -> None:
        """Without a key to hold it to, one that does not fit is audited as if it were unsigned."""
        try:
            for line, note in seal.papers.notes:
                each = self._open(note, file, line)
                said = each.record, each.receipt.balance
                if seal.is_counted and said == (WholeExport(seal.sha256), seal.balance):
                    self.exports[file] = each
                    self.signed_files.add(file)
                    return
            raise Unreadable(_UNCONFIRMED)
        except Unreadable:
            if self.given:
                raise
            if _UNCONFIRMED not in self.audit.about_signatures:
                self.audit.about_signatures.append(_UNCONFIRMED)

    def watch(self, records: JsonRecords) -> JsonRecords:
        for line, raw in records:
            yield line, raw  # the reader refuses what is malformed
            if self.notes and raw["type"] in KINDS:
                record: Any = typed(raw, KINDS[raw["type"]])
                if (subject := subject_of(record)) and subject in self.subjects:
                    self.exported[subject].append((self.audit.file, line, record))

    def finish(self) -> None:
        """Before any finding but those of the files themselves, since it reads them."""
        audit, found = self.audit, list(self._failed_exports())
        for file in range(1, len(audit.names) + 1) if self.given else ():
            if file not in self.signed_files:
                audit.find("gap", _UNSIGNED.code, 0, _UNSIGNED, file=file)
        histories = self._histories()
        self._count(histories)
        failed = {(each.file, each.line) for each in audit.kept if each.level == "failure"}
        for notes in histories.values():
            self._name_the_missing(notes)
            for each in contradictions(notes):
                found += self._holds(each)
            for each in replay.broken_rules([n for n in notes if not n.is_export], audit.walker):
                found += self._holds(each, any((n.file, n.line) in failed for n in each.notes))
        accounts: dict[str, list[Signed]] = defaultdict(list)
        for (account, _), notes in histories.items():
            accounts[account] += notes
        for notes in accounts.values():
            for remark in restores(notes):
                self._find(*remark)
        audit.keys = list({str(s.key): 0 for s in (*self.notes.values(), *self.exports.values())})
        if audit.keys and not self.given:
            audit.about_signatures.append(_compare(audit.keys))
        if found:
            self._prove(min(found, key=lambda c: (any(n.is_export for n in c.notes), len(c.notes))))

    def _histories(self) -> dict[tuple[str, str], list[Signed]]:
        """A signed export's records join as statements. Its note alone, without them, says nothing."""
        histories = defaultdict(list)
        for each in self.notes.values():
            if each.record is None:
                self._find("gap", _UNKNOWN, each)
            if not each.is_export:
                histories[each.history].append(each)
        for export in self.exports.values():
            histories[export.history].append(export)
        for told in self.exported.values():
            for file, line, record in told:
                if whole := self.exports.get(file):
                    histories[whole.history].append(replace(whole, record=record, line=line))
        return histories

    def _count(self, histories: dict[tuple[str, str], list[Signed]]) -> None:
        """Each wager once, though an export or another epoch may tell it too."""
        told: dict[Subject, list[object]] = defaultdict(list)
        for subject, places in self.exported.items():
            told[subject] = [record for *_, record in places]
        pairs = (each.record for notes in histories.values() for each in notes)
        seeds = [p.server_seed for p in pairs if isinstance(p, PairRecord) and p.server_seed]
        if len(histories) > 1:  # a restore reveals in the next epoch
            self.audit.seeds = {**self.audit.seeds, **{stream.commit(s): s for s in seeds}}
        for notes in sorted(histories.values(), key=lambda n: n[-1].receipt.at, reverse=True):
            new = []
            for wager in replay.wagers(notes):
                others = told[subject_of(record := wager[0].record)]
                if all(changed(record, other) for other in others):
                    others.append(record)
                    new.append(wager)
            replay.check(self.audit, new)

    def _name_the_missing(self, notes: list[Signed]) -> None:
        serials = {each.serial for each in notes if not each.receipt.statement}
        if count := max(serials, default=0) - len(serials - {0}):
            message = Message(
                "missing_receipts",
                "{count:,} receipt before number {last} is not here. Whoever made the file may have left it out.",
                "{count:,} receipts before number {last} are not here. Whoever made the file may have left them out.",
                count=count,
                last=max(serials),
            )
            self.audit.find("note", message.code, 0, message, file=notes[0].file)

    def _failed_exports(self) -> Iterator[Contradiction]:
        for finding in self.audit.findings:
            if finding.level == "failure" and (export := self.exports.get(finding.file)):
                message = Message(
                    finding.code,
                    "The house signed this export, and line {line} of it cannot be true. {why}",
                    line=finding.line,
                    why=finding.message,
                )
                yield Contradiction(message, (export,))

    def _holds(self, found: Contradiction, is_said: bool = False) -> list[Contradiction]:
        # Anyone can put a key of their own beside the house's, and sign what they like with it.
        if not self.given and len({each.key for each in found.notes}) > 1:
            self._find("gap", _TWO_KEYS, found.notes[-1])
            return []
        if not is_said:
            self._find("failure", found.message, found.notes[-1])
        return [found]

    def _find(self, level: Level, message: Message, about: Signed) -> None:
        self.audit.find(level, message.code, about.line, message, file=about.file)

    def _prove(self, found: Contradiction) -> None:
        keys = list(dict.fromkeys(str(each.key) for each in found.notes))
        notes = [str(each.note) for each in found.notes if not each.is_export]
        exports = [self.audit.names[each.file - 1] for each in found.notes if each.is_export]
        summary = found.message if self.given else joined(found.message, _compare(keys))
        self.audit.proof = Proof(summary, "\n".join([*keys, "".join(notes)]), exports)


def _compare(keys: list[str]) -> Message:
    return Message(
        "compare_key",
        "The key {keys} came with the files: compare it with the house's, at its /fair/keys.",
        "The keys {keys} came with the files: compare each with the house's, at its /fair/keys.",
        count=len(keys),
        keys=printable(", ".join(keys)),
    )
