"""One round as somebody tells it. Every reader gives this, and every check starts from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import urlencode

from games.fair.messages import Message
from games.fair.refusal import Refusal
from verifier.engine.inputs import is_personal
from verifier.engine.pay import Call
from verifier.engine.risks import RiskTaken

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
    is_complete_record: bool = False  # the house's: a value that the rules refuse is its failure
    is_headed: bool = False  # by its owner, who may mean something else by a heading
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
    at: int | None = None  # when the bet was made, in milliseconds since 1970
    bet_number: str = ""  # by which the casino finds the bet, where that is not its `bet_id`

    @property
    def place(self) -> "Origin":
        """For a finding that is about more than the bet which stands here."""
        return Origin(line=self.line, file=self.file)


class Remark(NamedTuple):
    """What a reader sees in the file itself, with no formula."""

    level: Level
    code: str
    message: str
    line: int = 0

    @classmethod
    def of(cls, level: Level, message: Message, line: int = 0) -> "Remark":
        """Under the message's own code."""
        return cls(level, message.code, message, line)


class Compared(NamedTuple):
    """How often a reader has made one of an audit's checks itself. Its remarks say what failed."""

    check: str
    times: int = 1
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
    announced: str = ""  # the next pair's commitment, as shown while this one was in use
    game_name: str = ""  # as the file writes it
    dollars: str = ""  # what the stake was worth at that moment, by the casino
    declared_cost: str = ""  # the stake times the edge that the casino declares
    pay_guess: str = ""  # how its stake or payout was guessed, so that they cannot accuse
    seed_guess: str = ""  # likewise its seeds

    @classmethod
    def of(cls, operator: str, game: str, given: Mapping[str, str]) -> Self:
        inputs: dict[str, str] = {}
        claims: dict[str, str] = {}
        for name, text in given.items():
            (claims if name in CLAIMS else inputs)[name] = text
        return cls(operator, game, inputs, claims, announced=inputs.pop("next_commitment", ""))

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
    # Commitment, client seed, nonce and calls, of a round that a picked seed could be meant for.
    opening: tuple[str, str, int, Sequence[Call]] | None = None
    at: int | None = None
    risks: Sequence[RiskTaken] = ()


class Points(NamedTuple):
    points: list[int | None]  # in hundredths
    cells: list[str]  # as written
    is_named: bool  # its heading speaks of results
    is_rounded: bool = False  # to fewer than two decimals


@dataclass
class CrashHistory:
    """A table of crash rounds, as the columns that may hold each thing. Its operator is not known."""

    lines: Sequence[int]
    results: list[Points] = field(default_factory=list)  # the likeliest first
    numbers: list[list[int | None]] = field(default_factory=list)
    hashes: list[list[str | None]] = field(default_factory=list)
    named_numbers: list[int | None] | None = None  # under a heading that speaks of rounds
    remarks: list[Remark] = field(default_factory=list)  # on what else it holds

    def by_round(self) -> list[int]:
        """The likeliest results, in the file's order or by number, with each round once."""
        points = self.results[0].points if self.results else []
        numbers = self.named_numbers or next(iter(self.numbers), [])
        rounds = {n: p for n, p in zip(numbers, points, strict=False) if n and p is not None}
        differs = any(
            n and p is not None and rounds[n] != p for n, p in zip(numbers, points, strict=False)
        )
        if rounds and not differs and None not in numbers:
            return [rounds[number] for number in sorted(rounds)]
        return [point for point in points if point is not None]


Reading = Iterator[Evidence | Confirmed | Compared | Remark]


class Unreadable(Refusal):
    """A file that cannot be audited. That is never evidence of cheating."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message, "file")
        self.line = line


class CutShort(Exception):
    """The file ends in the middle of something."""
