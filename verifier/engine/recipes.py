"""Another operator's seed-pair game, declared as a source of draws and what is made of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from games.fair.fields import Field, Values, whole
from verifier.engine import claims, inputs, shapes
from verifier.engine.pairs import PairScheme, pair_fields, text_commitment
from verifier.engine.report import Hint, Picture, Report, Step

T = TypeVar("T")  # one draw

BOARD = range(25)
MINES = whole("mines", "Number of mines", 1, len(BOARD) - 1, required=True)


class Seeds(NamedTuple):
    server_seed: str
    client_seed: str
    nonce: int


class Source(ABC, Generic[T]):
    """How an operator turns seeds into draws."""

    evidence: str
    seed_field = inputs.SERVER_SEED

    @abstractmethod
    def draws(self, seeds: Seeds, count: int) -> list[T]: ...

    @abstractmethod
    def working(self, seeds: Seeds, lines: list[str]) -> list[Step]:
        """The hashing behind each draw, with the line that says what was made of it."""

    def commit(self, server_seed: str) -> Step:
        return text_commitment(server_seed)


@dataclass
class Recipe(PairScheme, Generic[T]):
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

    def __post_init__(self) -> None:
        self.evidence = self.source.evidence
        self.fields = pair_fields(
            claims.field(self.shape.read, self.shape.example),
            *([self.param] if self.param else []),
            *([inputs.COUNT] if self.open_ended else []),
            seed=self.source.seed_field,
        )

    def commit(self, server_seed: str) -> Step:
        return self.source.commit(server_seed)

    def draw_count(self, values: Values) -> int:
        usual = self.length or self._size(values)
        if self.open_ended:
            return max(values["count"] or 0, len(values["claimed"] or ())) or usual
        return usual

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        return self.outcomes(self._draws({**values, "nonce": nonce}), self._size(values))

    def derive(self, values: Values, report: Report) -> None:
        draws, size = self._draws(values), self._size(values)
        report.outcomes = self.outcomes(draws, size)
        report.steps += self.source.working(_seeds(values), self.explain(draws, size))
        report.steps.append(Step("The result", [("outcomes", ", ".join(report.outcomes))]))
        report.picture = self.picture(draws, size) if self.picture else None

    def shown(self, values: Values, report: Report) -> list[str]:
        claimed: list[str] = values["claimed"]
        actual = report.outcomes[: len(claimed)] if self.open_ended else report.outcomes
        if claimed != actual and (note := self.variant(self._draws(values), claimed, actual)):
            report.notes.append(note)
            return claimed
        return actual

    def variant(self, draws: list[T], claimed: list[str], actual: list[str]) -> str:
        """Why a claim that differs from the result is the same result, or nothing if it is not."""
        if self.in_doubles and self.in_doubles(draws)[: len(actual)] == claimed:
            return (
                f"Exact arithmetic gives {claims.listed(actual)}. The operator's floating-point "
                f"arithmetic gives {claims.listed(claimed)}, as shown: a rounding variant."
            )
        if isinstance(self.shape, shapes.Roll):
            uncut = self.uncut(draws) if self.uncut else Fraction(actual[0])
            return shapes.other_decimals(claimed[0], actual[0], uncut)
        return ""

    def chance(self, values: Values) -> Fraction:
        return self.shape.chance(values["claimed"], self._size(values))

    def near_misses(self, values: Values) -> list[Hint]:
        draws, claimed = self._draws(values), values["claimed"]
        actual = self.outcomes(draws, self._size(values))
        others = self.lookalikes(draws) if self.lookalikes else {}
        if fitting := [how for how, result in others.items() if [result] == claimed]:
            message = (
                f"This may be a rounding variant: {fitting[0]} gives {claimed[0]}. That is not "
                "known to be how real bets are settled, so it is not a pass."
            )
            return [Hint(message)]
        return self.shape.near_misses(claimed, actual)

    def _size(self, values: Values) -> int:
        return int(values[self.param.name]) if self.param else 0

    def _draws(self, values: Values) -> list[T]:
        return self.source.draws(_seeds(values), self.draw_count(values))


def _seeds(values: Values) -> Seeds:
    return Seeds(values["server_seed"], values["client_seed"], values["nonce"])


def each(one: Callable[[T], object]) -> Callable[[list[T], int], list[str]]:
    """For a game in which every draw stands alone."""
    return lambda draws, _: [str(one(draw)) for draw in draws]
