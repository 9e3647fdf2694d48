"""The house's JSON Lines export as evidence, with what its own order and totals show."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from games.catalogue import GAMES
from games.fair import parsing, records, stream
from games.fair.amounts import chips_text
from games.fair.evidence import crash_inputs
from games.fair.messages import Message
from games.fair.records import CrashBetRecord, End, Grant, Header, PairRecord, RoundRecord
from games.fair.refusal import Refusal, quoted
from verifier.engine import commitments
from verifier.engine.evidence import (
    Confirmed,
    CutShort,
    Evidence,
    JsonRecords,
    Level,
    Medium,
    Origin,
    Reading,
    Remark,
    Unreadable,
)
from verifier.engine.typed import typed
from verifier.schemes.fairhand.settling import CURRENCY, PLAYED_PAST
from verifier.schemes.fairhand.shortcut import Shortcut

EXPORT = Medium(sworn=True)
SIGNED = Medium(sworn=True, encoded=False)  # inside a good signature, saving has changed nothing
KINDS: dict[str, type[records.Record]] = {
    "header": Header,
    "grant": Grant,
    "pair": PairRecord,
    "round": RoundRecord,
    "crash_bet": CrashBetRecord,
    "end": End,
}
_PROOF_NEEDS = {
    "chain": ("hash", "salt", "terminating_hash", "first_round"),
    "crowd": ("server_seed", "commitment", "client_seeds"),
}


def recognises(record: Mapping[str, object]) -> bool:
    return record.get("format") == records.FORMAT


def _remark(level: Level, message: Message, line: int = 0) -> Remark:
    return Remark(level, message.code, message, line)


def _naming(name: str, refusal: Refusal) -> Refusal:
    return Refusal.of(refusal.code, "`{name}`: {why}", name=name, why=refusal.message)


def _number(text: str, name: str, places: int = 6) -> int:
    try:
        return parsing.decimal(text, places)
    except Refusal as refusal:
        raise _naming(name, refusal) from None


class Export:
    def __init__(self, medium: Medium = EXPORT, *, is_whole: bool = True) -> None:
        self.is_whole = is_whole  # if not, a round and its pair may be told as of different moments
        self.medium, self.number = medium, lru_cache(4_096)(_number)
        self.shortcut = Shortcut(self.number)
        self.draws: Callable[[int, int], int] | None = None  # where the shortcut may serve
        self.balance = 0
        self.pair: PairRecord | None = None
        self.pair_line = self.rounds_seen = self.next_nonce = 0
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
                    yield _remark("gap", unknown, line)
                    continue
                match record := typed(raw, KINDS[kind]):
                    case RoundRecord():
                        if self.terms.setdefault(record.game, record.terms) != record.terms:
                            yield self._new_terms(line, record.game, record.terms)
                        if record.game in self.voids:
                            yield _remark("failure", PLAYED_PAST, self.voids.pop(record.game))
                        yield self._round(line, record)
                    case CrashBetRecord():
                        if self.terms.setdefault(record.table, record.terms) != record.terms:
                            yield self._new_terms(line, record.table, record.terms)
                        yield self.crash_bet(line, record)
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
            raise CutShort

    def _new_terms(self, line: int, game: str, terms: records.TermsRecord) -> Remark:
        self.terms[game] = terms
        return _remark(
            "note",
            Message(
                "terms_changed", "The terms of {game} changed from here on.", game=quoted(game)
            ),
            line,
        )

    def _pair(self, line: int, pair: PairRecord) -> Reading:
        yield from self._close_pair()
        if (
            pair.server_seed is not None
            and (hashed := stream.commit(pair.server_seed)) != pair.commitment
        ):
            yield Remark("failure", "commitment", commitments.about(hashed, pair.commitment), line)
        if self.pair and pair.commitment != self.pair.next_commitment:
            yield _remark(
                "failure",
                Message("announced", "This pair's commitment is not the one announced before it."),
                line,
            )
        if pair.commitment in self.commitments:
            yield _remark(
                "failure",
                Message("repeated_pair", "This server seed was used for an earlier pair too."),
                line,
            )
        if pair.client_seed_source == "house":
            yield _remark(
                "note",
                Message(
                    "house_client_seed",
                    "The house chose this client seed, so it could have chosen one to suit.",
                ),
                line,
            )
        elif pair.client_seed in self.client_seeds:
            yield _remark(
                "note",
                Message(
                    "reused_client_seed",
                    "This client seed was used before, so the house knew it when it drew the server seed.",
                ),
                line,
            )
        # The rounds of a client seed that saving may have changed are weighed together, as evidence.
        is_plain = not self.medium.encoded or (
            pair.client_seed.isascii() and "?" not in pair.client_seed
        )
        is_tied = stream.commit(pair.server_seed or "") == pair.commitment
        self.draws = None
        if pair.server_seed and pair.client_seed and is_plain and is_tied:
            self.draws = stream.of_pair(pair.server_seed, pair.client_seed)
        self.voids.clear()
        self.commitments.add(pair.commitment)
        self.client_seeds.add(pair.client_seed)
        self.pair, self.pair_line, self.rounds_seen, self.next_nonce = pair, line, 0, 0

    def _close_pair(self) -> Reading:
        if self.pair and self.rounds_seen != self.pair.rounds and not self.has_holes:
            wrong = Message(
                "round_count",
                "The pair says {stated:,} rounds, and {seen:,} follow it.",
                stated=self.pair.rounds,
                seen=self.rounds_seen,
            )
            yield _remark("failure", wrong, self.pair_line)

    def _round(self, line: int, round_: RoundRecord) -> Evidence | Confirmed:
        if (pair := self.pair) is None:
            raise Refusal.of("misplaced_record", "A round comes before any pair.")
        due, self.next_nonce = self.next_nonce, round_.nonce + 1
        self.rounds_seen += 1
        if self.draws and (round_.nonce, round_.commitment) == (due, pair.commitment):
            confirmed = self.shortcut.confirm(line, round_, partial(self.draws, round_.nonce))
            if confirmed:
                self.balance += confirmed.payout - confirmed.stake
                return confirmed
        return self.evidence(line, pair, round_, due)

    def evidence(self, line: int, pair: PairRecord, round_: RoundRecord, due: int) -> Evidence:
        inputs = {
            **round_.params,
            "server_seed": pair.server_seed or "",
            "commitment": pair.commitment,
            "client_seed": pair.client_seed,
            "nonce": str(round_.nonce),
            "moves": ",".join(round_.moves),
        }
        claims = {"claimed": ",".join(round_.outcomes)}
        if round_.multiplier is not None and (round_.status != "open" or not self.is_whole):
            self.number(round_.multiplier, "multiplier", 4)
            claims["multiplier"] = round_.multiplier
        evidence = self._wager(line, round_.game, round_, inputs, claims)
        if round_.status == "void":
            self.voids[round_.game] = line
        if round_.commitment not in (None, pair.commitment):
            evidence.remark = _remark(
                "failure",
                Message("commitment", "The round names another commitment than its pair's."),
            )
        elif round_.nonce < due or (round_.nonce > due and not self.has_holes):
            evidence.remark = _remark(
                "failure",
                Message(
                    "nonce",
                    "It is out of turn: nonce {nonce} should be here.",
                    nonce=due,
                ),
            )
        elif self.is_whole and round_.status == "open" and pair.server_seed is not None:
            evidence.remark = _remark(
                "failure", Message("open_round", "The round was left open under a revealed seed.")
            )
        elif self.is_whole and round_.status == "void" and pair.server_seed is None:
            evidence.remark = _remark(
                "failure",
                Message("void", "It was called off under a secret seed, which a restore reveals."),
            )
        elif round_.status in ("won", "lost") and not (round_.outcomes and round_.multiplier):
            evidence.remark = _remark(
                "failure", Message("outcome", "The round is over, but its result is not recorded.")
            )
        self._check_choices(round_, evidence)
        return evidence

    def _check_choices(self, round_: RoundRecord, evidence: Evidence) -> None:
        """A page would take a default for a missing one, and pass over moves that a game lacks."""
        rules = GAMES.get(round_.game)
        while rules and rules.version != round_.terms.rules:
            rules = rules.previous
        if rules and round_.moves and not rules.all_moves:
            evidence.remark = _remark("failure", Message("moves", "This game has no moves."))
        for field in rules.params if rules else ():
            try:
                replace(field, default="", required=True).read(round_.params.get(field.name, ""))
            except Refusal as refusal:
                raise _naming(field.name, refusal) from None

    def crash_bet(self, line: int, bet: CrashBetRecord) -> Evidence:
        inputs = {"table": bet.table, "round": str(bet.round), "target": bet.target}
        self.number(bet.target, "target", 2)
        if proof := bet.proof:
            needed = {name: getattr(proof, name) for name in _PROOF_NEEDS.get(bet.table, ())}
            for name, value in (needed | {"crash_point": bet.crash_point}).items():
                if value is None:
                    raise Refusal.of("required", "`{name}` is empty.", name=name)
            inputs |= crash_inputs({"proof": needed, "crash_point": None})
            if bet.table == "chain" and proof.last_round is not None:
                inputs["last_round"] = str(proof.last_round)
            inputs["salt_source"] = proof.salt_source or ""
        for name, text in (("cashed_at", bet.cashed_at), ("claimed", bet.crash_point)):
            if text is not None:
                self.number(text, name, 2)
        inputs |= {"cashed_at": bet.cashed_at or "", "seed": bet.seed or ""}
        claims = {"claimed": bet.crash_point or ""} if proof else {}
        evidence = self._wager(line, "crash", bet, inputs, claims)
        if bet.table not in _PROOF_NEEDS:
            evidence.remark = _remark(
                "gap", Message("unknown_rules", "This release does not know this table.")
            )
        elif bet.table == "crowd" and proof and not bet.seed:
            evidence.remark = _remark(
                "failure", Message("seed", "Every bet at the crowd table brings a seed.")
            )
        elif proof and (bet.status == "won") != (bet.cashed_at is not None):
            evidence.remark = _remark(
                "failure", Message("cashed_at", "A bet is won if it was cashed out, and only then.")
            )
        return evidence

    def _wager(
        self,
        line: int,
        game: str,
        wager: RoundRecord | CrashBetRecord,
        inputs: dict[str, str],
        claims: dict[str, str],
    ) -> Evidence:
        """Adds what rounds and crash bets have in common, and books their money."""
        terms, status = wager.terms, wager.status
        inputs["stake"], inputs["rules"] = wager.stake, str(terms.rules)
        inputs["edge"], inputs["max_profit"] = terms.edge, terms.max_profit
        self.number(terms.edge, "edge", 2), self.number(terms.max_profit, "max_profit")
        stake, payout = self.number(wager.stake, "stake"), None
        claims["status"] = status or "?"
        if wager.payout is not None:
            claims["payout"], payout = wager.payout, self.number(wager.payout, "payout")
        self.balance += (payout or 0) - stake
        origin = Origin(self.medium, line, wager.id or "")
        evidence = Evidence("fairhand", game, inputs, claims, origin, CURRENCY)
        if (payout is None) != (status == "open") or (status == "void" and payout != stake):
            wrong = Message(
                "payout", "Its payout does not go with its status, {status}.", status=quoted(status)
            )
            evidence.remark = _remark("failure", wrong)
        return evidence

    def _end(self, line: int, end: End, count: int) -> Reading:
        yield from self._close_pair()
        if end.records != count:
            wrong = Message(
                "record_count",
                "The export says that it has {stated:,} records, and it has {count:,}.",
                stated=end.records,
                count=count,
            )
            yield _remark("failure", wrong, line)
        closing = self.number(end.balance, "balance")
        if closing != self.balance and not self.has_holes:
            wrong = Message(
                "balance",
                "Grants, stakes and payouts add up to {sum}, but the balance is {closing}.",
                sum=chips_text(self.balance),
                closing=chips_text(closing),
            )
            yield _remark("failure", wrong, line)
