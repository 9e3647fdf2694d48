"""Stake's bet archive. Only the fields named here and in `stake_bets` are read, and none is personal."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from games.fair.refusal import Refusal, quoted
from verifier.audit import stake_bets
from verifier.audit.findings import Audit, Level, Link
from verifier.audit.house import values
from verifier.audit.house.values import Record, need
from verifier.audit.json_records import Records
from verifier.audit.money import Money
from verifier.engine import inputs
from verifier.engine.recipes import Seeds
from verifier.schemes import stake

PLACES = 10  # a coin has 8, and 1% of it two more
MOST_CURRENCIES = 100
_SECOND = "Another bet has the same seeds and nonce."

Place = tuple[int, int]  # a file and a line


@dataclass
class _Pair:
    place: Place
    nonces: set[int] = field(default_factory=set)


@dataclass
class _Unchecked:
    place: Place
    bets: int = 0


def _bet(record: Record) -> Record:
    data = record.get("data")
    return data if isinstance(data, dict) else record


class StakeArchive:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.ids: set[str] = set()
        self.pairs: dict[tuple[str, str], _Pair] = {}
        self.unchecked: dict[tuple[str, str], _Unchecked] = {}  # by code and kind

    def recognises(self, record: Record) -> bool:
        bet = _bet(record)
        return (
            "serverSeedHash" in bet
            or bet.get("type") in ("casino", "sportsbook")
            or {"id", "type", "amount"} <= bet.keys()
            or {"user_id", "created_at", "data"} <= record.keys()
        )

    def read(self, records: Records) -> Iterator[int]:
        for line, record in records:
            try:
                self._check(line, _bet(record))
            except Refusal as refusal:
                self.audit.unverified += 1
                self.audit.find("gap", "damaged", line, f"This bet is damaged. {refusal.message}")
            yield line

    def _check(self, line: int, bet: Record) -> None:
        if type(bet.get("id")) not in (str, int) or bet["id"] == "":
            raise Refusal("It has no `id`.")
        if (name := str(bet["id"])) in self.ids:
            return
        self.ids.add(name)
        if (kind := need(bet, "type", str).strip().lower()) != "casino":
            self._leave(line, "other_type", f"Bets of type {quoted(kind)} have no seeds")
            return
        game = need(bet, "gameName", str).strip().lower()
        self._add_money(game, bet)
        if game in stake_bets.GAMES:
            self._known(line, game, bet)
            return
        # A game that cannot be recomputed still uses up a nonce.
        with suppress(Refusal):
            if self._is_second(line, *_position(bet)):
                self._fail(line, "nonce", _position(bet)[2], _SECOND, None)
                return
        self._leave(line, "unknown_game", f"The results of {quoted(game)} cannot be read")

    def _known(self, line: int, game: str, bet: Record) -> None:
        commitment, client_seed, nonce = _position(bet)
        second = self._is_second(line, commitment, client_seed, nonce)
        state = need(bet, f"state{game.capitalize()}", dict)
        claim, unpaid = stake_bets.GAMES[game](state), stake_bets.wrong_payment(game, state, bet)
        seed = self.audit.seeds.get(commitment)
        wrong = seed and claim.differs(stake.words(Seeds(seed, client_seed, nonce), claim.draws))
        if wrong and "\ufffd" in client_seed:
            raise Refusal("The client seed lost a character when the file was saved.")
        faults = {"nonce": _SECOND * second, "outcome": wrong, "payout": unpaid}
        for code, message in faults.items():
            if message:
                pair = {"commitment": commitment, "client_seed": client_seed, "nonce": str(nonce)}
                given = ({"server_seed": seed} if seed else {}) | pair | claim.inputs
                self._fail(line, code, nonce, message, Link("stake", game, given))
                return
        if seed:
            self.audit.verified += 1
        else:
            self.audit.await_seed(commitment, line)

    def _fail(self, line: int, code: str, nonce: int, message: str, link: Link | None) -> None:
        self.audit.failed += 1
        self.audit.find("failure", code, line, f"Nonce {nonce}: {message}", link)

    def _is_second(self, line: int, commitment: str, client_seed: str, nonce: int) -> bool:
        pair = self.pairs.setdefault((commitment, client_seed), _Pair((self.audit.file, line)))
        second = nonce in pair.nonces
        pair.nonces.add(nonce)
        return second

    def _leave(self, line: int, code: str, why: str) -> None:
        self.audit.unverified += 1
        self.unchecked.setdefault((code, why), _Unchecked((self.audit.file, line))).bets += 1

    def _add_money(self, game: str, bet: Record) -> None:
        try:
            amount, payout = (
                round(stake_bets.number(bet.get(name), name) * 10**PLACES)
                for name in ("amount", "payout")
            )
        except Refusal:
            return  # the draw can be checked all the same
        currency, known = str(bet.get("currency") or "").lower(), self.audit.money
        crowded = currency not in known and len(known) >= MOST_CURRENCIES
        if crowded or currency == "chips" or not re.fullmatch("[a-z0-9]{1,12}", currency):
            currency = "unnamed currency"
        expected = round(amount * (stake_bets.RETURN - 1)) if game in stake_bets.PRICED else None
        known.setdefault(currency, Money(PLACES)).add(amount, payout, expected)

    def finish(self) -> None:
        for (code, why), kind in self.unchecked.items():
            self._find_at(kind.place, "gap", code, f"{why}: {kind.bets:,} not checked.")
        for (commitment, _), pair in self.pairs.items():
            first, last = min(pair.nonces), max(pair.nonces)
            if missing := last - first + 1 - len(pair.nonces):
                message = (
                    f"Of nonces {first:,} to {last:,} under {commitment}, these files lack "
                    f"{missing:,}. Archives often miss days, so that shows nothing wrong."
                )
                self._find_at(pair.place, "note", "nonce_gap", message)

    def _find_at(self, place: Place, level: Level, code: str, message: str) -> None:
        self.audit.file, line = place
        self.audit.find(level, code, line, message)


def _position(bet: Record) -> tuple[str, str, int]:
    try:
        commitment = inputs.digest(need(bet, "serverSeedHash", str))
    except Refusal:
        raise Refusal("`serverSeedHash` should be 64 hex digits.") from None
    if not (client_seed := values.seed(bet, "clientSeed")):
        raise Refusal("`clientSeed` is empty.")
    return commitment, client_seed, stake_bets.whole(bet.get("nonce"), "nonce", 0, inputs.MAX_NONCE)
