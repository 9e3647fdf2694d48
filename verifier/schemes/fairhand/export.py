"""The house's JSON Lines export as evidence, with what its own order and totals show."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from games.fair import records, stream
from games.fair.amounts import Figure, chips_text
from games.fair.messages import Message
from games.fair.records import CrashBetRecord, End, Grant, Header, PairRecord, RoundRecord
from games.fair.refusal import Refusal, quoted
from verifier.engine import commitments
from verifier.engine.evidence import (
    Compared,
    Confirmed,
    CutShort,
    Evidence,
    JsonRecords,
    Medium,
    Reading,
    Remark,
    Unreadable,
)
from verifier.engine.file_reader import File
from verifier.engine.typed_json import typed
from verifier.schemes.fairhand.settling import PLAYED_PAST
from verifier.schemes.fairhand.shortcut import Shortcut
from verifier.schemes.fairhand.wager_reader import WagerReader

EXPORT = Medium(is_complete_record=True)
SIGNED = Medium(is_complete_record=True, encoded=False)  # signed, so saving has changed nothing
KINDS: dict[str, type[records.Record]] = {
    "header": Header,
    "grant": Grant,
    "pair": PairRecord,
    "round": RoundRecord,
    "crash_bet": CrashBetRecord,
    "end": End,
}
# The rounds that are tested for a picked seed. A house that is bound before it hears a fresh client
# seed can only have guessed it, so such a pair gets a glance.
_TESTED_IF_KNOWN, _TESTED_IF_FRESH = 1_024, 16
_HOUSE_CHOSE = Message(
    "house_client_seed", "The house chose this client seed, so it could have chosen one to suit."
)
_KNOWN_BEFORE = Message(
    "reused_client_seed",
    "This client seed was used before, so the house knew it when it drew the server seed.",
)


@dataclass(frozen=True)
class ExportReader:
    medium: Medium = EXPORT
    watch: Callable[[JsonRecords], JsonRecords] = iter  # the records pass through it

    def recognises(self, file: File) -> bool:
        """Also one with a record above its header, so that the refusal can say that."""
        has_header = "type" in file.first and f'"{records.FORMAT}"' in file.preview
        return has_header or file.first.get("format") == records.FORMAT

    def read(self, file: File) -> Reading:
        return Export(self.medium).read(self.watch(file.records))


class Export:
    def __init__(self, medium: Medium) -> None:
        self.medium, self.wagers = medium, WagerReader(medium)
        self.number = self.wagers.number
        self.shortcut = Shortcut(self.number)
        self.draws: Callable[[int, int], int] | None = None  # where the shortcut may serve
        self.balance = 0
        self.pair: PairRecord | None = None
        self.pair_line = self.rounds_seen = self.next_nonce = self.tested = 0
        self.has_holes = False  # a record of unknown type may have been money, or a round
        self.voids: dict[str, int] = {}  # the line of the pair's void round, by game
        self.commitments: set[str] = set()
        self.client_seeds: set[str] = set()
        self.terms: dict[str, records.TermsRecord] = {}  # the latest, by game or table

    def read(self, lines: JsonRecords) -> Reading:
        ended = False
        for count, (line, raw) in enumerate(lines):
            try:
                kind = raw.get("type")
                if ended:
                    raise Refusal.of(
                        "after_end",
                        "There is more after the export's end. Give each export as a file of its own.",
                    )
                if type(kind) is not str or (kind == "header") == bool(count):
                    raise Refusal.of(
                        "misplaced_record",
                        "An export has one header, at its top, and each record has a `type`.",
                    )
                if kind not in KINDS:
                    self.has_holes = True
                    unknown = Message(
                        "unknown_record",
                        "This release does not know records of type {kind}, so this one, and the counts and the balance after it, were not checked.",
                        kind=quoted(kind),
                    )
                    yield Remark.of("gap", unknown, line)
                    continue
                match record := typed(raw, KINDS[kind]):
                    case RoundRecord():
                        if self.terms.setdefault(record.game, record.terms) != record.terms:
                            yield self._new_terms(line, record.game, record.terms)
                        if record.game in self.voids:
                            yield Remark.of("failure", PLAYED_PAST, self.voids.pop(record.game))
                        yield self._round(line, record)
                    case CrashBetRecord():
                        if self.terms.setdefault(record.table, record.terms) != record.terms:
                            yield self._new_terms(line, record.table, record.terms)
                        yield self._booked(record, self.wagers.crash_bet(line, record))
                    case PairRecord():
                        yield from self._pair(line, record)
                    case Grant():
                        self.balance += self.number(record.amount, "amount")
                    case End():
                        yield from self._end(line, record, count)
                        ended = True
                    case Header(version=version) if version != records.VERSION:
                        raise Refusal.of(
                            "newer_format",
                            "This export is format version {version}, and this release reads version {known}. Use a newer Fairhand.",
                            version=version,
                            known=records.VERSION,
                        )
            except Refusal as refusal:
                raise Unreadable(refusal.message, line) from None
        if not ended:
            yield Compared("nonces", self.rounds_seen)
            raise CutShort

    def _new_terms(self, line: int, game: str, terms: records.TermsRecord) -> Remark:
        self.terms[game] = terms
        why = Message(
            "terms_changed", "The terms of {game} changed from here on.", game=quoted(game)
        )
        return Remark.of("note", why, line)

    def _pair(self, line: int, pair: PairRecord) -> Reading:
        yield from self._close_pair()
        hashed = stream.commit(pair.server_seed or "")
        if pair.server_seed is not None and hashed != pair.commitment:
            yield Remark("failure", "commitment", commitments.about(hashed, pair.commitment), line)
        if self.pair:
            yield Compared("announced_seeds")
        if pair.client_seed_source:
            yield Compared("fresh_client_seeds")
        if self.pair and pair.commitment != self.pair.next_commitment:
            why = Message(
                "announced",
                "The next bets were not played on the secret seed that the house had announced.",
            )
            yield Remark.of("failure", why, line)
        if pair.commitment in self.commitments:
            why = Message("repeated_pair", "This server seed was used for an earlier pair too.")
            yield Remark.of("failure", why, line)
        if pair.client_seed_source == "house":
            yield Remark.of("note", _HOUSE_CHOSE, line)
        elif pair.client_seed in self.client_seeds:
            yield Remark.of("note", _KNOWN_BEFORE, line)
        is_known = pair.client_seed_source == "house" or pair.client_seed in self.client_seeds
        self.tested = _TESTED_IF_KNOWN if is_known else _TESTED_IF_FRESH
        # The rounds of a client seed that saving may have changed are weighed together, as evidence.
        is_plain = not self.medium.encoded or (
            pair.client_seed.isascii() and "?" not in pair.client_seed
        )
        self.draws = None
        if pair.server_seed and pair.client_seed and is_plain and hashed == pair.commitment:
            self.draws = stream.of_pair(pair.server_seed, pair.client_seed)
        self.voids.clear()
        self.commitments.add(pair.commitment)
        self.client_seeds.add(pair.client_seed)
        self.pair, self.pair_line, self.rounds_seen, self.next_nonce = pair, line, 0, 0

    def _close_pair(self) -> Reading:
        yield Compared("nonces", self.rounds_seen)
        if self.pair and self.rounds_seen != self.pair.rounds and not self.has_holes:
            wrong = Message(
                "round_count",
                "The pair says {stated:,} rounds, and {seen:,} follow it.",
                stated=self.pair.rounds,
                seen=self.rounds_seen,
            )
            yield Remark.of("failure", wrong, self.pair_line)

    def _round(self, line: int, round_: RoundRecord) -> Evidence | Confirmed:
        if (pair := self.pair) is None:
            raise Refusal.of("misplaced_record", "A round comes before any pair.")
        due, self.next_nonce = self.next_nonce, round_.nonce + 1
        self.rounds_seen += 1
        if self.draws and (round_.nonce, round_.commitment) == (due, pair.commitment):
            draw, opens = partial(self.draws, due), pair if due < self.tested else None
            if confirmed := self.shortcut.confirm(line, round_, draw, opens):
                self.balance += confirmed.payout - confirmed.stake
                return confirmed
        if round_.status == "void":
            self.voids[round_.game] = line
        if self.has_holes:  # the rounds between may be among the unknown records
            due = max(due, round_.nonce)
        return self._booked(round_, self.wagers.round(line, pair, round_, due))

    def _booked(self, wager: RoundRecord | CrashBetRecord, evidence: Evidence) -> Evidence:
        self.balance -= self.number(wager.stake, "stake")
        self.balance += 0 if wager.payout is None else self.number(wager.payout, "payout")
        return evidence

    def _end(self, line: int, end: End, count: int) -> Reading:
        yield from self._close_pair()
        if not self.has_holes:
            yield Compared("record")
        if end.records != count:
            wrong = Message(
                "record_count",
                "The export says that it has {stated:,} records, and it has {count:,}.",
                stated=end.records,
                count=count,
            )
            yield Remark.of("failure", wrong, line)
        closing = self.number(end.balance, "balance")
        if closing != self.balance and not self.has_holes:
            wrong = Message(
                "balance",
                "Grants, stakes and payouts add up to {sum}, but the balance is {closing}.",
                sum=Figure(chips_text(self.balance)),
                closing=Figure(chips_text(closing)),
            )
            yield Remark.of("failure", wrong, line)
