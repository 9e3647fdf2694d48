"""Public randomness that salts a chain: a drand quicknet round, or a Bitcoin block.

The quicknet constants are from github.com/drand/drand-client.
"""

import hashlib
import re
from datetime import UTC, datetime, timedelta

from py_arkworks_bls12381 import GT, G1Point, G2Point

from games.fair.refusal import Refusal

QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
_GENESIS = datetime.fromtimestamp(1_692_803_367, UTC)
_PERIOD = timedelta(seconds=3)
_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
_BLOCK_CLOCK_SLACK = timedelta(hours=3)  # miners' timestamps are loose
_PUBLIC_KEY = bytes.fromhex(
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)


def drand_due(number: int) -> datetime:
    return _GENESIS + (number - 1) * _PERIOD


def drand_round_after(moment: datetime) -> int:
    return (moment - _GENESIS) // _PERIOD + 2


def check_still_to_come(source: str, now: datetime) -> None:
    """Only drand has a timetable. A block's height is for the operator, and readers, to look up."""
    kind, _, number = source.partition(":")
    if kind == "drand" and drand_due(int(number)) <= now:
        raise Refusal.of(
            "salt_known",
            "drand round {round} was due at {due} UTC, so its value is already known. "
            "Name a round after {next}.",
            round=number,
            due=f"{drand_due(int(number)):%Y-%m-%d %H:%M:%S}",
            next=drand_round_after(now),
        )


def salt_from(source: str, value: str, published_at: datetime) -> str:
    kind, _, number = source.partition(":")
    value = value.strip().lower()
    if kind == "drand":
        return _drand_salt(int(number), value)
    if is_block_header(value):
        return _block_hash(bytes.fromhex(value), published_at)
    # No miner comes near 32 zeros, so such a value is a placeholder.
    if not re.fullmatch("0{8}[0-9a-f]{56}", value) or value.startswith("0" * 32):
        raise Refusal.of(
            "bad_block_hash",
            "Give the Bitcoin block's header, which is 160 hex digits, or its hash, which is 64 "
            "and begins with 8 to 31 zeros.",
        )
    return value


def is_block_header(value: str) -> bool:
    return bool(re.fullmatch("[0-9a-fA-F]{160}", value.strip()))


def _block_hash(header: bytes, published_at: datetime) -> str:
    """A header proves its own work, so no slip of the hand passes. It does not state its height."""
    block_hash = hashlib.sha256(hashlib.sha256(header).digest()).digest()[::-1].hex()
    if not block_hash.startswith("0" * 8):
        raise Refusal.of(
            "bad_block_header", "That header's hash shows no proof of work. Copy it again."
        )
    mined = datetime.fromtimestamp(int.from_bytes(header[68:72], "little"), UTC)
    if mined < published_at - _BLOCK_CLOCK_SLACK:
        raise Refusal.of(
            "block_too_early",
            "That block was mined at {mined} UTC, before the chain was published.",
            mined=f"{mined:%Y-%m-%d %H:%M:%S}",
        )
    return block_hash


def _drand_salt(number: int, signature_hex: str) -> str:
    if not re.fullmatch("[0-9a-f]{96}", signature_hex):
        raise Refusal.of(
            "bad_signature",
            "Give the round's signature, which is 96 hex digits, and not its randomness.",
        )
    signature = bytes.fromhex(signature_hex)
    signed = G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8)).digest(), _DOMAIN)
    try:
        genuine = GT.pairing_check(
            [G1Point.from_compressed_bytes(signature), -signed],
            [G2Point(), G2Point.from_compressed_bytes(_PUBLIC_KEY)],
        )
    except ValueError:
        genuine = False
    if not genuine:
        raise Refusal.of(
            "wrong_signature",
            "That is not drand quicknet's signature of round {round}.",
            round=number,
        )
    return hashlib.sha256(signature).hexdigest()
