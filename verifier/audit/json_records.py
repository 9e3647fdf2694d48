"""JSON objects one at a time, with their lines: one a line, indented, or the items of an array."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

import orjson

from verifier.audit.opening import MAX_RECORD, CutShort, Unreadable

MAX_NESTING = 50
_CHUNK = 1 << 16
_BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1a\0]*")
_BRACKETS = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_DECODER = json.JSONDecoder(parse_float=Decimal)

Records = Iterator[tuple[int, dict[str, Any]]]


def json_records(text: IO[str]) -> Records:
    """Numbers with decimals come as floats from JSON Lines, and otherwise as exact `Decimal`s."""
    line = 1
    while chunk := text.readline(MAX_RECORD // 4):
        if chunk[0] != "{" or chunk.count("{") + chunk.count("[") > MAX_NESTING:
            break
        try:
            yield line, orjson.loads(chunk)
        except orjson.JSONDecodeError:
            break
        line += 1
    yield from _in_any_layout(text, chunk, line)


def _end_of_object(text: str, start: int, line: int, outer: int) -> int | None:
    """Where the object at `start` closes, if it does. Refuses one that nests too deeply."""
    depth = 0
    for token in _BRACKETS.finditer(text, start):
        if token[0] in "[{":
            depth += 1
            if outer + depth > MAX_NESTING:
                raise Unreadable(f"JSON is limited to {MAX_NESTING} levels of nesting.", line)
        elif token[0] in "]}":
            depth -= 1
            if depth == 0:
                return token.end()
    return None


def _in_any_layout(text: IO[str], buffer: str, line: int) -> Records:
    at = open_arrays = 0
    while True:
        gap = _BETWEEN.match(buffer, at)
        assert gap is not None
        at, line = gap.end(), line + gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        if open_arrays > MAX_NESTING:
            raise Unreadable(f"JSON is limited to {MAX_NESTING} levels of nesting.", line)
        if buffer[at : at + 1] not in ("{", ""):
            raise Unreadable("A JSON object should begin here, and something else does.", line)
        end = _end_of_object(buffer, at, line, open_arrays)
        if len(buffer[at:end].encode()) > MAX_RECORD:
            raise Unreadable(f"One record is limited to {MAX_RECORD >> 20} MB.", line)
        if end is not None:
            yield line, _decode(buffer[at:end], line)
            at, line = end, line + buffer.count("\n", at, end)
        elif more := text.read(_CHUNK):
            buffer, at = buffer[at:] + more, 0
        elif at < len(buffer) or open_arrays > 0:
            raise CutShort
        else:
            return


def _decode(text: str, line: int) -> dict[str, Any]:
    try:
        record: dict[str, Any] = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This is not valid JSON: {error.msg}.", line + error.lineno - 1) from None
    except (ValueError, ArithmeticError):
        raise Unreadable("A number here is too large to read.", line) from None
    return record
