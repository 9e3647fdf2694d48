"""Which of other people's JSON layouts a file has."""

import io
import re
from collections.abc import Mapping
from typing import IO, Any

from verifier.engine.evidence import JsonRecords, Reading
from verifier.intake.opening import MAX_RECORD
from verifier.schemes import _500casino_records
from verifier.schemes.bcgame import records as bcgame
from verifier.schemes.skin_club import records as skin_club

_SITES = (bcgame, _500casino_records, skin_club)
_SKIN_CLUB = re.compile(r'"secret_salt"|"type"\s*:\s*"battle"')
_NO_COMMA = re.compile(r'(?<=["\d])(?=[ \t]*+\n\s*+")')


def site_records(first: Mapping[str, Any], records: JsonRecords) -> Reading | None:
    """`records` as evidence, if the first of them is a site's own."""
    for site in _SITES:
        if site.recognises(first):
            return (site.evidence(line, record) for line, record in records)
    return None


def whole(text: IO[str]) -> bytes:
    held = io.BytesIO()
    while chunk := text.read(1 << 16):
        held.write(chunk.encode(errors="replace"))
    return held.getvalue()


def reopened(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8")


def with_commas(text: IO[str], preview: str) -> IO[str]:
    """Copying a roll from Skin.Club's page can lose the commas between its lines."""
    if not (_SKIN_CLUB.search(preview) and _NO_COMMA.search(preview)):
        return text
    return reopened(
        _NO_COMMA.sub(",", text.read(MAX_RECORD)).encode(errors="replace") + whole(text)
    )
