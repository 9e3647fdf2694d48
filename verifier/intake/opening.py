"""From a file's bytes to its text, however it was zipped and encoded."""

import gzip
import io
import re
import zlib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import chardet

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import CutShort, Unreadable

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
# Tiny rows cost far more memory than their bytes, so what must be held whole is counted as well.
MOST_ROWS, MOST_VALUES = 1_000_000, 5_000_000
TOO_MANY_ROWS = Message(
    "too_many_rows",
    "An upload's crash histories, witness logs and receipts are limited to {rows:,} entries with "
    "{values:,} values in all. `fairhand audit` on the command line has no limit.",
    rows=MOST_ROWS,
    values=MOST_VALUES,
)
RECORD_TOO_LARGE = Message(
    "record_too_large", "One record is limited to {megabytes} MB.", megabytes=MAX_RECORD >> 20
)
PICTURE = Message(
    "picture",
    "This is a picture, which we cannot read. Copy its text, as most phones can, and paste that.",
)
# How PNG, JPEG, GIF, WebP, and HEIC or AVIF begin.
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|hev|m[is]f1|avi)", re.DOTALL
)
_SAMPLE = 1 << 17
# Valid UTF-8 wins. Bets hold too few words to tell one legacy encoding from another.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@dataclass
class Allowance:
    """The bytes that may still be read, counted after unzipping. None for no limit."""

    left: int | None = None
    workbook_seconds: float = 30  # under a limit: they open in a process that no budget sees
    rows: int = 0  # held so far
    values: int = 0
    logs: int = 0

    def hold(self, rows: int, values: int) -> None:
        self.rows, self.values = self.rows + rows, self.values + values
        if self.left is not None and (self.rows > MOST_ROWS or self.values > MOST_VALUES):
            raise Unreadable(TOO_MANY_ROWS)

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
    budget.check()  # here, it covers what yields no row: padding, blank lines, empty gzip members
    try:
        return bytes(source.read(size))
    except EOFError:
        raise CutShort from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable(
            Message("bad_gzip", "This gzip file is damaged. Download or zip it again.")
        ) from None


class UnopenedFile(io.RawIOBase):
    """Keeps its own place and no descriptor, since a process may hold only so many."""

    def __init__(self, size: int) -> None:
        self.size, self.place = size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.place = max(0, (0, self.place, self.size)[whence] + offset)
        return self.place


class _OnDisk(UnopenedFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path.stat().st_size)
        self.path = path

    def readinto(self, buffer: Any) -> int:
        with self.path.open("rb") as file:
            file.seek(self.place)
            count = file.readinto(buffer)
        self.place += count
        return count


def opened(stack: ExitStack, path: Path, among: int) -> IO[bytes]:
    if among > 1 and path.is_file():  # a pipe can be opened only once
        return cast(IO[bytes], _OnDisk(path))
    return stack.enter_context(path.open("rb"))


def whole(text: IO[str]) -> bytes:
    """As UTF-8: one emoji would make a `str` take four bytes for every character."""
    held = io.BytesIO()
    while chunk := text.read(1 << 16):
        held.write(chunk.encode(errors="replace"))
    return held.getvalue()


def reopened(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8")


def open_text(raw: IO[bytes], allowance: Allowance) -> tuple[io.TextIOWrapper, str]:
    """The text, with its line ends as "\\n", and a preview of how it begins."""
    source: Any = raw
    head = _read(raw, _SAMPLE)
    if head.startswith(b"\x1f\x8b"):
        source = gzip.GzipFile(fileobj=io.BufferedReader(_Metered(raw, Allowance(), head)))
        head = _read(source, _SAMPLE)
    if _PICTURE.match(head):
        raise Unreadable(PICTURE)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(
            Message(
                "workbook",
                "This is a zip or a workbook where text was expected. Unpack it first.",
            )
        )
    # Some programs pad a file with NULs, but up to three may be part of its last character.
    sample = head[: (len(head.rstrip(b"\0")) + 3) // 4 * 4]
    if len(sample) == _SAMPLE:  # chardet takes a character that is cut in two for Windows-1252
        sample = sample.rstrip(bytes(range(128, 256)))
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if encoding is None or (head and not sample):
        raise Unreadable(
            Message(
                "not_text", "This is a binary file, or text in a rare encoding. Save it as UTF-8."
            )
        )
    encoding = encoding.replace("ascii", "utf-8")  # only the sample is known to be ASCII
    buffered = io.BufferedReader(_Metered(source, allowance, head), 1 << 16)
    return io.TextIOWrapper(buffered, encoding, "replace"), head.decode(encoding, "replace")
