"""Finds the signed notes in a file of receipts, a witness log or an export. It checks no signature."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any, Literal

import msgspec

from games.fair import notes
from games.fair.messages import Message
from games.fair.notes import Key, Note
from games.fair.receipts import FIRST_LINE
from games.fair.refusal import Refusal
from verifier.engine.evidence import CutShort, Unreadable
from verifier.house import witness_log
from verifier.intake.json_records import values_in
from verifier.intake.opening import MAX_RECORD, Allowance, open_text

Kind = Literal["log", "export", "receipts"]
MOST_KEYS = 100  # of one file. A note under a later one asks for its key.

_WORTH_A_LOOK = re.compile(rb"\A\x1f\x8b|fairhand-(witness|export|receipt)|\+[0-9a-f]{8}\+A")
_KINDS: dict[Kind, re.Pattern[str]] = {
    "log": re.compile(r'\A\s*\{.*"format"\s*:\s*"fairhand-witness"', re.DOTALL),
    "export": re.compile(r'\A\s*\{.*"format"\s*:\s*"fairhand-export"'),
    "receipts": re.compile(rf"^[> ]*+(fairhand-receipt/\d+|{notes.KEY.pattern})\s*$", re.MULTILINE),
}
_PART_OF_A_NOTE = re.compile(r'[> ]*(fairhand-receipt/|\{"account":|— \S+ \S{92}$)')
_CUT_NOTE = re.compile(rf"{FIRST_LINE}.*(\n(\n(—( \S*( \S{{0,91}})?)?)?)?)?")
_BROKEN = Message(
    "not_a_note",
    "This receipt is not whole: it was cut, wrapped, quoted or edited on its way, or is of a newer "
    "version. That accuses no one. Ask for the file as it was saved, as an attachment.",
)


@dataclass
class Papers:
    keys: list[Key] = field(default_factory=list)  # offered, which does not make them the house's
    notes: list[tuple[int, Note]] = field(default_factory=list)  # each with its line
    cut_at: int = 0

    def offer(self, text: object) -> None:
        with suppress(Refusal):
            if len(self.keys) < MOST_KEYS and (key := Key.read(str(text))) not in self.keys:
                self.keys.append(key)


@dataclass
class Seal:
    """An export's signature, and what it should say if the file is as it was signed."""

    papers: Papers
    sha256: str
    balance: object
    is_counted: bool  # the last line is outside the hash, so its count is checked apart


def kind_of(file: IO[bytes]) -> Kind | None:
    if not _WORTH_A_LOOK.search(file.read(1 << 17).replace(b"\0", b"")):
        return None
    file.seek(0)
    preview = open_text(file, Allowance())[1].lstrip("\ufeff")
    return next((kind for kind, mark in _KINDS.items() if mark.search(preview)), None)


def _lines(file: IO[bytes], allowance: Allowance) -> Iterator[str]:
    lines = iter(partial(open_text(file, allowance)[0].readline, MAX_RECORD), "")
    yield next(lines, "").lstrip("\ufeff")
    yield from lines


def in_receipts(file: IO[bytes], allowance: Allowance) -> Papers:
    papers = Papers()
    try:
        _split(papers, enumerate(_lines(file, allowance), 1), allowance)
    except CutShort:
        papers.cut_at = papers.notes[-1][0] + 4 if papers.notes else 1
    return papers


def _split(papers: Papers, lines: Iterator[tuple[int, str]], allowance: Allowance) -> None:
    start, held = 0, list[str]()  # the note so far
    for number, line in lines:
        is_signature = notes.SIGNATURE_LINE.fullmatch(line.rstrip())
        if 0 < len(held) < 4 or (is_signature and held[2:3] == ["\n"]):
            held.append(line)
            if len(held) > 3 + notes.MOST_SIGNATURES:
                raise Unreadable(_BROKEN, start)
            continue
        if held:
            _add_note(papers, start, held, allowance)
        start, held = number, []
        if line == FIRST_LINE:
            held.append(line)
        elif FIRST_LINE.startswith(line):
            papers.cut_at = number
        elif _PART_OF_A_NOTE.match(line):
            raise Unreadable(_BROKEN, number)
        else:
            papers.offer(line)
    if _CUT_NOTE.fullmatch("".join(held)):
        papers.cut_at = start
    elif held:
        _add_note(papers, start, held, allowance)


def _add_note(papers: Papers, start: int, lines: list[str], allowance: Allowance) -> None:
    text = "".join(lines[:3]) + "".join(f"{line.rstrip()}\n" for line in lines[3:])
    allowance.hold(rows=1, values=values_in(text))
    try:
        papers.notes.append((start, notes.read(text)))
    except Refusal:
        raise Unreadable(_BROKEN, start) from None


def in_log(log: witness_log.Log) -> Papers:
    papers = Papers()
    for event in log.events:
        if isinstance(event, witness_log.KeyShown):
            papers.offer(event.key)
        elif isinstance(event, witness_log.ReceiptKept):
            try:
                papers.notes.append((0, notes.read(event.note)))
            except Refusal:
                raise Unreadable(_BROKEN) from None
    return papers


def _object(line: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return {}


def in_export(file: IO[bytes], allowance: Allowance) -> Seal | None:
    """The text is hashed as the house wrote it, so other line ends or another encoding do no harm."""
    papers, digest, last, count = Papers(), hashlib.sha256(), "", 0
    with suppress(Unreadable, CutShort):  # the export's own reader names these
        for count, line in enumerate(filter(str.strip, _lines(file, allowance))):
            digest.update(last.encode())
            last = line
            if not count and isinstance(keys := _object(line).get("keys"), list):
                for key in keys:
                    papers.offer(key)
    if not (end := _object(last)).get("signature"):
        return None
    with suppress(Refusal):
        papers.notes.append((count + 1, notes.read(str(end["signature"]))))
    is_counted = (end.get("type"), end.get("records")) == ("end", count)
    return Seal(papers, digest.hexdigest(), end.get("balance"), is_counted)
