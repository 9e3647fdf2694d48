"""A record under a good signature, and what several of them can prove."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from msgspec import Struct, json

from games.fair.messages import Message, phrase
from games.fair.notes import Key, Note
from games.fair.receipts import FIRST_LINE, Receipt
from games.fair.records import Count, CrashBetRecord, Grant, PairRecord, RoundRecord
from games.fair.refusal import Refusal, printable
from verifier.engine.typed_json import typed

Wager = RoundRecord | CrashBetRecord
Subject = tuple[str | None, ...]

_TABLES = {"chain": phrase("chain table"), "crowd": phrase("crowd table")}


class Restore(Struct, tag="restore"):
    previous_epoch: str
    last_serial: Count


class Handover(Struct, tag="handover", frozen=True):
    old: str
    new: str


class WholeExport(Struct, tag="export"):
    sha256: str


Record = Grant | PairRecord | RoundRecord | CrashBetRecord | Restore | Handover | WholeExport
_KINDS = {kind.__struct_config__.tag: kind for kind in get_args(Record)}
_AMOUNT = re.compile(r"[0-9]+(?:\.([0-9]+))?")
_PLACES = {"balance": 6, "amount": 6, "stake": 6, "payout": 6, "max_profit": 6, "multiplier": 4}
_PLACES |= {"edge": 2, "target": 2, "cashed_at": 2, "crash_point": 2}


def record_of(receipt: Receipt) -> Record | None:
    """None for a type that this release does not know. One that it knows must be well formed."""
    kind = receipt.record.get("type") if isinstance(receipt.record, dict) else None
    if not isinstance(kind, str):
        raise Refusal.of("malformed", "It lacks part of a receipt.")
    record: Record | None = typed(receipt.record, _KINDS[kind]) if kind in _KINDS else None
    for part in (receipt, record, getattr(record, "terms", None)):
        for name, places in _PLACES.items():
            if (text := getattr(part, name, None)) is not None and not _is_amount(text, places):
                raise Refusal.of(
                    "malformed", 'The field "{field!s}" is missing or damaged.', field=name
                )
    return record


def _is_amount(text: str, places: int) -> bool:
    match = len(text) <= 24 and _AMOUNT.fullmatch(text)
    return bool(match and len((match[1] or "").rstrip("0")) <= places)


def subject_of(record: object) -> Subject:
    """The same for every state of one record."""
    match record:
        case PairRecord():
            return "pair", record.commitment
        case RoundRecord(id=str()) | CrashBetRecord(id=str()):
            return type(record).__name__, record.id
        case Grant():
            return "grant", record.at, record.amount
    return ()


def table_name(table: str) -> Message:
    return _TABLES.get(table) or phrase("{table!s} table", table=printable(table))


def name_of(record: object) -> Message:
    match record:
        case PairRecord():
            return phrase("the pair {commitment}…", commitment=record.commitment[:8])
        case RoundRecord():
            game, nonce = printable(record.game), record.nonce
            return phrase("the {game!s} round at nonce {nonce}", game=game, nonce=nonce)
        case CrashBetRecord():
            table, number = table_name(record.table), record.round
            return phrase("the bet on round {round} at the {table}", round=number, table=table)
        case Grant():
            return phrase("a grant of {amount}", amount=printable(record.amount))
    return phrase("a record")


class AccountEpoch(NamedTuple):
    account: str
    epoch: str


class _WithWager(Struct):
    record: Wager


_read_wager, _read_receipt = json.Decoder(_WithWager).decode, json.Decoder(Receipt).decode


@dataclass(frozen=True, eq=False, slots=True)
class Signed:
    """A wager takes more memory than its text, so it is read from the note each time it is wanted."""

    note: Note  # well formed
    key: Key
    history: AccountEpoch  # only notes of one history are held against each other
    serial: int
    is_statement: bool
    is_export: bool  # its note signs a whole file, which a proof then needs
    kept: Record | Literal["in_note"] | None
    file: int
    line: int

    @property
    def record(self) -> Record | None:
        """None for one that this release cannot read."""
        if isinstance(self.kept, str):
            return _read_wager(self.note.text[len(FIRST_LINE) :]).record
        return self.kept

    @property
    def receipt(self) -> Receipt:
        return _read_receipt(self.note.text[len(FIRST_LINE) :])

    @property
    def name(self) -> Message:
        if self.is_export:
            return phrase("its export as of receipt {serial}", serial=self.serial)
        if self.is_statement:
            return phrase("its statement as of receipt {serial}", serial=self.serial)
        return phrase("receipt {serial}", serial=self.serial)


class Contradiction(NamedTuple):
    message: Message
    notes: tuple[Signed, ...]  # the fewest that show it
