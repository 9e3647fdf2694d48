"""What shows only when bets are compared: one told twice, two on a nonce, and nonces left out."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from games.fair.messages import Message, joined, phrase
from verifier.audit.across.fingerprints import Fingerprints
from verifier.audit.checking import Checked
from verifier.audit.result import Audit
from verifier.engine.evidence import Medium, Origin, Remark

# One download may lack what a later one reveals, and they still tell the same bet.
_REVEALED = {"server_seed", "count"}
_USUAL = phrase("Archives often miss days, so that shows nothing wrong.")
_ID_TWICE = Message("repeated_bet", "This bet's id is given twice, with different values.")
_RETOLD = Message(
    "retold",
    "Another file has a bet on these seeds and this nonce, with other details, so both are counted. "
    "If they are two bets, the house used a nonce twice. If they are one, leave out a file.",
)
_LONGEST_ROW_NUMBER, _DAY = 6, 86_400_000


@dataclass(slots=True)
class _Pair:
    number: int
    origin: Origin
    first: int  # of its nonces
    last: int
    nonces: int = 0
    readable: int = 0  # the nonces whose bet could be read
    tellers: dict[int, Hashable] = field(default_factory=dict)  # where it is not the first bet's
    rounds: int = 0  # that a second on their nonce would contradict

    @property
    def missing(self) -> int:
        level = self.origin.medium.missing_nonces
        if not (level and self.readable):
            return 0
        return self.last - (self.first if level == "note" else 0) + 1 - self.nonces


def _has_casino_id(origin: Origin) -> bool:
    """People number a table's rows from 1, in each file anew."""
    is_theirs = origin.medium.in_cells and origin.medium.missing_nonces != "gap"
    return len(origin.bet_id) > (_LONGEST_ROW_NUMBER if is_theirs else 0)


def _teller(origin: Origin) -> tuple[Medium, int | None]:
    """Only the same teller is sure to write the same bet in the same way."""
    return origin.medium, None if _has_casino_id(origin) else origin.file


class Repeats:
    def __init__(self, audit: Audit) -> None:
        self.found, self.scope = audit.found, audit.scope
        self.ids = Fingerprints()
        self.tellings = Fingerprints()  # by the pair's number and the nonce
        self.pairs: dict[tuple[str, str, str], _Pair] = {}
        self.alike = Counter[int]()  # rows without an id, by their file, time and amounts

    def is_known(self, checked: Checked) -> bool:
        return self.ids.get(self._identity(checked)) is not None

    def _identity(self, checked: Checked) -> Hashable:
        """None where nothing but its nonce tells this bet from another."""
        evidence, values, origin = checked.evidence, checked.values, checked.evidence.origin
        if _has_casino_id(origin):
            return evidence.operator, origin.bet_id
        if values.get("nonce") is not None:
            place = values.get("commitment") or values.get("server_seed"), values["nonce"]
            return (evidence.operator, origin.bet_id, place) if origin.bet_id else None
        said = hash(
            (evidence.operator, evidence.game, origin.at, *sorted(evidence.parameters.items()))
        )
        if origin.at and origin.at % _DAY:  # downloads overlap, but one may hold twins
            self.alike[in_file := hash((origin.file, said))] += 1
            return said, self.alike[in_file]
        return (said, origin.bet_id) if origin.bet_id else None

    def is_copy(self, checked: Checked) -> bool:
        """Whether this very bet has been counted. One that contradicts another gets a remark."""
        said = [value for name, value in checked.values.items() if name not in _REVEALED]
        # What could not be read contradicts nothing.
        told = hash((checked.evidence.game, repr(said))) if checked.report else 0
        if key := self._identity(checked):
            before = self.ids.swap(key, told or self.ids.get(key) or 0)
            if before is not None and (told == before or not told):
                return True
            if before is not None:
                if before and _has_casino_id(checked.evidence.origin):
                    checked.remark = Remark.of("failure", _ID_TWICE)
                if not before or _has_casino_id(checked.evidence.origin):
                    return False
        pair = self._pair(checked)
        return pair is not None and self._is_on_nonce(checked, pair, told)

    def _is_on_nonce(self, checked: Checked, pair: _Pair, told: int) -> bool:
        origin, nonce = checked.evidence.origin, checked.values["nonce"]
        is_named, teller, first = bool(origin.bet_id), _teller(origin), _teller(pair.origin)
        if (before := self.tellings.swap((pair.number, nonce), told)) is not None:
            is_retold = teller != pair.tellers.get(nonce, first)
            if told and told == before and (is_retold or not is_named):
                pair.tellers[nonce] = teller
                return True
            if is_retold and told and before:
                self.found.add("gap", _RETOLD, origin)
            elif not is_retold and (is_named or (told and before)):
                why = Message("nonce", "Another bet has the same seeds and nonce.")
                checked.remark = Remark.of("failure", why)
        if teller != first or nonce in pair.tellers:
            pair.tellers[nonce] = teller
        pair.first, pair.last = min(pair.first, nonce), max(pair.last, nonce)
        pair.nonces += before is None
        pair.readable += bool(told) - bool(before)
        pair.rounds += bool(told or is_named)
        return False

    def _pair(self, checked: Checked) -> _Pair | None:
        evidence, values = checked.evidence, checked.values
        tie, seed = values.get("commitment") or values.get("server_seed"), values.get("client_seed")
        if not (tie and seed) or (nonce := values.get("nonce")) is None:
            return None
        if (key := (evidence.operator, tie, seed)) not in self.pairs:
            self.pairs[key] = _Pair(len(self.pairs), evidence.origin, nonce, nonce)
        return self.pairs[key]

    def finish(self) -> None:
        for pair in self.pairs.values():
            if pair.rounds > 1:
                self.scope.compared["nonces"] += pair.rounds
                self.scope.missing_nonces += pair.last - pair.first + 1 - pair.nonces
        holed = [(key[1], pair) for key, pair in self.pairs.items() if pair.missing]
        for commitment, pair in holed:
            if pair.origin.medium.missing_nonces == "gap":
                why = Message(
                    "nonce",
                    "This pair's nonces have gaps: {missing:,} missing. Were rows left out? The JSON Lines export can tell.",
                    missing=pair.missing,
                )
                self.found.add("gap", why, pair.origin)
                continue
            hole = Message(
                "nonce_gap",
                "Of nonces {first:,} to {last:,} under {commitment}, these files lack {missing:,}.",
                first=pair.first,
                last=pair.last,
                commitment=commitment,
                missing=pair.missing,
            )
            self.found.add("note", joined(hole, _USUAL), pair.origin, hole.code)
