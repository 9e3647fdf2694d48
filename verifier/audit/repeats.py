"""What shows only when bets are compared: one told twice, two on a nonce, and nonces left out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.fair.messages import Message, joined, phrase
from verifier.audit.checking import Checked
from verifier.audit.missing_bets import Wager, luck_of_holes, wager_of
from verifier.audit.odds import Kind
from verifier.engine.evidence import Origin, Remark

# One download may lack what a later one reveals, and they still tell the same bet.
_REVEALED = {"server_seed", "count"}
SUSPICIOUS = 1 / 1_000
_USUAL = phrase("Archives often miss days, so that shows nothing wrong.")
_ASK = phrase("That is hard to put down to luck. Ask the operator for those bets.")


@dataclass
class _Pair:
    origin: Origin
    client_seed: str
    tellings: dict[int, int] = field(default_factory=dict)  # nonce -> fingerprint
    wagers: dict[int, Wager | None] = field(default_factory=dict)  # by nonce, in an archive
    kinds: dict[Kind, Wager] = field(default_factory=dict)

    @property
    def missing(self) -> int:
        level = self.origin.medium.missing_nonces
        if not (level and any(self.tellings.values())):
            return 0
        first = min(self.tellings) if level == "note" else 0
        return max(self.tellings) - first + 1 - len(self.tellings)


def _failure(message: Message) -> Remark:
    return Remark("failure", message.code, message)


class Repeats:
    def __init__(self) -> None:
        self.ids: dict[tuple[str, str], int] = {}  # -> fingerprint
        self.pairs: dict[tuple[str, str, str], _Pair] = {}
        self.first: dict[str, _Pair] = {}  # by commitment, among the house's own

    def is_known(self, checked: Checked) -> bool:
        return (checked.evidence.operator, checked.evidence.origin.bet_id) in self.ids

    def is_copy(self, checked: Checked) -> bool:
        """Whether this very bet has been counted. One that contradicts another gets a remark."""
        evidence, values = checked.evidence, checked.values
        said = [(name, value) for name, value in values.items() if name not in _REVEALED]
        told = hash((evidence.game, evidence.origin.bet_id, repr(said)))
        if not checked.report:  # what could not be read contradicts nothing
            told = 0
        if evidence.origin.bet_id:
            key = evidence.operator, evidence.origin.bet_id
            if (before := self.ids.get(key)) is not None and (told == before or not told):
                return True
            self.ids[key] = told
            if before is not None:
                if before:
                    checked.remark = _failure(
                        Message(
                            "repeated_bet", "This bet's id is given twice, with different values."
                        )
                    )
                return False
        if (pair := self._pair(checked)) is None:
            return False
        nonce, is_named = values["nonce"], bool(evidence.origin.bet_id)
        if (before := pair.tellings.get(nonce)) is not None and (is_named or (told and before)):
            if told and told == before:
                return True
            checked.remark = _failure(Message("nonce", "Another bet has the same seeds and nonce."))
        pair.tellings[nonce] = told
        if evidence.origin.medium.missing_nonces == "note":
            pair.wagers[nonce] = wager_of(checked, pair.kinds)
        return False

    def _pair(self, checked: Checked) -> _Pair | None:
        evidence, values = checked.evidence, checked.values
        tie, seed = values.get("commitment") or values.get("server_seed"), values.get("client_seed")
        if not (tie and seed) or values.get("nonce") is None:
            return None
        pair = self.pairs.setdefault((evidence.operator, tie, seed), _Pair(evidence.origin, seed))
        if evidence.origin.medium.missing_nonces == "gap" and checked.report:
            first = self.first.setdefault(tie, pair)
            if first.client_seed.strip() != seed.strip():
                checked.remark = _failure(
                    Message(
                        "repeated_pair",
                        "This commitment has another client seed on line {line}.",
                        line=first.origin.line,
                    )
                )
        return pair

    def holes(self) -> Iterator[tuple[Origin, Remark]]:
        holed = [(key[1], pair) for key, pair in self.pairs.items() if pair.missing]
        for commitment, pair in holed:
            if pair.origin.medium.missing_nonces == "gap":
                why = Message(
                    "nonce",
                    "This pair's nonces have gaps: {missing:,} missing. Were rows left out? The JSON Lines export can tell.",
                    missing=pair.missing,
                )
                yield pair.origin, Remark("gap", why.code, why)
                continue
            nonces = sorted(pair.tellings)
            hole = Message(
                "nonce_gap",
                "Of nonces {first:,} to {last:,} under {commitment}, these files lack {missing:,}.",
                first=nonces[0],
                last=nonces[-1],
                commitment=commitment,
                missing=pair.missing,
            )
            chance, luck = luck_of_holes(nonces, pair.wagers) or (1, "")
            if chance * len(holed) < SUSPICIOUS:
                yield pair.origin, Remark("gap", "missing_wins", joined(hole, luck, _ASK))
            else:
                yield pair.origin, Remark("note", hole.code, joined(hole, luck, _USUAL))
