"""What a reader of files is. An operator lists its own, and the audit tries each in turn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO, Any, Protocol

from verifier.engine.evidence import JsonRecords, Reading


def _no_records(*_sections: str) -> JsonRecords:
    return iter(())


@dataclass(frozen=True)
class File:
    """Unzipped and decoded. A reader takes either its `text` or its `records`, once."""

    preview: str  # how the text begins
    text: IO[str]
    first: Mapping[str, Any] = field(default_factory=dict)  # of its records, if it is JSON
    records: JsonRecords = field(default_factory=_no_records)
    # Of a data set, whose `first` holds only its `meta`: the items under the given keys.
    section: Callable[..., JsonRecords] = _no_records


class Reader(Protocol):
    """A module with these two functions is one too."""

    def recognises(self, file: File) -> bool:
        """By its `preview` or its `first` record, since others may still have to read the file."""

    def read(self, file: File) -> Reading: ...


@dataclass(frozen=True)
class Deferred:
    """A module that is a reader, and is too slow to import for checking one round."""

    module: str

    def recognises(self, file: File) -> bool:
        reader: Reader = import_module(self.module)
        return reader.recognises(file)

    def read(self, file: File) -> Reading:
        reader: Reader = import_module(self.module)
        return reader.read(file)
