"""Files that hold others: a zip's members, and a workbook's sheets."""

import io
import json
import re
import subprocess
import sys
import time
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from typing import IO, NamedTuple

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import Unreadable
from verifier.intake import workbook_process
from verifier.intake.opening import TOO_LARGE, TOO_MANY, Allowance

_ZIP, _XLS = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_CLUTTER = re.compile(r"/$|(^|/)(__MACOSX/|\.DS_Store$|\._|~\$|Thumbs\.db$|desktop\.ini$)")
_MOST_ENTRIES = 100_000
_LONGEST_NAME = 255  # every finding repeats it
_BAD_ZIP = Message(
    "bad_zip",
    "This zip or workbook is damaged, locked or packed in a rare way. Unpack it or save it again.",
)
_BAD_WORKBOOK = Message(
    "workbook", "This workbook is damaged or has a password. Save its sheet as CSV."
)
_VAST = Message(
    "workbook_too_large",
    "This workbook is too large to open, or has a stray cell far from the rest. Save its sheet as CSV.",
)


def rewindable(file: IO[bytes]) -> IO[bytes]:
    return file if file.seekable() else io.BytesIO(file.read())


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file


def _start(file: IO[bytes]) -> bytes:
    return _rewound(file).read(4)


def _zip(file: IO[bytes]) -> zipfile.ZipFile:
    file.seek(0)  # the library lists every entry at once, so they are counted first
    if sum(each.count(b"PK\1\2") for each in iter(lambda: file.read(1 << 20), b"")) > _MOST_ENTRIES:
        raise Unreadable(TOO_MANY)
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise Unreadable(_BAD_ZIP) from None


def is_workbook(file: IO[bytes]) -> bool:
    start = _start(file)
    return start == _XLS or (
        start in _ZIP and not _WORKBOOK_PARTS.isdisjoint(_zip(file).namelist())
    )


def sheets(file: IO[bytes], allowance: Allowance) -> list[tuple[str, str]]:
    """Each sheet that holds something: its name, and its cells as CSV, a row to a line."""
    if _start(file) in _ZIP:
        Allowance(allowance.left).spend(sum(each.file_size for each in _zip(file).infolist()))
    most, began = 0 if allowance.left is None else allowance.left + 1, time.monotonic()
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, str(most)],
            input=_rewound(file).read(),
            capture_output=True,
            timeout=allowance.workbook_seconds if most else None,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise budget.Spent from None
    allowance.workbook_seconds -= time.monotonic() - began
    if done.returncode:
        known = {workbook_process.DAMAGED: _BAD_WORKBOOK, workbook_process.TOO_LARGE: TOO_LARGE}
        raise Unreadable(known.get(done.returncode, _VAST))
    allowance.spend(len(done.stdout))
    return [(name, text) for name, text in json.loads(done.stdout) if text.strip(',"\n ')]


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def members(name: str, file: IO[bytes], allowance: Allowance) -> list[Member]:
    """A zip's files in the order of their names, each unpacked when opened; or else the file itself."""
    if _start(file := rewindable(file)) not in _ZIP or is_workbook(file):
        return [Member(name, file.seek(0, io.SEEK_END), partial(_rewound, file))]
    archive = _zip(file)
    entries = [each for each in archive.infolist() if not _CLUTTER.search(each.filename)]
    if not entries:
        raise Unreadable(Message("empty_file", "The zip is empty."))
    Allowance(allowance.left).spend(sum(each.file_size for each in entries))
    return [
        Member(
            f"{name}/{each.filename[-_LONGEST_NAME:]}",
            each.file_size,
            partial(_unpacked, archive, each),
        )
        for each in sorted(entries, key=lambda each: each.filename)
    ]


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # Only these methods stop at the size that is asked for, whatever the zip has declared.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(_BAD_ZIP)
    try:
        with archive.open(entry) as packed:
            return io.BytesIO(packed.read(entry.file_size + 1))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise Unreadable(_BAD_ZIP) from None
