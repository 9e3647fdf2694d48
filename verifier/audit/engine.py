"""The one engine behind the audit page, the history button and `fairhand audit`."""

import hashlib
import re
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import IO

from verifier.audit.findings import Audit
from verifier.audit.house.export import Export
from verifier.audit.house.witness import Witness
from verifier.audit.house.witness_log import read_log
from verifier.audit.json_records import json_records
from verifier.audit.opening import Allowance, CutShort, Unreadable, open_text
from verifier.audit.spreadsheet import Spreadsheet
from verifier.audit.stake_archive import StakeArchive
from verifier.engine.inputs import MAX_SEED, visible

_BETWEEN_REPORTS = 1_000
_JSON_START = re.compile(r"[\s\ufeff]*(\[\s*([\[{\]]|$)|\{)")


def revealed_seeds(text: str) -> dict[str, str]:
    """Each word and line of loose text, under the commitment that it would be the seed of."""
    words = {*re.findall(r"[0-9A-Za-z_-]{8,}", text), *map(visible, text.splitlines())}
    words |= {word.lower() for word in words}
    return {
        hashlib.sha256(w.encode(errors="replace")).hexdigest(): w
        for w in words
        if 0 < len(w) <= MAX_SEED
    }


def run(
    audit: Audit, files: Sequence[IO[bytes]], allowance: Allowance, log: IO[bytes] | None = None
) -> Generator[Fraction, None, Audit]:
    """Yields the share read. One unreadable file makes the whole audit `invalid`."""
    try:
        witness = Witness(audit, read_log(log, allowance)) if log else None
    except Unreadable as refusal:
        audit.errors["witness"] = refusal.message
        return audit
    sizes = [_size(file) for file in files]
    stake = StakeArchive(audit)  # one for all the files, since they overlap
    for audit.file, file in enumerate(files, 1):
        line, before = 0, sum(sizes[: audit.file - 1])
        try:
            for count, line in enumerate(_read(audit, file, allowance, stake, witness)):  # noqa: B007
                if count % _BETWEEN_REPORTS == 0:
                    yield Fraction(
                        before + (file.tell() if file.seekable() else 0), sum(sizes) or 1
                    )
        except CutShort:
            audit.find(
                "gap", "cut_short", line + 1, "The file is cut short here. Download it again."
            )
        except Unreadable as refusal:
            place = [f"file {audit.file}"] * (len(files) > 1) + [f"line {refusal.line}"] * bool(
                refusal.line
            )
            audit.errors["file"] = (
                f"{', '.join(place).capitalize()}: {refusal.message}" if place else refusal.message
            )
            audit.find("gap", "unreadable", refusal.line, refusal.message)
            return audit
    stake.finish()
    if witness:
        witness.finish()
    return audit


def _size(file: IO[bytes]) -> int:
    if not file.seekable():
        return 0
    size = file.seek(0, 2)
    file.seek(0)
    return size


def _read(
    audit: Audit,
    file: IO[bytes],
    allowance: Allowance,
    stake: StakeArchive,
    witness: Witness | None,
) -> Iterator[int]:
    """Tell the kind of file by its content, and yield the line of each record checked."""
    text, preview = open_text(file, allowance)
    if not preview.strip("\ufeff \t\r\n") and len(preview) < 1_000:
        raise Unreadable("The file is empty.")
    if not _JSON_START.match(preview):
        yield from Spreadsheet(audit).read(text)
        return
    records = json_records(text)
    if (first := next(records, None)) is None:
        return
    if Export.recognises(first[1]):
        yield from Export(audit, witness).read(chain([first], records))
    elif stake.recognises(first[1]):
        yield from stake.read(chain([first], records))
    else:
        raise Unreadable(
            "This JSON is neither a Fairhand export, which opens with its header, nor a Stake bet archive.",
            first[0],
        )
