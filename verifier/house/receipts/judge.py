"""Checks the signatures in an audit's files, and says what the good ones prove."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from games.fair import budget, receipts, stream
from games.fair.messages import Message
from games.fair.notes import Key, Note
from games.fair.records import PairRecord
from games.fair.refusal import Refusal, printable
from verifier.audit.checking import Checker
from verifier.engine.evidence import JsonRecords, Level, Origin, Unreadable
from verifier.engine.typed_json import typed
from verifier.house.receipts import replay
from verifier.house.receipts.contradictions import changed, compared, contradictions
from verifier.house.receipts.handovers import Handovers
from verifier.house.receipts.restores import restores
from verifier.house.receipts.signed import (
    AccountEpoch,
    Contradiction,
    Record,
    Signed,
    Subject,
    Wager,
    WholeExport,
    record_of,
    subject_of,
)
from verifier.house.result import HouseAudit, ProofOfFault
from verifier.house.signed_notes import Papers, Seal
from verifier.schemes.fairhand.export import KINDS

_ALTERED = Message(
    "bad_signature",
    "This signature does not fit its text, so the file was altered after it was signed. That accuses no one.",
)
_UNCONFIRMED = Message(
    "unconfirmed_signature",
    "This export is not as the house signed it: someone edited it, or a program saved it in another "
    "form. So it shows nothing for or against the house. Download it again, and check that file.",
)
_NEVER_SIGNED = Message(
    "unsigned", "This export has no signature, so whether it was edited could not be checked."
)
_CUT_SHORT = Message("cut_short", "The file is cut short in this receipt, which was not checked.")
_UNSIGNED = Message("unsigned", "This file is not signed, so the key says nothing about it.")
_UNKNOWN = Message("unknown_record", "This release cannot read this note's record.")
_TWO_KEYS = Message(
    "two_keys",
    "Notes under different keys disagree. That shows nothing unless all are the house's: give its keys.",
)
_RETIRED_KEY = Message(
    "retired_key",
    "A note was signed with a key that had already handed over, so it was not judged. That key may have leaked.",
)
_TWO_HANDOVERS = Message(
    "two_handovers",
    "One key handed over to two others, so it may have leaked. Only the house's /fair/keys can tell which is its own.",
)
_OUT_OF_ORDER = Message(
    "out_of_order", "Some receipts are repeated or out of order, which changes nothing."
)


class Judge:
    """It is given the notes first, then `watch`es the exports go by, and then `finish`es."""

    def __init__(self, audit: HouseAudit, checker: Checker, key: str) -> None:
        self.audit, self.found, self.checker = audit, audit.found, checker
        self.given = [Key.read(each) for each in key.split()]
        self.offered: dict[tuple[str, bytes], list[Key]] = defaultdict(list)
        self.notes: dict[Note, Signed] = {}
        self.exports: dict[int, Signed] = {}  # by file, where the signature is confirmed
        self.signed_files: set[int] = set()
        self.histories_met: dict[AccountEpoch, AccountEpoch] = {}  # for notes to share
        self.exported: dict[Subject, list[tuple[int, int, Record]]] = defaultdict(list)
        self.handovers = Handovers([])

    def choose_keys(self, files: list[Papers]) -> None:
        """Those that were given, and what they handed over to or from. Else all that the files offer."""
        in_files = [key for papers in files for key in papers.keys]
        self._offer([*self.given, *in_files])
        halves = []
        for note in {note for papers in files for _, note in papers.notes}:
            if '"handover"' in note.text:
                budget.check()
                with suppress(Unreadable):  # named when its file is taken
                    halves.append(self._open(note, 0, 0))
        self.handovers = Handovers(halves)
        if self.given:
            trusted = self.handovers.trusted([str(key) for key in self.given])
            self._offer(key for key in (*self.given, *in_files) if str(key) in trusted)

    def _offer(self, keys: Iterable[Key]) -> None:
        self.offered.clear()
        for key in dict.fromkeys(keys):
            self.offered[key.name, key.id].append(key)

    def _other_key(self, note: Note) -> Message:
        name, key_id, _ = note.signatures[0]
        named = printable(f"{name[:100]}+{key_id.hex()}")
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
        """Keeps one signature, and ignores those of unknown keys."""
        known = [each for each in note.signatures if (each.name, each.key_id) in self.offered]
        if not known:
            raise Unreadable(self._other_key(note), line)
        keys = []
        for each in known:
            named = self.offered[each.name, each.key_id]
            if not (key := next((key for key in named if each.fits(note.text, key)), None)):
                raise Unreadable(_ALTERED, line)
            keys.append(key)
        try:
            receipt = receipts.read(note.text)
            record = record_of(receipt)
        except Refusal as refusal:
            raise Unreadable(refusal.message, line) from None
        history = AccountEpoch(receipt.account, receipt.epoch)
        return Signed(
            note if len(note.signatures) == 1 else Note(note.text, (known[0],)),
            keys[0],
            self.histories_met.setdefault(history, history),
            receipt.serial,
            receipt.statement,
            isinstance(record, WholeExport),
            "in_note" if isinstance(record, Wager) else record,
            file,
            line,
        )

    def take(self, papers: Papers, file: int) -> None:
        self.signed_files.add(file)
        last: dict[AccountEpoch, int] = {}
        is_in_order = True
        for line, note in papers.notes:
            budget.check()
            each = self.notes.get(note) or self._open(note, file, line)
            if self.handovers.is_late(each):
                self._find("gap", _RETIRED_KEY, each)
                continue
            self.notes[each.note] = each
            if line and not each.is_statement:  # a log keeps them as they came
                is_in_order &= each.serial > last.get(each.history, 0)
                last[each.history] = each.serial
        if papers.cut_at:
            self.found.add("gap", _CUT_SHORT, Origin(line=papers.cut_at, file=file))
        if not is_in_order:
            self.found.add("note", _OUT_OF_ORDER, Origin(file=file))

    def take_export(self, seal: Seal, file: int) -> None:
        """Without a key to hold it to, one that does not fit is still audited: see `watch`."""
        try:
            for line, note in seal.papers.notes:
                each = self._open(note, file, line)
                said = each.record, each.receipt.balance
                if not seal.is_counted or said != (WholeExport(seal.sha256), seal.balance):
                    break
                self.signed_files.add(file)
                if self.handovers.is_late(each):
                    self._find("gap", _RETIRED_KEY, each)
                else:
                    self.exports[file] = each
                return
            raise Unreadable(_UNCONFIRMED)
        except Unreadable:
            if self.given:
                raise

    def _name_unconfirmed(self, signature: object, at: Origin) -> None:
        """Goes by the record that was audited, so no way of writing the file hides a signature."""
        why = _NEVER_SIGNED if signature is None else _UNCONFIRMED
        if why is _UNCONFIRMED:
            self.found.add("gap", why, at)
            self.audit.edited = why
        if why not in self.audit.about_signatures:
            self.audit.about_signatures.append(why)

    @cached_property
    def subjects(self) -> set[Subject]:
        return {subject_of(each.record) for each in self.notes.values()}

    def watch(self, records: JsonRecords, file: int) -> JsonRecords:
        for line, raw in records:
            yield line, raw  # the reader refuses what is malformed
            if raw["type"] == "end" and file not in self.signed_files:
                self._name_unconfirmed(raw.get("signature"), Origin(line=line, file=file))
            if self.notes and raw["type"] in KINDS:
                record: Any = typed(raw, KINDS[raw["type"]])
                if (subject := subject_of(record)) and subject in self.subjects:
                    self.exported[subject].append((file, line, record))

    def finish(self) -> None:
        """Before any finding but those of the files themselves, since it reads them."""
        audit, found = self.audit, list(self._failed_exports())
        for file in range(1, len(self.found.names) + 1) if self.given else ():
            if file not in self.signed_files:
                self.found.add("gap", _UNSIGNED, Origin(file=file))
        for half in self.handovers.forks():
            self._find("gap", _TWO_HANDOVERS, self.notes.get(half.note, half))
        histories = self._histories()
        self._count(histories)
        failed = {(each.file, each.line) for each in self.found.kept if each.level == "failure"}
        for notes in histories.values():
            self._name_the_missing(notes)
            audit.scope.compared |= compared(notes)  # the larger, since an export tells the same
            for each in contradictions(notes):
                found += self._holds(each)
            receipts_alone = [each for each in notes if not each.is_export]
            for each in replay.broken_rules(receipts_alone, self.checker.walker):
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

    def _histories(self) -> dict[AccountEpoch, list[Signed]]:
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
                    histories[whole.history].append(replace(whole, kept=record, line=line))
        return histories

    def _count(self, histories: dict[AccountEpoch, list[Signed]]) -> None:
        """Each wager once, though an export or another epoch may tell it too."""
        counted: dict[Subject, list[Signed]] = defaultdict(list)
        pairs = (each.record for notes in histories.values() for each in notes)
        seeds = [p.server_seed for p in pairs if isinstance(p, PairRecord) and p.server_seed]
        if len(histories) > 1:  # a restore reveals in the next epoch
            self.checker.seeds = {**self.checker.seeds, **{stream.commit(s): s for s in seeds}}
        for notes in sorted(histories.values(), key=lambda n: n[-1].receipt.at, reverse=True):
            new = []
            for wager in replay.wagers(notes):
                subject = subject_of(record := wager[0].record)
                others = [other for *_, other in self.exported.get(subject, ())]
                if all(
                    changed(record, o) for o in (*others, *(s.record for s in counted[subject]))
                ):
                    counted[subject].append(wager[0])
                    new.append(wager)
            replay.check(self.audit, self.checker, new)

    def _name_the_missing(self, notes: list[Signed]) -> None:
        serials = {each.serial for each in notes if not each.is_statement}
        if count := max(serials, default=0) - len(serials - {0}):
            message = Message(
                "missing_receipts",
                "{count:,} receipt before number {last} is not here. Whoever made the file may have left it out.",
                "{count:,} receipts before number {last} are not here. Whoever made the file may have left them out.",
                count=count,
                last=max(serials),
            )
            self.found.add("note", message, Origin(file=notes[0].file))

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
        if not self.given and not self.handovers.are_one_house({str(n.key) for n in found.notes}):
            self._find("gap", _TWO_KEYS, found.notes[-1])
            return []
        if not is_said:
            self._find("failure", found.message, found.notes[-1])
        return [found]

    def _find(self, level: Level, message: Message, about: Signed) -> None:
        self.found.add(level, message, Origin(line=about.line, file=about.file))

    def _prove(self, found: Contradiction) -> None:
        shown = [*found.notes, *self.handovers.needed_for(found.notes)]
        keys = list(dict.fromkeys(str(each.key) for each in shown))
        notes = dict.fromkeys(str(each.note) for each in shown if not each.is_export)
        exports = [self.found.names[each.file - 1] for each in found.notes if each.is_export]
        caveats, text = [] if self.given else [_compare(keys)], "\n".join([*keys, "".join(notes)])
        self.audit.proof = ProofOfFault(found.message, caveats, text, exports)


def _compare(keys: list[str]) -> Message:
    return Message(
        "compare_key",
        "The key {keys} came with the files: compare it with the house's, at its /fair/keys.",
        "The keys {keys} came with the files: compare each with the house's, at its /fair/keys.",
        count=len(keys),
        keys=printable(", ".join(keys)),
    )
