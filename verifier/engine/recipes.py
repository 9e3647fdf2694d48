"""Another operator's seed-pair game, declared as a source of draws and what is made of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from games.fair.amounts import fixed
from games.fair.fields import Field, Values, whole
from games.fair.messages import Message, phrase
from verifier.engine import claims, commitments, inputs, pay, shapes
from verifier.engine.pairs import PairScheme, hash_in, pair_fields
from verifier.engine.pay import Pay
from verifier.engine.report import Hint, Picture, Report, Step

T = TypeVar("T")  # one draw

BOARD = range(25)
MINES = whole("mines", phrase("Number of mines"), 1, len(BOARD) - 1, required=True)
_ANY_SEED = {"server_seed": "0" * 64}  # to learn how many outcomes a whole result has
_MAYBE_A_MULTIPLIER = Message(
    "maybe_multiplier",
    "The result given may be the multiplier and not the place. Write it with × if it is, and give the risk.",
)
_FINE = 14  # decimals of a number that is not cut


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
    in_full: Callable[[list[T]], list[str]] | None = None  # draw by draw, as some records give it
    pay: Pay | None = None
    a_draw_each: tuple[str, ...] = ("guesses",)  # choices whose entries each take a draw

    finding_codes = {"outcomes": "outcome", "multiplier": "payout"}

    def __post_init__(self) -> None:
        self.evidence, self.commitment = self.source.evidence, self.source.commitment
        if commit := getattr(self.source, "commit", None):  # a source of the first release
            self.commitment = commitments.Commitment(lambda seed: hash_in(commit(seed)), commit)
        self.fields = pair_fields(
            claims.field(self.shape.read, self.shape.example),
            *([self.param] if self.param else []),
            *((*self.pay.choices, *pay.FIELDS) if self.pay else ()),
            *([inputs.COUNT] if self.open_ended else []),
            seed=self.source.seed_field,
        )

    def draw_count(self, values: Values) -> int:
        usual = self.length or self._size(values)
        if self.open_ended:
            played = (values.get(name) or () for name in ("claimed", *self.a_draw_each))
            return max(values["count"] or 0, *map(len, played)) or usual
        return usual

    def outcomes_at(self, values: Values, nonce: int) -> list[str]:
        return self.outcomes(self._draws({**values, "nonce": nonce}), self._size(values))

    def derive(self, values: Values, report: Report) -> None:
        draws, claimed = self._draws(values), values["claimed"]
        report.outcomes = actual = self.outcomes(draws, self._size(values))
        report.working.append(lambda report: self._show(report, values, draws))
        if claimed and claimed != actual and self._is_multiplier(report, values):
            return
        if claimed and self.open_ended:
            actual = actual[: len(claimed)]
        if claimed and claimed != actual:
            if self.in_full and self.shape.plain(claimed) != claimed:
                actual = self.in_full(draws)
            elif note := self.variant(draws, claimed, actual):
                report.notes.append(note)
                actual = claimed
        claims.check_claim(report, claimed, actual)
        if self.pay:
            fine = self.uncut and [fixed(int(self.uncut(draws) * 10**_FINE), _FINE, least=_FINE)]
            self.pay.check(report, fine or report.outcomes, values)

    def _is_multiplier(self, report: Report, values: Values) -> bool:
        """Deal with a claimed place that is, or may well be, the multiplier of the true one."""
        claimed = values["claimed"][0]
        is_marked = claimed.startswith(shapes.TIMES)
        is_alone = not (values["multiplier"] or values["payout"])
        if not (
            isinstance(self.shape, shapes.Place) and (is_marked or (is_alone and claimed.isdigit()))
        ):
            return False
        as_pay = values | {"multiplier": claims.as_written(claimed), "payout": None, "status": None}
        trial = Report()
        if self.pay and is_marked:
            self.pay.check(trial, report.outcomes, as_pay)
            report.checks += [replace(check, name="outcomes") for check in trial.checks]
        elif self.pay and not self.pay.may_pay(report.outcomes, values, Fraction(claimed)):
            return False
        if not (is_marked and trial.checks):
            report.unchecked["claimed"] = trial.unchecked.get("multiplier", _MAYBE_A_MULTIPLIER)
        if self.pay:
            self.pay.check(report, report.outcomes, values)
        return True

    def take_as_told(self, values: Values, report: Report) -> None:
        if not (self.pay and values["claimed"]) or values["claimed"][0].startswith(shapes.TIMES):
            return
        told = self.shape.plain(values["claimed"])
        if self.open_ended or len(told) == len(self.outcomes_at(values | _ANY_SEED, 0)):
            self.pay.check(report, told, values)

    def _show(self, report: Report, values: Values, draws: list[T]) -> None:
        size, result = self._size(values), ", ".join(report.outcomes)
        report.steps += self.source.working(_seeds(values), self.explain(draws, size))
        report.steps.append(Step(phrase("The result"), [(phrase("outcomes"), result)]))
        report.picture = self.picture(draws, size) if self.picture else None

    def variant(self, draws: list[T], claimed: list[str], actual: list[str]) -> str:
        """Why a claim that differs from the result is the same result, or nothing if it is not."""
        if self.in_doubles and self.in_doubles(draws)[: len(actual)] == claimed:
            return Message(
                "float_variant",
                "Exact arithmetic gives {exact}. The operator's floating-point arithmetic gives "
                "{shown}, as shown: a rounding variant.",
                exact=claims.listed(actual),
                shown=claims.listed(claimed),
            )
        if isinstance(self.shape, shapes.Roll):
            uncut = self.uncut(draws) if self.uncut else Fraction(actual[0])
            return shapes.other_decimals(claimed[0], actual[0], uncut) or shapes.in_whole_units(
                claimed[0], actual[0]
            )
        return ""

    def chance(self, values: Values) -> Fraction:
        return self.shape.chance(values["claimed"], self._size(values))

    def near_misses(self, values: Values) -> list[Hint]:
        draws, claimed = self._draws(values), values["claimed"]
        actual = self.outcomes(draws, self._size(values))
        others = self.lookalikes(draws) if self.lookalikes else {}
        if fitting := [how for how, result in others.items() if [result] == claimed]:
            message = Message(
                "lookalike",
                "This may be a rounding variant: {how} gives {shown}. That is not known to be how "
                "real bets are settled, so it is not a pass.",
                how=fitting[0],
                shown=claimed[0],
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
