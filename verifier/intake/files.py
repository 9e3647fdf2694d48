"""A file of any kind that we read, told by its content."""

import re
from collections.abc import Callable, Mapping
from itertools import chain
from typing import IO

from games.fair.messages import Message
from verifier.engine.evidence import JsonRecords, Reading, Unreadable
from verifier.intake import spreadsheet
from verifier.intake.json_records import json_records
from verifier.intake.opening import Allowance, open_text
from verifier.schemes.fairhand import export
from verifier.schemes.stake import archive

_JSON_START = re.compile(r"[\s\ufeff]*(\[\s*([\[{\]]|$)|\{)")


def read(
    file: IO[bytes],
    allowance: Allowance,
    watch: Callable[[JsonRecords], JsonRecords] = iter,
    told: Mapping[str, str] | None = None,
) -> Reading:
    """An export's records pass through `watch` on their way. `told` fills in a spreadsheet's rows."""
    text, preview = open_text(file, allowance)
    if not preview.strip("\ufeff \t\r\n") and len(preview) < 1_000:
        raise Unreadable(Message("empty_file", "The file is empty."))
    if not _JSON_START.match(preview):
        return spreadsheet.read(text, told)
    records = json_records(text)
    if (first := next(records, None)) is None:
        return iter(())
    if export.recognises(first[1]):
        return export.Export().read(watch(chain([first], records)))
    if archive.recognises(first[1]):
        return archive.read(chain([first], records))
    unknown = Message(
        "unknown_json",
        "This JSON is neither a Fairhand export, which opens with its header, nor a Stake bet archive.",
    )
    raise Unreadable(unknown, first[0])
