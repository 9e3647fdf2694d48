"""From a file's bytes to its text, however it was zipped and encoded."""

import codecs
import gzip
import io
import zlib
from dataclasses import dataclass
from typing import IO, Any

from games.fair.refusal import Refusal

MAX_UPLOAD = 100 << 20
MAX_RECORD = 1 << 20
TOO_LARGE = (
    f"An upload is limited to {MAX_UPLOAD >> 20} MB, counted after unzipping. "
    "`fairhand audit` on the command line has no limit."
)
_SNIFFED = 4_096
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Unreadable(Refusal):
    """A file that cannot be audited. That is never evidence of cheating."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message, "file")
        self.line = line


class CutShort(Exception):
    """The file ends in the middle of something."""


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


@dataclass
class Allowance:
    """The bytes that may still be read, counted after unzipping. None for no limit."""

    left: int | None = None

    def spend(self, size: int) -> None:
        if self.left is not None:
            self.left -= size
            if self.left < 0:
                raise Unreadable(TOO_LARGE)


class _Metered(io.RawIOBase):
    def __init__(self, source: Any, allowance: Allowance, head: bytes) -> None:
        self.source, self.allowance, self.head = source, allowance, head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = (
            self.head[: len(buffer)] or _read(self.source, len(buffer)),
            self.head[len(buffer) :],
        )
        self.allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def _read(source: Any, size: int) -> bytes:
    try:
        return bytes(source.read(size))
    except EOFError:
        raise CutShort from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("This gzip file is damaged. Download or zip it again.") from None


def _encoding(head: bytes) -> str:
    for mark, encoding in _BOMS:
        if head.startswith(mark):
            return encoding
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[start::2].count(0) > len(head) // 3 and not head[1 - start :: 2].count(0):
            return encoding
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(
            "This is a workbook or a zip archive. Save the sheet as CSV, or unpack the archive."
        )
    head = head.rstrip(b"\0") or head  # some programs pad a file's end
    if sum(byte < 9 or 13 < byte < 26 for byte in head) > len(head) // 100:
        raise Unreadable("This is a binary file. A history is JSON or CSV text, gzipped or not.")
    return "utf-8-sig"


def open_text(raw: IO[bytes], allowance: Allowance) -> tuple[io.TextIOWrapper, str]:
    """The text, with its line ends as "\\n", and a preview of how it begins."""
    source: Any = raw
    head = _read(raw, _SNIFFED)
    if head.startswith(b"\x1f\x8b"):
        source = gzip.GzipFile(fileobj=io.BufferedReader(_Metered(raw, Allowance(), head)))
        head = _read(source, _SNIFFED)
    encoding = _encoding(head)
    errors = "windows-1252" if encoding == "utf-8-sig" else "replace"
    buffered = io.BufferedReader(_Metered(source, allowance, head), 1 << 16)
    return io.TextIOWrapper(buffered, encoding, errors), head.decode(encoding, "replace")
