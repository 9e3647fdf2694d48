"""DiceBot's history, an SQLite database. It is opened in memory, and only its plain tables are read."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from typing import IO, Any

from games.fair import budget
from games.fair.messages import Message
from verifier.engine import dates
from verifier.engine.commitments import OF_TEXT
from verifier.engine.evidence import Reading, Unreadable
from verifier.engine.records import Amount, Given, Record, Text, amount, as_text, evidence_of, paid
from verifier.intake import names
from verifier.intake.opening import MAX_RECORD, Allowance

_MAGIC = b"SQLite format 3\0"
OWN_ROLLS = re.compile(r'[\s\ufeff]*"?betnumber"?\W{1,3}luckynumber', re.IGNORECASE)
NO_EVIDENCE = Message(
    "own_rolls",
    "This is a LuckyNum file. DiceBot worked these rolls out itself, so they are no evidence of "
    "bets. Give its history database instead.",
)
_NOT_A_HISTORY = Message(
    "unknown_database", "This SQLite database is damaged, or is not a DiceBot history."
)
# It stores every roll as a percentage, also where the site's own run to 10,000.
_ROLL_DIVIDED_BY = {"freebitco-in": 100}
_COLUMNS = ("betid", "site", "hash", "client", "nonce", "lucky", "stake", "profit")
_DATE_COLUMN = "SELECT 1 FROM pragma_table_info('bet') WHERE lower(name) = 'date'"
# A view, a virtual table or a generated column would run the file's own SQL.
_PLAIN_TABLES = """SELECT count(*) FROM sqlite_master WHERE lower(name) IN ('bet', 'seed')
    AND sql LIKE 'CREATE TABLE%' AND NOT EXISTS
    (SELECT 1 FROM pragma_table_xinfo(sqlite_master.name) WHERE hidden)"""


class _Bet(Record):
    betid: str | int
    site: str
    hash: Text
    client: str | int
    nonce: int
    lucky: Decimal
    stake: Amount
    profit: Amount

    def given(self) -> Given:
        as_text(self.lucky)  # refuses what is no number
        stake, size = amount(self.stake), amount(str(self.profit).removeprefix("-"))
        sign = -1 if str(self.profit).startswith("-") else 1
        return paid(stake, None if stake is None or size is None else stake + sign * size) | {
            "bet_id": self.betid,
            "commitment": self.hash,
            "client_seed": self.client,
            "nonce": self.nonce,
            "claimed": self.lucky * _ROLL_DIVIDED_BY.get(self.site, 1),
        }


def recognises(file: IO[bytes]) -> bool:
    head = file.read(len(_MAGIC))
    file.seek(0)
    return head == _MAGIC


def read(file: IO[bytes], allowance: Allowance) -> Reading:
    """A bet's line is its place in the table."""
    data = bytearray()
    while chunk := file.read(MAX_RECORD):
        allowance.spend(len(chunk))
        data += chunk
    data[18:20] = b"\1\1"  # out of WAL mode, which a database in memory cannot have
    # A streamed answer may go on in another thread.
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
        try:
            database.deserialize(data)
            del data
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_RECORD)
            database.set_progress_handler(budget.is_spent, 10_000)
            database.text_factory = lambda text: text.decode(errors="replace")
            database.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA query_only = ON"
            )
            if database.execute(_PLAIN_TABLES).fetchone() != (2,):
                raise Unreadable(_NOT_A_HISTORY)
            yield from _bets(database)
        except (sqlite3.Error, UnicodeError):
            budget.check()  # SQLite reports a spent budget as an error of its own
            raise Unreadable(_NOT_A_HISTORY) from None


def _rows(database: sqlite3.Connection, query: str) -> Iterator[list[Any]]:
    for row in database.execute(query):
        budget.check()
        yield [Decimal(repr(cell)) if isinstance(cell, float) else cell for cell in row]


def _bets(database: sqlite3.Connection) -> Reading:
    # By their own hashes, since the bot's pairing of seed and hash is not the operator's word.
    revealed = _rows(database, "SELECT server FROM seed")
    seeds = {OF_TEXT.digest(seed): seed for (seed,) in revealed if isinstance(seed, str) and seed}
    date = "date" if database.execute(_DATE_COLUMN).fetchone() else "NULL"
    # It writes a date as its computer shows one, so only the other dates tell a day from a month.
    orders = (
        dates.is_day_first(str(when)) for (when,) in _rows(database, f"SELECT {date} FROM bet")
    )
    day_first = next((each for each in orders if each is not None), None)
    query = f"SELECT {date}, {', '.join(_COLUMNS)} FROM bet"
    for line, (when, *row) in enumerate(_rows(database, query), 1):
        raw = dict(zip(_COLUMNS, row, strict=True))
        operator, game = names.slugs(str(raw["site"]), "dice")
        evidence = evidence_of(operator, game, {game: _Bet}, line, raw | {"site": operator})
        evidence.origin.at = dates.read(when, day_first)
        if seed := seeds.get(evidence.inputs.get("commitment", "").lower()):
            evidence.inputs["server_seed"] = seed
        yield evidence
