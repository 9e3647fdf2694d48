"""What a receipt says: one record of the export as it stands after a change, and where in the order."""

from typing import Any

import msgspec
from msgspec import Struct

from games.fair.records import Count
from games.fair.refusal import Refusal

FIRST_LINE = "fairhand-receipt/1\n"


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


def read(text: str) -> Receipt:
    if not text.startswith(FIRST_LINE):
        raise Refusal.of("not_a_receipt", "This note is not a Fairhand receipt of version 1.")
    try:
        return msgspec.json.decode(text.removeprefix(FIRST_LINE), type=Receipt)
    except msgspec.DecodeError as error:
        raise Refusal.of("malformed", "{what}.", what=str(error)) from None
