"""A record under a good signature, and what several of them can prove."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from games.fair.messages import Message, phrase
from games.fair.notes import Key, Note
from games.fair.receipts import Receipt
from games.fair.records import Count, CrashBetRecord, Grant, PairRecord, RoundRecord
from games.fair.refusal import printable
from verifier.audit.wording import table_name

Wager = RoundRecord | CrashBetRecord
Subject = tuple[str | None, ...]


class Restore(Struct, tag="restore"):
    previous_epoch: str
    last_serial: Count


class WholeExport(Struct, tag="export"):
    sha256: str


Record = Grant | PairRecord | RoundRecord | CrashBetRecord | Restore | WholeExport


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


@dataclass(frozen=True, eq=False)
class Signed:
    note: Note
    key: Key
    receipt: Receipt
    record: Record | None  # None for one that this release cannot read
    file: int
    line: int

    @property
    def serial(self) -> int:
        return self.receipt.serial

    @property
    def history(self) -> tuple[str, str]:
        """Only notes of one history are held against each other."""
        return self.receipt.account, self.receipt.epoch

    @property
    def is_export(self) -> bool:
        """Its note signs a whole file, which a proof then needs."""
        return isinstance(self.receipt.record, dict) and self.receipt.record.get("type") == "export"

    @property
    def name(self) -> Message:
        if self.is_export:
            return phrase("its export as of receipt {serial}", serial=self.serial)
        if self.receipt.statement:
            return phrase("its statement as of receipt {serial}", serial=self.serial)
        return phrase("receipt {serial}", serial=self.serial)


class Contradiction(NamedTuple):
    message: Message
    notes: tuple[Signed, ...]  # the fewest that show it
