"""The published ways to turn a round's hash and a salt into a crash point, in hundredths."""

import hmac
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from games.fair.amounts import WHOLE, Edge, fixed, hundredths_text
from games.fair.messages import phrase
from games.fair.point import explain_point, point
from games.fair.stream import SPAN, leading
from verifier.engine import shell
from verifier.engine.report import Step

USUAL_EDGE = Edge(100)


class Formula(ABC):
    @abstractmethod
    def key_and_message(self, round_hash: str, salt: str) -> tuple[str | bytes, str | bytes]: ...

    @abstractmethod
    def point(self, digest: bytes) -> int: ...

    @abstractmethod
    def in_floats(self, digest: bytes) -> int:
        """As an operator's floating-point code gives it, which can be a last digit off."""

    @abstractmethod
    def explain(self, digest: bytes) -> list[tuple[str, str]]: ...

    def digest(self, round_hash: str, salt: str) -> bytes:
        key, message = (
            p.encode() if isinstance(p, str) else p for p in self.key_and_message(round_hash, salt)
        )
        return hmac.digest(key, message, "sha256")

    def variants(self, digest: bytes) -> dict[int, str]:
        """Other last digits that honest code shows, each with its cause."""
        cut_twice = math.floor(self.point(digest) / 100 * 100)
        return {
            cut_twice: phrase("a float cut to two decimals twice"),
            self.in_floats(digest): phrase("floating-point arithmetic"),
        }

    def step(self, round_hash: str, salt: str) -> Step:
        digest = self.digest(round_hash, salt)
        rows: list[tuple[str, str]] = [
            (phrase("salt"), salt),
            ("HMAC-SHA256", digest.hex()),
            *self.explain(digest),
        ]
        rows.append((phrase("crash point"), hundredths_text(self.point(digest))))
        return Step(
            phrase("The crash point"),
            rows,
            shell.hmac_line(*self.key_and_message(round_hash, salt)),
        )


def first_digits(digest: bytes) -> tuple[str, str]:
    return phrase("h, the first 13 digits"), f"{leading(digest):013x} = {leading(digest)}"


@dataclass(frozen=True)
class Modulus(Formula):
    modulus: int
    bust: int = 100

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str, str]:
        return round_hash, salt

    def _remainder(self, digest: bytes) -> int:
        return int.from_bytes(digest) % self.modulus

    def point(self, digest: bytes) -> int:
        h = leading(digest)
        return (100 * SPAN - h) // (SPAN - h) if self._remainder(digest) else self.bust

    def in_floats(self, digest: bytes) -> int:
        h = leading(digest)
        return math.floor((100.0 * SPAN - h) / (SPAN - h)) if self._remainder(digest) else self.bust

    def explain(self, digest: bytes) -> list[tuple[str, str]]:
        if not (remainder := self._remainder(digest)):
            return [(f"digest mod {self.modulus}", phrase("0, which is an instant bust"))]
        return [
            (
                f"digest mod {self.modulus}",
                phrase("{remainder}, so no instant bust", remainder=remainder),
            ),
            first_digits(digest),
            (phrase("formula"), "floor((100 × 2^52 − h) / (2^52 − h)) / 100"),
        ]


@dataclass(frozen=True)
class Ratio52(Formula):
    edge: Edge = USUAL_EDGE

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str | bytes, bytes]:
        return salt, bytes.fromhex(round_hash)

    def point(self, digest: bytes) -> int:
        return point(leading(digest), self.edge)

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

    def key_and_message(self, round_hash: str, salt: str) -> tuple[str, str]:
        return round_hash, salt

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
