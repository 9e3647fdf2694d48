"""Many rounds of a known chain at once: their hashes and results, by number."""

from binascii import hexlify
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from games.fair import budget
from verifier.chains.checkpoints import SPACING, Chain
from verifier.chains.formulas import Formula

_PIECE = 20 * SPACING


@dataclass(frozen=True)
class Track:
    """The known rounds of one chain under one recipe."""

    operator: str
    era: str
    chain: Chain
    formula: Formula
    salt: str
    rounds: range

    def hashes(self, descending: Iterable[int]) -> Iterator[str]:
        """Each stretch between checkpoints is walked once, and only as far as it is needed."""
        chain, at, raw = self.chain, 0, b""
        as_bytes = chain.as_bytes
        for number in descending:
            if at != number + 1 or not number % SPACING:
                budget.check()
                top, link = chain.checkpoint_above(number)
                if not number <= at <= top:
                    at, raw = top, bytes.fromhex(link)
            while at > number:
                at, raw = at - 1, sha256(raw if as_bytes else hexlify(raw)).digest()
            yield raw.hex()

    def points(self, descending: Iterable[int]) -> Iterator[int]:
        digests = self.formula.digests(self.hashes(descending), self.salt)
        return map(self.formula.point, digests)

    def pieces(self, overlap: int = 0) -> list[range]:
        """Its rounds, in shares for several processes."""
        starts = range(0, len(self.rounds), _PIECE)
        return [self.rounds[at : at + _PIECE + overlap] for at in starts]
