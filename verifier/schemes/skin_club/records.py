"""A roll as Skin.Club's "Check Roll" page gives it."""

from verifier.engine.evidence import Reading
from verifier.engine.file_reader import File
from verifier.engine.records import Given, Record, Text, evidence_of


class Rolled(Record):
    client_seed: str | int
    nonce: int
    roll: int

    def given(self) -> Given:
        return {"client_seed": self.client_seed, "nonce": self.nonce, "claimed": self.roll}


class CaseRoll(Rolled):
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


def recognises(file: File) -> bool:
    first = file.first
    return "secret_salt" in first or (first.get("type") == "battle" and "beacon" in first)


def read(file: File) -> Reading:
    for line, record in file.records:
        game = "battle" if record.get("type") == "battle" else "roll"
        yield evidence_of("skin-club", game, {"roll": CaseRoll, "battle": Battle}, line, record)
