"""One round as somebody tells it. Every reader gives this, and every check starts from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import urlencode

from games.fair.refusal import Refusal
from verifier.engine.inputs import is_personal

# The parameters that say what happened, each with the name of the check that accounts for it.
CLAIMS = {
    "claimed": "outcomes",
    "status": "status",
    "multiplier": "multiplier",
    "payout": "payout",
    "running": "running",
}

# A failure contradicts the evidence; a gap leaves something unchecked; a note is worth knowing.
Level = Literal["failure", "gap", "note"]

JsonRecords = Iterator[tuple[int, dict[str, Any]]]  # each with its line, and not yet typed


@dataclass(frozen=True)
class Medium:
    """What a kind of file can be held to."""

    in_cells: bool = False  # a spreadsheet program may have changed its values
    encoded: bool = True  # saving it as text may have changed a character
    sworn: bool = False  # the house's whole record: a value that the rules refuse is its failure
    missing_nonces: Level | None = None  # what a hole in a pair's nonces means


TYPED = Medium(encoded=False)


@dataclass(slots=True)
class Origin:
    medium: Medium = TYPED
    line: int = 0
    bet_id: str = ""
    open_end: str = ""  # the value in which the file stops without ending its line, if it does
    file: int = 0
    game: str = ""  # for findings, which outlive the evidence


class Remark(NamedTuple):
    """What a reader sees in the file itself, with no formula."""

    level: Level
    code: str
    message: str
    line: int = 0


@dataclass(slots=True)
class Evidence:
    """Values are text, named as in the verifier's addresses. The game's checker reads them."""

    operator: str
    game: str
    inputs: dict[str, str]  # seeds and hashes, the terms, and the player's choices
    claims: dict[str, str]
    origin: Origin = field(default_factory=Origin)
    currency: str = ""
    remark: Remark | None = None  # a failure counts against the round; a gap leaves it unchecked

    @classmethod
    def of(cls, operator: str, game: str, given: Mapping[str, str]) -> Self:
        inputs = {name: text for name, text in given.items() if name not in CLAIMS}
        return cls(operator, game, inputs, {n: text for n, text in given.items() if n in CLAIMS})

    @property
    def line(self) -> int:
        return self.origin.line

    @property
    def parameters(self) -> dict[str, str]:
        return self.inputs | self.claims

    @property
    def address(self) -> str:
        """The page that checks this same evidence."""
        given = {
            name: text
            for name, text in self.parameters.items()
            if text and not is_personal(name, text)
        }
        query = urlencode(given, safe=",", errors="replace")
        return f"/verify/{self.operator}/{self.game}/?{query}"


@dataclass(slots=True)
class Confirmed:
    """A round whose every claim its operator's own shortcut has matched. Only its money is left."""

    line: int
    currency: str
    places: int
    stake: int
    payout: int
    expected: int
    operator: str = ""
    game: str = ""


class Points(NamedTuple):
    points: list[int | None]  # in hundredths
    cells: list[str]  # as written
    is_named: bool  # its heading speaks of results


@dataclass
class CrashHistory:
    """A table of crash rounds, as the columns that may hold each thing. Its operator is not known."""

    lines: list[int]
    results: list[Points] = field(default_factory=list)  # the likeliest first
    numbers: list[list[int | None]] = field(default_factory=list)
    hashes: list[list[str | None]] = field(default_factory=list)
    named_numbers: list[int | None] | None = None  # under a heading that speaks of rounds

    def by_round(self) -> list[int]:
        """The likeliest results, in the file's order or by number, with each round once."""
        points = self.results[0].points if self.results else []
        numbers = self.named_numbers or next(iter(self.numbers), [])
        rounds = {(n, p) for n, p in zip(numbers, points, strict=False) if n and p is not None}
        if rounds and len(dict(rounds)) == len(rounds) and not numbers.count(None):
            return [point for _, point in sorted(rounds)]
        return [point for point in points if point is not None]


Reading = Iterator[Evidence | Confirmed | Remark]


class Unreadable(Refusal):
    """A file that cannot be audited. That is never evidence of cheating."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message, "file")
        self.line = line


class CutShort(Exception):
    """The file ends in the middle of something."""
