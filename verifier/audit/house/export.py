"""A JSON Lines export: its pairs, their nonces, and its closing balance."""

from collections.abc import Iterator

from games.fair.amounts import chips_text
from games.fair.refusal import Refusal
from verifier.audit.findings import Audit
from verifier.audit.house import values
from verifier.audit.house.crash import CrashBets
from verifier.audit.house.rounds import Fault, Pair, Rounds, read_pair
from verifier.audit.house.values import Record
from verifier.audit.house.witness import Witness
from verifier.audit.json_records import Records
from verifier.audit.opening import CutShort, Unreadable

VERSION = 1


class Export:
    def __init__(self, audit: Audit, witness: Witness | None = None) -> None:
        self.witness = witness
        self.audit, self.rounds, self.bets = audit, Rounds(audit), CrashBets(audit)
        self.granted = 0
        self.pair: Pair | None = None
        self.announced: str | None = None
        self.rounds_stated = self.rounds_seen = 0
        self.commitments: set[str] = set()
        self.client_seeds: set[str] = set()

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("format") == "fairhand-export"

    def read(self, records: Records) -> Iterator[int]:
        ended = False
        for count, (line, record) in enumerate(records):
            try:
                kind = record.get("type")
                if ended:
                    raise Refusal(
                        "There is more after the export's end. Give each export as a file of its own."
                    )
                if kind == "round":
                    self._round(line, record)
                elif kind == "crash_bet":
                    self.bets.check(line, record)
                elif kind == "pair":
                    self._pair(line, record)
                elif kind == "grant":
                    self.granted += values.amount(record, "amount")
                elif kind == "end":
                    self._end(line, record, count)
                    ended = True
                elif count:
                    raise Refusal("`type` is none of grant, pair, round, crash_bet and end.")
                elif (version := values.count(record, "version")) != VERSION:
                    raise Refusal(
                        f"This export is format version {version}, and this release reads version {VERSION}. Use a newer Fairhand."
                    )
            except Refusal as refusal:
                raise Unreadable(refusal.message, line) from None
            if self.witness:
                self.witness.read(line, record)
            yield line
        self.bets.finish()
        if not ended:
            raise CutShort

    def _pair(self, line: int, record: Record) -> None:
        self._close_pair()
        audit, before, pair = self.audit, self.pair, read_pair(self.audit, line, record)
        if before and pair.commitment != self.announced:
            audit.find(
                "failure",
                "announced",
                line,
                "This pair's commitment is not the one announced before it.",
            )
        if pair.commitment in self.commitments:
            audit.find(
                "failure",
                "repeated_pair",
                line,
                "This server seed was used for an earlier pair too.",
            )
        if record.get("client_seed_source") == "house":
            audit.find(
                "note",
                "house_client_seed",
                line,
                "The house chose this client seed, so it could have chosen one to suit.",
            )
        elif pair.client_seed in self.client_seeds:
            audit.find(
                "note",
                "reused_client_seed",
                line,
                "This client seed was used before, so the house knew it when it drew the server seed.",
            )
        self.commitments.add(pair.commitment)
        self.client_seeds.add(pair.client_seed)
        self.pair, self.announced = pair, values.digest(record, "next_commitment")
        self.rounds_stated, self.rounds_seen = values.count(record, "rounds"), 0

    def _close_pair(self) -> None:
        if self.pair and self.rounds_seen != self.rounds_stated:
            message = (
                f"The pair says {self.rounds_stated:,} rounds, and {self.rounds_seen:,} follow it."
            )
            self.audit.find("failure", "round_count", self.pair.line, message)

    def _round(self, line: int, record: Record) -> None:
        if (pair := self.pair) is None:
            raise Refusal("A round comes before any pair.")
        nonce = values.count(record, "nonce")
        fault: Fault | None = None
        if record.get("commitment") != pair.commitment:
            fault = "commitment", "The round names another commitment than its pair's."
        elif nonce != pair.next_nonce:
            what = "used twice, or out of order" if nonce < pair.next_nonce else "after a gap"
            fault = "nonce", f"It is {what}: nonce {pair.next_nonce} should be here."
        pair.next_nonce = nonce + 1
        self.rounds_seen += 1
        self.rounds.check(line, pair, record, fault)

    def _end(self, line: int, record: Record, count: int) -> None:
        self._close_pair()
        if (stated := values.count(record, "records")) != count:
            self.audit.find(
                "failure",
                "record_count",
                line,
                f"The export says that it has {stated:,} records, and it has {count:,}.",
            )
        balance = self.granted + self.rounds.result + self.bets.result
        if (closing := values.amount(record, "balance")) != balance:
            message = f"Grants, stakes and payouts add up to {chips_text(balance)}, but the balance is {chips_text(closing)}."
            self.audit.find("failure", "balance", line, message)
