"""Duel's first three games from digests that the caller has made, for use as a library."""

from collections.abc import Sequence
from fractions import Fraction

from games.fair.fields import Values
from verifier.engine.parts import readers, results
from verifier.engine.parts.digests import Digest, Draws


class _Given(Digest):
    def at(self, values: Values, cursor: int) -> bytes:
        return bytes(values["digests"][cursor])


def _draws(*digests: bytes) -> Draws:
    return Draws(_Given(None, "", one_a_draw=True), {"digests": digests})


def below(digest: bytes, n: int) -> int:
    return readers.below(_draws(digest), n)


def dice(digest: bytes) -> int:
    """In hundredths."""
    return below(digest, 10_001)


def uncut_limbo(digest: bytes) -> Fraction:
    return Fraction(readers.WORD, readers.word(_draws(digest)) + 1)


def limbo(digest: bytes) -> int:
    """In millionths."""
    return int(uncut_limbo(digest) * 10**6)


def shuffled(digests: Sequence[bytes]) -> list[int]:
    """The 25 tiles after a swap for each of 24 digests. The mines are the first of them."""
    return results.back(_draws(*digests), readers.below, range(25), 25)
