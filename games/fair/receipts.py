"""What a receipt says: one record of the export as it stands after a change, and where in the order."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from games.fair.records import Count
from games.fair.refusal import Refusal

FIRST_LINE = "fairhand-receipt/1\n"
MOST_LEVELS = 50


class Receipt(Struct, kw_only=True, omit_defaults=True):
    account: str
    epoch: str  # random, and replaced by a restore
    serial: Count  # from 1, with no gaps
    at: str
    balance: str
    next_commitment: str | None
    record: Any  # one of `games.fair.records`; read back, it is not yet typed
    # A statement says how a record stands as of `serial`. It is no change, and uses up no serial.
    statement: bool = False

    @property
    def text(self) -> str:
        return f"{FIRST_LINE}{msgspec.json.encode(self).decode()}\n"


def _is_plain(value: object, levels: int = MOST_LEVELS) -> bool:
    """Whether JavaScript reads it alike: that rounds other numbers, and moves names of digits."""
    if isinstance(value, dict):
        has_digits = any(name.isascii() and name.isdigit() for name in value)
        return not has_digits and _is_plain(list(value.values()), levels)
    if isinstance(value, list):
        return levels > 0 and all(_is_plain(each, levels - 1) for each in value)
    if isinstance(value, int):
        return 0 <= value < 2**53
    return not isinstance(value, float)


def _plain_json(line: str) -> object:
    """Only as it would be written again, since parsers differ on the rest."""
    with suppress(msgspec.DecodeError, RecursionError):
        value = msgspec.json.decode(line)
        if _is_plain(value) and f"{msgspec.json.encode(value).decode()}\n" == line:
            return value
    raise Refusal.of("malformed", "Its second line is not JSON in the one form that receipts have.")


def read(text: str) -> Receipt:
    if not text.startswith(FIRST_LINE):
        raise Refusal.of("not_a_receipt", "This note is not a Fairhand receipt of version 1.")
    try:
        return msgspec.convert(_plain_json(text.removeprefix(FIRST_LINE)), Receipt)
    except msgspec.ValidationError as error:
        raise Refusal.of("malformed", "{what}.", what=str(error)) from None
