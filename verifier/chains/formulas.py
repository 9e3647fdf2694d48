"""The published ways to turn a round's hash and a salt into a result. Crash points are hundredths."""

import hmac
import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from games.fair import budget
from games.fair.amounts import WHOLE, Edge, fixed, hundredths_text
from games.fair.messages import phrase
from games.fair.point import explain_point, point
from games.fair.stream import SPAN, keyed, leading
from verifier.engine import shell
from verifier.engine.report import Step

USUAL_EDGE = Edge(100)
HIGH = 10_000  # ×100, which one round in a hundred reaches
_PLACES = 14  # of a point that is not cut
_FINE = 10**_PLACES


class Draw(ABC):
    """From a round's hash and the salt to its outcomes."""

    result_label = phrase("outcomes")
    title = phrase("The result")

    @abstractmethod
    def outcomes(self, digest: bytes) -> list[str]: ...

    @abstractmethod
    def explain(self, digest: bytes) -> list[tuple[str, str]]: ...

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str | bytes, str | bytes]:
        return round_hash, salt

    def digest(self, round_hash: str, salt: str) -> bytes:
        key, message = self.key_and_message(round_hash, salt)
        return hmac.digest(
            key.encode() if isinstance(key, str) else key,
            message.encode() if isinstance(message, str) else message,
            "sha256",
        )

    def under(self, salt: str) -> Callable[[str], bytes]:
        return lambda round_hash: self.digest(round_hash, salt)

    def variant(self, digest: bytes, claimed: str) -> str | None:
        """Why honest code would show `claimed` for this round; empty if it is the result itself."""
        return "" if claimed == ",".join(self.outcomes(digest)) else None

    def settled(self, digest: bytes) -> list[str]:
        """The outcomes that bets are settled by, which may be finer than those shown."""
        return self.outcomes(digest)

    def step(self, round_hash: str, salt: str) -> Step:
        digest = self.digest(round_hash, salt)
        rows: list[tuple[str, str]] = [
            (phrase("salt"), salt),
            ("HMAC-SHA256", digest.hex()),
            *self.explain(digest),
            (self.result_label, ", ".join(self.outcomes(digest))),
        ]
        return Step(self.title, rows, shell.hmac_line(*self.key_and_message(round_hash, salt)))


class Formula(Draw):
    """A draw whose outcome is a crash point."""

    result_label = phrase("crash point")
    title = phrase("The crash point")
    is_quick = True  # enough for a whole chain to be searched
    high_openings = range(256)  # the first bytes of the digests that can reach HIGH

    def digests(self, hashes: Iterable[str], salt: str) -> Iterator[bytes]:
        digest, rest = self.under(salt), iter(hashes)
        while some := list(islice(rest, 64)):
            budget.check()
            yield from map(digest, some)

    @abstractmethod
    def point(self, digest: bytes) -> int: ...

    @abstractmethod
    def in_floats(self, digest: bytes) -> int:
        """As an operator's floating-point code gives it, which can be a last digit off."""

    def outcomes(self, digest: bytes) -> list[str]:
        return [hundredths_text(self.point(digest))]

    def chance_of_reaching(self, target: Fraction) -> Fraction | None:
        """For a target over 1. None where that is not solved."""
        return None

    def variant(self, digest: bytes, claimed: str) -> str | None:
        exact = self.point(digest)
        if claimed == hundredths_text(exact):
            return ""
        if claimed.startswith(hundredths_text(exact)):
            return phrase("the same result, with more decimals")
        if claimed.startswith(hundredths_text(self.in_floats(digest))):
            return phrase("floating-point arithmetic")
        if claimed.startswith(hundredths_text(math.floor(exact / 100 * 100))):
            return phrase("a float cut to two decimals twice")
        return None


def first_digits(digest: bytes) -> tuple[str, str]:
    return phrase("h, the first 13 digits"), f"{leading(digest):013x} = {leading(digest)}"


@dataclass(frozen=True)
class Modulus(Formula):
    modulus: int
    bust: int = 100
    weight: int = 1  # of h in the numerator: each unit takes about 1% more
    high_openings = range(253, 256)

    def chance_of_reaching(self, target: Fraction) -> Fraction:
        least = math.ceil(100 * target)
        lowest_h = math.ceil(Fraction(SPAN * (least - 100), least - self.weight))
        return (1 - Fraction(1, self.modulus)) * (1 - Fraction(lowest_h, SPAN))

    def _remainder(self, digest: bytes) -> int:
        return int.from_bytes(digest) % self.modulus

    def point(self, digest: bytes) -> int:
        h = leading(digest)
        return (
            (100 * SPAN - self.weight * h) // (SPAN - h) if self._remainder(digest) else self.bust
        )

    def in_floats(self, digest: bytes) -> int:
        h = leading(digest)
        return (
            math.floor((100.0 * SPAN - self.weight * h) / (SPAN - h))
            if self._remainder(digest)
            else self.bust
        )

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        if not (remainder := self._remainder(digest)):
            return [(f"digest mod {self.modulus}", phrase("0, which is an instant bust"))]
        h = "h" if self.weight == 1 else f"{self.weight} × h"
        return [
            (
                f"digest mod {self.modulus}",
                phrase("{remainder}, so no instant bust", remainder=remainder),
            ),
            first_digits(digest),
            (phrase("formula"), f"floor((100 × 2^52 − {h}) / (2^52 − h)) / 100"),
        ]


@dataclass(frozen=True)
class Ratio52(Formula):
    edge: Edge = USUAL_EDGE
    high_openings = range(253, 256)

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str | bytes, bytes]:
        return salt, bytes.fromhex(round_hash)

    def under(self, salt: str) -> Callable[[str], bytes]:
        own = type(self)  # a subclass may hash in a way of its own
        if (own.key_and_message, own.digest) != (Ratio52.key_and_message, Ratio52.digest):
            return super().under(salt)
        digest = keyed(salt.encode())
        return lambda round_hash: digest(bytes.fromhex(round_hash))

    def point(self, digest: bytes) -> int:
        return point(leading(digest), self.edge)

    def chance_of_reaching(self, target: Fraction) -> Fraction:
        # The point never falls as h grows, also where a subclass rounds h first.
        lowest_h = bisect_left(
            range(SPAN), math.ceil(100 * target), key=lambda h: self.point((h << 204).to_bytes(32))
        )
        return 1 - Fraction(lowest_h, SPAN)

    def in_floats(self, digest: bytes) -> int:
        return max(100, math.floor((WHOLE - self.edge) / 100 / (1 - leading(digest) / SPAN)))

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        return [
            first_digits(digest),
            (phrase("fraction"), "h / 2^52"),
            (phrase("formula"), explain_point(self.edge)),
        ]


@dataclass(frozen=True)
class Ratio32(Formula):
    edge: Edge = USUAL_EDGE
    high_openings = range(3)

    def settled(self, digest: bytes) -> list[str]:
        uncut = (WHOLE - self.edge) * 2**32 * _FINE // (WHOLE * (int.from_bytes(digest[:4]) + 1))
        return [fixed(max(_FINE, uncut), _PLACES, least=_PLACES)]

    def chance_of_reaching(self, target: Fraction) -> Fraction:
        return Fraction((WHOLE - self.edge) * 2**32 // (WHOLE * target), 2**32)

    def point(self, digest: bytes) -> int:
        return max(100, (WHOLE - self.edge) * 2**32 // (100 * (int.from_bytes(digest[:4]) + 1)))

    def in_floats(self, digest: bytes) -> int:
        uncut = 2**32 / (int.from_bytes(digest[:4]) + 1) * (1 - self.edge / WHOLE)
        return max(100, math.floor(uncut * 100))

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        return [
            (phrase("n, the first 4 bytes"), f"{digest[:4].hex()} = {int.from_bytes(digest[:4])}"),
            (phrase("formula"), f"max(1, floor2({fixed(WHOLE - self.edge, 4)} × 2^32 / (n + 1)))"),
        ]
