"""How operators written for the first release declare a game. New ones use `parts/`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from games.fair.fields import Field, Values, whole
from games.fair.messages import phrase
from verifier.engine import commitments, inputs, pay, shapes
from verifier.engine.drawn import IN_FLOATS, Drawn, DrawnGame, variant
from verifier.engine.pairs import hash_in, pair_fields
from verifier.engine.parts.results import length
from verifier.engine.pay import Pay
from verifier.engine.report import Picture, Step

T = TypeVar("T")  # one draw

BOARD = range(25)
MINES = whole("mines", phrase("Number of mines"), 1, len(BOARD) - 1, required=True)


class Seeds(NamedTuple):
    server_seed: str
    client_seed: str
    nonce: int


class Source(ABC, Generic[T]):
    """How an operator turns seeds into draws."""

    evidence: str
    seed_field = inputs.SERVER_SEED
    commitment = commitments.OF_TEXT

    @abstractmethod
    def draws(self, seeds: Seeds, count: int) -> list[T]: ...

    @abstractmethod
    def working(self, seeds: Seeds, lines: list[str]) -> list[Step]:
        """The hashing behind each draw, with the line that says what was made of it."""


@dataclass
class Recipe(DrawnGame, Generic[T]):
    """Its functions take a round's draws, and some its size: the value of `param`, or 0."""

    source: Source[T]
    game: str
    name: str
    shape: shapes.Shape
    outcomes: Callable[[list[T], int], list[str]]
    explain: Callable[[list[T], int], list[str]]  # a line a draw
    length: int | None = 1  # draws in a round; None for as many as its size
    param: Field | None = None
    open_ended: bool = False  # the player decides how long a round is, and `length` is a default
    picture: Callable[[list[T], int], Picture] | None = None
    uncut: Callable[[list[T]], Fraction] | None = None  # a number before it is cut
    in_doubles: Callable[[list[T]], list[str]] | None = None  # as the operator's code computes it
    lookalikes: Callable[[list[T]], Mapping[str, str]] | None = None  # other formulas' results
    in_full: Callable[[list[T]], list[str]] | None = None  # draw by draw, as some records give it
    pay: Pay | None = None

    def __post_init__(self) -> None:
        self.evidence, self.commitment = self.source.evidence, self.source.commitment
        if commit := getattr(self.source, "commit", None):  # a source of the first release
            self.commitment = commitments.Commitment(lambda seed: hash_in(commit(seed)), commit)
        self.fields = pair_fields(
            self.shape.field,
            *([self.param] if self.param else []),
            *((*self.pay.choices, *pay.FIELDS) if self.pay else ()),
            *([inputs.COUNT] if self.open_ended else []),
            seed=self.source.seed_field,
        )

    def draw_count(self, values: Values) -> int:
        usual = self.length or self.size(values)
        return length(values, usual) if self.open_ended else usual

    def size(self, values: Values) -> int:
        return int(values[self.param.name]) if self.param else 0

    def draw(self, values: Values) -> Drawn:
        draws, size = self._draws(values), self.size(values)
        return Drawn(
            self.outcomes(draws, size),
            self.uncut(draws) if self.uncut else None,
            self.in_full(draws) if self.in_full else None,
            partial(self.picture, draws, size) if self.picture else None,
        )

    def steps(self, values: Values) -> list[Step]:
        return self.source.working(
            _seeds(values), self.explain(self._draws(values), self.size(values))
        )

    def other_results(self, values: Values) -> Mapping[str, list[str]]:
        return {IN_FLOATS: self.in_doubles(self._draws(values))} if self.in_doubles else {}

    def lookalike_results(self, values: Values) -> Mapping[str, str]:
        return self.lookalikes(self._draws(values)) if self.lookalikes else {}

    def variant(self, draws: list[T], claimed: list[str], actual: list[str]) -> str:
        """Why a claim that differs from the result is the same result, or nothing if it is not."""
        if self.in_doubles and self.in_doubles(draws)[: len(actual)] == claimed:
            return variant(IN_FLOATS, claimed, actual)
        return self.shape.same_as(claimed, actual, self.uncut(draws) if self.uncut else None)

    def _draws(self, values: Values) -> list[T]:
        return self.source.draws(_seeds(values), self.draw_count(values))


def _seeds(values: Values) -> Seeds:
    return Seeds(values["server_seed"], values["client_seed"], values["nonce"])


def each(one: Callable[[T], object]) -> Callable[[list[T], int], list[str]]:
    """For a game in which every draw stands alone."""
    return lambda draws, _: [str(one(draw)) for draw in draws]
