"""An upload's files in one nameless temporary file. One each would use up the process's descriptors."""

import tempfile
from functools import cached_property
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from verifier.intake.opening import UnopenedFile


class _Part(UnopenedFile):
    def __init__(self, spool: IO[bytes], start: int, size: int) -> None:
        super().__init__(size)
        self.spool, self.start = spool, start

    def readinto(self, buffer: Any) -> int:
        self.spool.seek(self.start + self.place)
        data = self.spool.read(max(0, min(len(buffer), self.size - self.place)))
        buffer[: len(data)] = data
        self.place += len(data)
        return len(data)

    def close(self) -> None:
        self.spool.close()  # Django closes all of a request's files together
        super().close()


class OneSpool(FileUploadHandler):
    @cached_property
    def spool(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        try:
            self.spool.write(raw_data)
            self.spool.flush()  # so that a full disk shows now, and not in the middle of the answer
        except OSError:
            self.spool.close()
            raise

    def file_complete(self, file_size: int) -> "UploadedFile[bytes]":
        part: Any = _Part(self.spool, self.spool.tell() - file_size, file_size)
        return UploadedFile(part, self.file_name, size=file_size)
