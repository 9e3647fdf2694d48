"""A roll as Skin.Club's "Check Roll" page gives it."""

from collections.abc import Mapping
from typing import Any

from verifier.engine.evidence import Evidence
from verifier.engine.records import Given, Record, Text, evidence_of


class Rolled(Record):
    client_seed: str | int
    nonce: int
    roll: int

    def given(self) -> Given:
        return {"client_seed": self.client_seed, "nonce": self.nonce, "claimed": self.roll}


class Roll(Rolled):
    server_seed: Text
    secret_salt: str
    public_hash: Text

    def given(self) -> Given:
        is_secret = self.server_seed.startswith("*")
        revealed = {} if is_secret else {"server_seed": self.server_seed, "salt": self.secret_salt}
        return {**super().given(), **revealed, "commitment": self.public_hash}


class Battle(Rolled):
    beacon: Text

    def given(self) -> Given:
        return super().given() | {"server_seed": self.beacon}


def recognises(record: Mapping[str, Any]) -> bool:
    return "secret_salt" in record or (record.get("type") == "battle" and "beacon" in record)


def evidence(line: int, record: Mapping[str, Any]) -> Evidence:
    game = "battle" if record.get("type") == "battle" else "roll"
    return evidence_of("skin-club", game, {"roll": Roll, "battle": Battle}, line, record)
