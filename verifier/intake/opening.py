"""From a file's bytes to its text, however it was zipped and encoded."""

import gzip
import io
import zlib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import CutShort as CutShort
from verifier.engine.evidence import Unreadable as Unreadable

MAX_UPLOAD = 100 << 20
MAX_RECORD = 1 << 20
TOO_LARGE = Message(
    "too_large",
    "An upload is limited to {megabytes} MB, counted after unzipping. "
    "`fairhand audit` on the command line has no limit.",
    megabytes=MAX_UPLOAD >> 20,
)
MOST_FILES = 5_000
TOO_MANY = Message(
    "too_many_files",
    "An upload is limited to {most:,} files, those inside zips included. "
    "`fairhand audit` on the command line takes more.",
    most=MOST_FILES,
)
RECORD_TOO_LARGE = Message(
    "record_too_large", "One record is limited to {megabytes} MB.", megabytes=MAX_RECORD >> 20
)
_SAMPLE = 1 << 17
# Left to choose among all that it knows, the library misreads most Windows-1252 files of bets.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass
class Allowance:
    """The bytes that may still be read, counted after unzipping. None for no limit."""

    left: int | None = None
    workbook_seconds: float = 30  # under a limit: they open in a process that no budget sees

    def spend(self, size: int) -> None:
        if self.left is not None:
            self.left -= size
            if self.left < 0:
                raise Unreadable(TOO_LARGE)


class _Metered(io.RawIOBase):
    def __init__(self, source: Any, allowance: Allowance, head: bytes) -> None:
        self.source, self.allowance, self.head = source, allowance, io.BytesIO(head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head.read(len(buffer)) or _read(self.source, len(buffer))
        self.allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def _read(source: Any, size: int) -> bytes:
    budget.draw()  # here, it covers what yields no row: padding, blank lines, empty gzip members
    try:
        return bytes(source.read(size))
    except EOFError:
        raise CutShort from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable(
            Message("bad_gzip", "This gzip file is damaged. Download or zip it again.")
        ) from None


def opened(stack: ExitStack, path: Path, among: int) -> IO[bytes]:
    """One of many files is read whole, since a process may hold only so many open."""
    return io.BytesIO(path.read_bytes()) if among > 200 else stack.enter_context(path.open("rb"))


def open_text(raw: IO[bytes], allowance: Allowance) -> tuple[io.TextIOWrapper, str]:
    """The text, with its line ends as "\\n", and a preview of how it begins."""
    source: Any = raw
    head = _read(raw, _SAMPLE)
    if head.startswith(b"\x1f\x8b"):
        source = gzip.GzipFile(fileobj=io.BufferedReader(_Metered(raw, Allowance(), head)))
        head = _read(source, _SAMPLE)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(
            Message(
                "workbook",
                "This is a zip or a workbook where text was expected. Unpack it first.",
            )
        )
    while (
        _SAMPLE <= len(head) < 2 * MAX_RECORD
        and not head[-1:].isascii()
        and (more := _read(source, 4_096))
    ):
        head += more  # so that the sample does not end inside a character
    match = from_bytes(head, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None or head.count(0) == len(head) > 0:
        raise Unreadable(
            Message(
                "not_text", "This is a binary file, or text in a rare encoding. Save it as UTF-8."
            )
        )
    buffered = io.BufferedReader(_Metered(source, allowance, head), 1 << 16)
    return io.TextIOWrapper(buffered, match.encoding, "replace"), str(match)
