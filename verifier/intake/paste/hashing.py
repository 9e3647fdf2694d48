"""Telling a seed from its hash, by hashing."""

from contextlib import suppress

from verifier.engine.commitments import OF_BYTES, OF_TEXT, Commitment
from verifier.engine.inputs import as_hash, trimmed


def hashed_as(seed: str, commitment: str) -> Commitment | None:
    """The way of committing to the seed that gives this commitment, if one does."""
    for way in (OF_TEXT, OF_BYTES):
        with suppress(ValueError):  # the seed is not hex, or not text
            if way.digest(seed) == as_hash(commitment):
                return way
    return None


def is_behind(seed: str, commitment: str) -> bool:
    """True also of a seed that copying has damaged: it is still the seed, and will be diagnosed."""
    return any(hashed_as(each, commitment) for each in (seed, trimmed(seed), trimmed(seed).lower()))
