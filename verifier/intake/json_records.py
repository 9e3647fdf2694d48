"""JSON objects one at a time, with their lines: one a line, indented, or the items of an array."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import msgspec

from games.fair import budget
from games.fair.messages import Message
from verifier.engine.evidence import CutShort, JsonRecords, Unreadable
from verifier.intake.opening import MAX_RECORD, RECORD_TOO_LARGE

MAX_NESTING = 50
_CHUNK = 1 << 16
_BETWEEN = re.compile(rb"(?:[\s,\[\]\x1a\0]|\xef\xbb\xbf)*+")  # the last is a BOM
# The last string before a bracket, and the bracket. A long way to it is taken in several steps.
_TOKENS = re.compile(rb'(?:[^"\[\]{}]++|("(?:[^"\\\n]++|\\.)*+"?)){0,64}([\[\]{}]?)')
_LOST_COMMA = re.compile(r'(?<=["\d])(?=[ \t]*+\n\s*+")')
_ESCAPES = re.compile(
    r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(?P<lone>u[dD][89a-fA-F][0-9a-fA-F]{2}))"
)
_STRAY = re.compile(r"\s*(```|//|/\*|#)")
NOT_PLAIN = Message(
    "bad_json", "JSON cannot have a comment or a code fence (```), and here is one. Remove it."
)
_LAST_COMMA = Message("bad_json", "JSON cannot have a comma before a closing bracket. Remove it.")
TOO_DEEP = Message("too_deep", "JSON is limited to {most} levels of nesting.", most=MAX_NESTING)


def _exact(text: str) -> int | Decimal:
    """Never a float. A count that a program has written as 3.0 is still a count."""
    number = Decimal(text)
    return int(number) if number.adjusted() < 20 and number == number.to_integral() else number


_QUICK_DECODER = msgspec.json.Decoder(float_hook=_exact)
_DECODER = json.JSONDecoder(parse_float=_exact)  # it says on which line a fault is


def json_records(text: IO[str]) -> JsonRecords:
    line = 1
    while chunk := text.readline(MAX_RECORD // 4).lstrip("\ufeff"):
        if chunk[0] != "{" or chunk.count("{") + chunk.count("[") > MAX_NESTING:
            break
        try:
            record = _QUICK_DECODER.decode(chunk)
        except (ValueError, ArithmeticError):
            break
        yield line, record
        line += 1
    yield from _in_any_layout(text, chunk.encode(errors="replace"), line)


def parts(
    data: bytes | memoryview, level: int, start: int = 0, most: int = MAX_NESTING
) -> Iterator[tuple[bytes, int, int]]:
    """The objects and arrays at one depth of the value at `start`: the key above each, and its span.

    >>> list(parts(b'{"a":[{"b":"]"},[]]}', 2))
    [(b'a', 6, 15), (b'a', 16, 18)]
    """
    depth, key = 0, b""
    for count, token in enumerate(_TOKENS.finditer(data, start)):
        if count % 256 == 0:
            budget.check()
        if depth == 1 and level and token[1]:
            key = token[1][1:-1]
        if (mark := token[2]) in (b"[", b"{"):
            if depth == level:
                start = token.start(2)
            depth += 1
            if depth > most:
                raise Unreadable(TOO_DEEP)
        elif mark:
            depth -= 1
            if depth == level:
                yield key, start, token.end()
            if depth == 0:
                if level and _BETWEEN.fullmatch(data, token.end()) is None:
                    raise Unreadable(Message("bad_json", "More text follows the data set."))
                return
    raise CutShort


def _in_any_layout(text: IO[str], buffer: bytes, line: int) -> JsonRecords:
    at = open_arrays = 0
    while True:
        gap = _BETWEEN.match(buffer, at)
        assert gap is not None
        at, line = gap.end(), line + gap[0].count(b"\n")
        open_arrays += gap[0].count(b"[") - gap[0].count(b"]")
        if open_arrays > MAX_NESTING:
            raise Unreadable(TOO_DEEP, line)
        if buffer[at : at + 1] not in (b"{", b""):
            why = Message("bad_json", "A JSON object should begin here, and something else does.")
            is_stray = _STRAY.match(buffer[at : at + 3].decode(errors="replace"))
            raise Unreadable(NOT_PLAIN if is_stray else why, line)
        try:
            record, end = _plain_object(buffer, at, MAX_NESTING - open_arrays)
            end = end or next(parts(buffer, 0, at, MAX_NESTING - open_arrays))[2]
        except Unreadable as refusal:
            raise Unreadable(refusal.message, line) from None
        except CutShort:
            if len(buffer) - at > MAX_RECORD:
                raise Unreadable(RECORD_TOO_LARGE, line) from None
            if more := text.read(_CHUNK):
                buffer, at = buffer[at:] + more.encode(errors="replace"), 0
            elif at < len(buffer) or open_arrays > 0:
                raise
            else:
                return
        else:
            yield line, record or _decoded(buffer[at:end], line)
            at, line = end, line + buffer.count(b"\n", at, end)


def _plain_object(data: bytes, start: int, most: int) -> tuple[dict[str, Any], int]:
    """The object at `start` and its end, or 0. Counting braces guesses the end; decoding proves it."""
    end = start
    for closed in range(1, most):
        if not 0 < (end := data.find(b"}", end) + 1) <= start + MAX_RECORD:
            break
        if data.count(b"{", start, end) == closed:
            if closed + data.count(b"[", start, end) <= most:
                with suppress(ValueError, ArithmeticError):
                    return _QUICK_DECODER.decode(data[start:end]), end
            break
    return {}, 0


def section(data: bytes, *keys: str) -> JsonRecords:
    """Of one large object, the items of the arrays under these keys."""
    line, before = 1, 0
    for key, start, end in parts(data, 2):
        if key.decode() in keys:
            line, before = line + data.count(b"\n", before, start), start
            yield line, _decoded(data[start:end], line)


class _Meta(msgspec.Struct):
    schema: str = ""
    platform: str = ""
    game: str = ""


def meta_of(data: bytes) -> dict[str, str]:
    """How a data set names itself. The rest of its `meta` may be larger than any record."""
    with suppress(CutShort, Unreadable, msgspec.DecodeError):
        for key, start, end in parts(data, 1):
            if key == b"meta":
                meta = msgspec.json.decode(memoryview(data)[start:end], type=_Meta)
                return msgspec.structs.asdict(meta)
    return {}


def array_items(array: memoryview) -> Iterator[memoryview]:
    """The items of a valid JSON array, not yet decoded. A run of bare values counts as one.

    >>> [bytes(each) for each in array_items(memoryview(b'[1,{"a":[2,"],"]}]'))]
    [b'1', b'{"a":[2,"],"]}']
    """
    before = 1
    for _, start, end in chain(parts(array, 1), [(b"", len(array) - 1, 0)]):
        if bare := bytes(array[before:start]).strip(b" \t\r\n,"):
            yield memoryview(bare)
        if end:
            yield array[start:end]
        before = end


def values_in(text: str) -> int:
    """About how many values this JSON has, told before they take memory."""
    return sum(map(text.count, ",[{"))


def without_lone_surrogates(text: str) -> str:
    r"""JSON can spell half a character, which no page or file can hold. It becomes U+FFFD.

    That is also what JavaScript hashes in its place.

    >>> print(without_lone_surrogates(r'["\ud83d", "\ud83d\ude00", "\\ud83d"]'))
    ["\ufffd", "\ud83d\ude00", "\\ud83d"]
    """
    return _ESCAPES.sub(lambda escape: r"\ufffd" if escape["lone"] else escape[0], text)


def _cause(error: json.JSONDecodeError) -> Message:
    if _STRAY.match(error.doc, error.pos):
        return NOT_PLAIN
    # Python points at the bracket, or from 3.13 at the comma.
    last_comma = error.doc.rfind(",", 0, error.pos + 1)
    if last_comma >= 0 and error.doc[last_comma + 1 :].lstrip().startswith(("]", "}")):
        return _LAST_COMMA
    return Message("bad_json", "This is not valid JSON: {why}.", why=error.msg)


def _decoded(data: bytes, line: int) -> dict[str, Any]:
    if len(data) > MAX_RECORD:
        raise Unreadable(RECORD_TOO_LARGE, line)
    text = without_lone_surrogates(data.decode())
    try:
        try:
            record: dict[str, Any] = _DECODER.decode(text)
        except json.JSONDecodeError:  # copying from a page can lose the commas between lines
            record = _DECODER.decode(_LOST_COMMA.sub(",", text))
    except json.JSONDecodeError as error:
        raise Unreadable(_cause(error), line + error.lineno - 1) from None
    except (ValueError, ArithmeticError):
        raise Unreadable(Message("bad_json", "A number here is too large to read."), line) from None
    return record
