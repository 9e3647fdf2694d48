"""What an audit was given, and how much each of its checks had to work on."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Literal, Self

from games.fair import budget

Role = Literal["history", "seeds", "witness"]


@dataclass
class Input:
    """
    >>> given = Input.of("seeds", "", BytesIO(b"abc"))
    >>> given.sha256[:16], given.size
    ('ba7816bf8f01cfea', 3)
    """

    role: Role
    name: str  # empty for text that was typed, and for a witness log
    sha256: str
    size: int
    files: int = 1  # in a zip. Findings number each of them.

    @classmethod
    def of(cls, role: Role, name: str, file: IO[bytes]) -> Self:
        """Of the bytes as they were given. The file is left at its start."""
        digest, size = hashlib.sha256(), 0
        file.seek(0)
        while chunk := file.read(1 << 16):
            budget.check()
            digest.update(chunk)
            size += len(chunk)
        file.seek(0)
        return cls(role, name, digest.hexdigest(), size)

    def as_json(self) -> dict[str, object]:
        return {"role": self.role, "name": self.name, "sha256": self.sha256, "size": self.size}


def typed_seeds(text: str) -> list[Input]:
    return [Input.of("seeds", "", BytesIO(text.encode(errors="replace")))] if text else []


@dataclass
class Scope:
    inputs: list[Input] = field(default_factory=list)
    seeds_used: list[str] = field(default_factory=list)  # of those given beside the files
    flags: list[str] = field(default_factory=list)  # what else it was told, as the command takes it
    compared: Counter[str] = field(default_factory=Counter)  # by check: what could have failed it
    broken_ties: int = 0  # rounds whose seed or hash is not the one committed to
    missing_nonces: int = 0
    period: tuple[int, int] | None = None  # the first and last bet, in milliseconds since 1970
    is_finished: bool = False  # if not, rounds were never compared with each other

    def add_time(self, at: int | None) -> None:
        if at is not None:
            first, last = self.period or (at, at)
            self.period = (at, last) if at < first else (first, at if at > last else last)
