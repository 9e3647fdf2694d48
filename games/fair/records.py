"""The records of export format 1, as the house writes them and an audit reads them.

Amounts stay text, so that none passes through a float. What a reader can do without has a default.
"""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct

FORMAT = "fairhand-export"
VERSION = 1

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Seed = Annotated[str, Meta(max_length=1_024, pattern=r"\A[^\x00\ud800-\udfff]*\Z")]
Texts = Annotated[list[str], Meta(max_length=2_000)]


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


class TermsRecord(Struct, frozen=True):
    rules: Count
    edge: str
    max_profit: str


class Proof(Struct, kw_only=True, omit_defaults=True):
    """Of a chain's round, or of a crowd's. Before the crash it holds only what was promised."""

    hash: Digest | None = None
    salt: Seed | None = None
    salt_source: str | None = None
    salt_signature: str | None = None  # drand's, of the round that the source names
    terminating_hash: Digest | None = None
    first_round: Count | None = None
    last_round: Count | None = None
    server_seed: Seed | None = None
    client_seeds: Annotated[list[Seed], Meta(max_length=2_000)] | None = None
    commitment: Digest | None = None


class Header(Struct, kw_only=True, tag="header"):
    format: str
    version: Count
    exported_at: str | None = None
    account: str | None = None
    keys: list[str] | None = None  # the house's public keys, the present one first


class Grant(Struct, kw_only=True, tag="grant"):
    amount: str
    at: str | None = None


class PairRecord(Struct, kw_only=True, tag="pair"):
    commitment: Digest
    next_commitment: Digest
    client_seed: Seed
    client_seed_source: str | None = None
    server_seed: Seed | None = None
    rounds: Count


class RoundRecord(Struct, kw_only=True, tag="round"):
    id: str | None = None
    commitment: str | None = None
    nonce: Count
    game: str
    params: dict[str, str]
    moves: Texts
    outcomes: Texts
    multiplier: str | None = None
    terms: TermsRecord
    stake: str
    status: str
    payout: str | None = None
    at: str | None = None


class CrashBetRecord(Struct, kw_only=True, tag="crash_bet"):
    id: str | None = None
    table: str
    round: Count
    target: str
    seed: str | None = None
    cashed_at: str | None = None
    terms: TermsRecord
    stake: str
    status: str
    payout: str | None = None
    at: str | None = None
    crash_point: str | None = None
    proof: Proof | None = None


class End(Struct, kw_only=True, tag="end"):
    records: Count
    balance: str
    signature: str | None = None  # a statement of the hash of every byte before this line


Record = Header | Grant | PairRecord | RoundRecord | CrashBetRecord | End
