"""Telling a seed from its hash, by hashing."""

import hashlib
import re

from verifier.engine.inputs import as_hash, trimmed


def hashed_as(seed: str, commitment: str) -> str | None:
    """Whether the commitment is the SHA-256 of the seed's "text", of its "bytes", or of neither."""
    digest = as_hash(commitment)
    if hashlib.sha256(seed.encode(errors="replace")).hexdigest() == digest:
        return "text"
    is_hex = re.fullmatch("[0-9a-fA-F]{64}", seed)
    return "bytes" if is_hex and hashlib.sha256(bytes.fromhex(seed)).hexdigest() == digest else None


def is_behind(seed: str, commitment: str) -> bool:
    """True also of a seed that copying has damaged: it is still the seed, and will be diagnosed."""
    return any(hashed_as(each, commitment) for each in (seed, trimmed(seed), trimmed(seed).lower()))
