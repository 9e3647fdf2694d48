"""JSON objects one at a time, with their lines: one a line, indented, or the items of an array."""

import json
import re
from decimal import Decimal
from typing import IO, Any

import msgspec

from games.fair.messages import Message
from verifier.engine.evidence import CutShort, JsonRecords, Unreadable
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE

MAX_NESTING = 50
_CHUNK = 1 << 16
_BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1a\0]*")
_BRACKETS = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
TOO_DEEP = Message("too_deep", "JSON is limited to {most} levels of nesting.", most=MAX_NESTING)


def _exact(text: str) -> int | Decimal:
    """Never a float. A count that a program has written as 3.0 is still a count."""
    number = Decimal(text)
    return int(number) if number.adjusted() < 20 and number == number.to_integral() else number


_LINE_DECODER = msgspec.json.Decoder(float_hook=_exact)
_DECODER = json.JSONDecoder(parse_float=_exact)  # it says on which line a fault is


def json_records(text: IO[str]) -> JsonRecords:
    line = 1
    while chunk := text.readline(MAX_RECORD // 4).lstrip("\ufeff"):
        if chunk[0] != "{" or chunk.count("{") + chunk.count("[") > MAX_NESTING:
            break
        try:
            record = _LINE_DECODER.decode(chunk)
        except (ValueError, ArithmeticError):
            break
        yield line, record
        line += 1
    yield from _in_any_layout(text, chunk, line)


def _end_of_object(text: str, start: int, line: int, outer: int) -> int | None:
    """Where the object at `start` closes, if it does. Refuses one that nests too deeply."""
    depth = 0
    for token in _BRACKETS.finditer(text, start):
        if token[0] in "[{":
            depth += 1
            if outer + depth > MAX_NESTING:
                raise Unreadable(TOO_DEEP, line)
        elif token[0] in "]}":
            depth -= 1
            if depth == 0:
                return token.end()
    return None


def _in_any_layout(text: IO[str], buffer: str, line: int) -> JsonRecords:
    at = open_arrays = 0
    while True:
        gap = _BETWEEN.match(buffer, at)
        assert gap is not None
        at, line = gap.end(), line + gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        if open_arrays > MAX_NESTING:
            raise Unreadable(TOO_DEEP, line)
        if buffer[at : at + 1] not in ("{", ""):
            raise Unreadable(
                Message("bad_json", "A JSON object should begin here, and something else does."),
                line,
            )
        end = _end_of_object(buffer, at, line, open_arrays)
        if len(buffer[at:end].encode()) > MAX_RECORD:
            raise Unreadable(RECORD_TOO_LARGE, line)
        if end is not None:
            yield line, decode(buffer[at:end], line)
            at, line = end, line + buffer.count("\n", at, end)
        elif more := text.read(_CHUNK):
            buffer, at = buffer[at:] + more, 0
        elif at < len(buffer) or open_arrays > 0:
            raise CutShort
        else:
            return


def decode(text: str, line: int) -> dict[str, Any]:
    try:
        record: dict[str, Any] = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Unreadable(
            Message("bad_json", "This is not valid JSON: {why}.", why=error.msg),
            line + error.lineno - 1,
        ) from None
    except (ValueError, ArithmeticError):
        raise Unreadable(Message("bad_json", "A number here is too large to read."), line) from None
    return record
