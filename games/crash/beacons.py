"""Public randomness that salts a chain: a drand quicknet round, or a Bitcoin block.

The quicknet constants are from github.com/drand/drand-client.
"""

import hashlib
import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from py_arkworks_bls12381 import GT, G1Point, G2Point

from games.fair.refusal import Refusal

QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
_GENESIS = datetime.fromtimestamp(1_692_803_367, UTC)
_PERIOD = timedelta(seconds=3)
_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
_BLOCK_CLOCK_SLACK = timedelta(hours=2)  # how far ahead Bitcoin lets a block's time be
# 72 bits. A laptop reaches the first blocks' 32 within hours, and today's blocks have over 76.
_LEAST_WORK = "0" * 18
_PUBLIC_KEY = bytes.fromhex(
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)


def drand_round(source: str) -> int | None:
    """The round that a source such as `drand:1000` names."""
    named = re.fullmatch("drand:([1-9][0-9]{0,9})", source)
    return int(named[1]) if named else None


def drand_address(number: int) -> str:
    return f"https://api.drand.sh/v2/beacons/quicknet/rounds/{number}"


def utc_text(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S}"


def drand_due(number: int) -> datetime:
    return _GENESIS + (number - 1) * _PERIOD


def drand_round_after(moment: datetime) -> int:
    return (moment - _GENESIS) // _PERIOD + 2


def check_still_to_come(source: str, now: datetime) -> None:
    """Only drand has a timetable. A block's height is for the operator, and readers, to look up."""
    if (number := drand_round(source)) and drand_due(number) <= now:
        raise Refusal.of(
            "salt_known",
            "drand round {round} was due at {due} UTC, so its value is already known. "
            "Name a round after {next}.",
            round=number,
            due=utc_text(drand_due(number)),
            next=drand_round_after(now),
        )


def block_hash(header_hex: str, published_at: datetime, now: datetime) -> str:
    """A header proves its own work and time. It does not state its height."""
    if not re.fullmatch("[0-9a-fA-F]{160}", header_hex.strip()):
        raise Refusal.of(
            "not_a_header",
            "Give the Bitcoin block's header, which is 160 hex digits. "
            "Its hash alone does not show when it was mined.",
        )
    header = bytes.fromhex(header_hex.strip())
    hashed = hashlib.sha256(hashlib.sha256(header).digest()).digest()[::-1].hex()
    if not hashed.startswith(_LEAST_WORK):
        raise Refusal.of(
            "bad_block_header",
            "That header's hash shows less work than a Bitcoin block of today. Copy it again.",
        )
    mined = datetime.fromtimestamp(int.from_bytes(header[68:72], "little"), UTC)
    if mined <= published_at:
        raise Refusal.of(
            "block_too_early",
            "That block was mined at {mined} UTC, before the chain was published.",
            mined=utc_text(mined),
        )
    if mined > now + _BLOCK_CLOCK_SLACK:
        raise Refusal.of(
            "block_too_late",
            "That block is dated {mined} UTC, which is still to come. Check the database's clock.",
            mined=utc_text(mined),
        )
    return hashed


def drand_signature(number: int, text: str) -> str:
    """The round's signature, given bare or within drand's JSON answer."""
    found = re.search(r'(?:\A|"signature": ?")([0-9a-f]{96})(?:\Z|")', text.strip().lower())
    if not found:
        raise Refusal.of(
            "bad_signature",
            "Give the round's signature, which is 96 hex digits, and not its randomness. "
            "drand publishes it at {due!s} UTC.",
            due=utc_text(drand_due(number)),
        )
    if not drand_signed(number, found[1]):
        raise Refusal.of(
            "wrong_signature",
            "That is not drand quicknet's signature of round {round}.",
            round=number,
        )
    return found[1]


@lru_cache(maxsize=8_192)  # a pairing takes milliseconds, and many bets may bring the same
def drand_signed(number: int, signature: str) -> bool:
    signed = G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8)).digest(), _DOMAIN)
    try:
        return GT.pairing_check(
            [G1Point.from_compressed_bytes(bytes.fromhex(signature)), -signed],
            [G2Point(), G2Point.from_compressed_bytes(_PUBLIC_KEY)],
        )
    except ValueError:
        return False


def drand_randomness(signature: str) -> str:
    return hashlib.sha256(bytes.fromhex(signature)).hexdigest()
