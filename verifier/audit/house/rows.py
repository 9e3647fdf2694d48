"""The rows of the house's CSV, turned back into records. They may be sorted or filtered."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from games.catalogue import GAMES
from games.fair import parsing
from games.fair.refusal import Refusal, quoted
from verifier.audit.findings import Audit
from verifier.audit.house.crash import CrashBets
from verifier.audit.house.rounds import Pair, Rounds, read_pair
from verifier.engine import claims, inputs

Row = Mapping[str, str]
_SETTLED = ("won", "lost")


def _filled(row: Row, *names: str) -> None:
    """A cleared cell or a deleted column contradicts nothing, so it is no failure."""
    for name in names:
        if not row.get(name):
            raise Refusal(f"`{name}` is empty, or its column is missing.")


def _whole(row: Row, name: str) -> int:
    try:
        return parsing.whole_number(row.get(name, ""), 0, inputs.MAX_NONCE)
    except Refusal as refusal:
        raise Refusal(f"`{name}`: {refusal.message}") from None


def _hash(row: Row, name: str) -> str:
    return row.get(name, "").strip().lower()


class HouseRows:
    def __init__(self, audit: Audit) -> None:
        self.audit, self.rounds, self.bets = audit, Rounds(audit), CrashBets(audit)
        self.pairs: dict[tuple[str, ...], Pair] = {}
        self.nonces: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # a bit each
        self.first_lines: dict[str, int] = {}
        self.client_seeds: dict[str, str] = {}

    @staticmethod
    def recognises(row: Row) -> bool:
        """As opposed to a person's own notes of house rounds, which lack the status and terms."""
        return row.get("operator", "").lower().rstrip(".") == "fairhand" and all(
            row.get(n) for n in ("status", "rules", "edge")
        )

    def check(self, line: int, row: Row) -> None:
        """Raises a Refusal, having counted nothing, for a row that cannot be read."""
        record: dict[str, Any] = {name: text or None for name, text in row.items()}
        record |= {name: row.get(name, "").strip().lower() for name in ("game", "status", "table")}
        record["terms"] = {
            "rules": _whole(row, "rules"),
            "edge": row["edge"],
            "max_profit": row.get("max_profit"),
        }
        if record["status"] not in (*_SETTLED, "open", "void"):
            raise Refusal(f"`status`: {quoted(record['status'])} is not won, lost, open or void.")
        if record["status"] in _SETTLED:
            _filled(row, "payout")
        if record["game"] == "crash":
            if record["status"] == "won":
                _filled(row, "cashed_at")
            if row.get("server_seed"):
                _filled(row, "client_seeds")
            self.bets.check(line, record | _crash_fields(row))
        else:
            self._round(line, row, record)

    def _round(self, line: int, row: Row, record: dict[str, Any]) -> None:
        rules, nonce, commitment = (
            GAMES.get(record["game"]),
            _whole(row, "nonce"),
            _hash(row, "commitment"),
        )
        shown, moves = row.get("claimed", ""), inputs.words(row.get("moves", "").lower())
        outcomes = inputs.words(shown)
        if rules:
            if record["status"] in _SETTLED:
                _filled(row, "claimed", "multiplier", *["moves"] * bool(rules.all_moves))
            if strange := [move for move in moves if move not in rules.all_moves]:
                raise Refusal(f"`moves`: {quoted(strange[0])} is not a move of this game.")
            if shown:
                outcomes = claims.faces(rules.faces)(shown) if rules.faces else claims.number(shown)
        record |= {
            "nonce": nonce,
            "moves": moves,
            "outcomes": outcomes,
            "params": {
                field.name: row.get(field.name, "") for field in (rules.params if rules else ())
            },
        }
        key = (commitment, row.get("server_seed", ""), row.get("client_seed", ""))
        if key not in self.pairs:
            self.pairs[key] = read_pair(self.audit, line, record | {"commitment": commitment})
            # Server seeds answer to the commitment, and padding is the spreadsheet's doing.
            client_seed = key[2].strip()
            if self.client_seeds.setdefault(commitment, client_seed) != client_seed:
                message = f"This commitment has another client seed on line {self.first_lines[commitment]}."
                self.audit.find("failure", "repeated_pair", line, message)
            self.first_lines.setdefault(commitment, line)
        block, bit = nonce >> 10, 1 << (nonce & 1_023)
        repeated = self.nonces[commitment][block] & bit
        self.rounds.check(
            line, self.pairs[key], record, ("nonce", "It is used twice.") if repeated else None
        )
        self.nonces[commitment][block] |= bit

    def finish(self) -> None:
        self.bets.finish()
        for commitment, blocks in self.nonces.items():
            if not any(blocks.values()):  # every row of the pair was refused
                continue
            highest = (max(blocks) << 10) + blocks[max(blocks)].bit_length()
            if missing := highest - sum(bits.bit_count() for bits in blocks.values()):
                message = f"This pair's nonces have gaps: {missing:,} missing. Were rows left out? The JSON Lines export can tell."
                self.audit.find("gap", "nonce", self.first_lines[commitment], message)


def _crash_fields(row: Row) -> dict[str, Any]:
    proof: dict[str, Any] | None = None
    if row.get("hash"):
        proof = {name: row.get(name) for name in ("salt", "salt_source")}
        proof |= {"hash": _hash(row, "hash"), "terminating_hash": _hash(row, "commitment")}
        proof["first_round"] = _whole(row, "first_round")
    elif row.get("server_seed"):
        proof = {"server_seed": row["server_seed"], "commitment": _hash(row, "commitment")}
        proof["client_seeds"] = inputs.words(row.get("client_seeds", ""))
    return {
        "round": _whole(row, "round"),
        "crash_point": row.get("claimed") or None,
        "proof": proof,
    }
