"""Telling a seed from its hash, by hashing."""

from games.fair.messages import Message
from verifier.engine.commitments import OF_BYTES, OF_TEXT, Commitment
from verifier.engine.inputs import as_hash, trimmed

TOLD_APART = Message(
    "told_apart", "Hashing told the two apart: one value is the SHA-256 of the other."
)


def hashed_as(seed: str, commitment: str) -> Commitment | None:
    """The way of committing to the seed that gives this commitment, if one does."""
    return next((way for way in (OF_TEXT, OF_BYTES) if way.is_of(seed, as_hash(commitment))), None)


def is_behind(seed: str, commitment: str) -> bool:
    """True also of a seed that copying has damaged: it is still the seed, and will be diagnosed."""
    return any(hashed_as(each, commitment) for each in (seed, trimmed(seed), trimmed(seed).lower()))
