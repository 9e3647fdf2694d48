"""What is made of a round's draws. Each kind of result also knows its inputs, claims and odds."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from games.fair.amounts import fixed
from games.fair.fields import Field, Values
from games.fair.messages import phrase
from verifier.engine import inputs, pictures, shapes
from verifier.engine.parts.digests import Draws
from verifier.engine.parts.readers import Reader, top52
from verifier.engine.report import Picture

T = TypeVar("T")
Chances = Iterator[tuple[list[str], Fraction]]
# Takes so many entries from a list, with a reader, and gives them in the order drawn.
Shuffle = Callable[[Draws, Reader, Sequence[T], int], list[T]]


@dataclass
class Drawn:
    outcomes: list[str]
    uncut: Fraction | None = None  # a number before it is cut
    in_full: list[str] | None = None  # draw by draw, as some records give it
    picture: Callable[[], Picture] | None = None


@dataclass(frozen=True)
class By(Generic[T]):
    """A setting that follows from one of the round's inputs, by a table or as it stands."""

    field: Field
    table: Mapping[Any, T] | None = None

    def of(self, values: Values) -> T:
        given: T = values[self.field.name]
        return given if self.table is None else self.table[given]


def setting(given: T | By[T], values: Values) -> T:
    return given.of(values) if isinstance(given, By) else given


def by_choice(name: str, label: str, table: Mapping[str, T]) -> By[T]:
    return By(Field(name, label, choices=tuple(table), required=True), dict(table))


def by_difficulty(**table: T) -> By[T]:
    return by_choice("difficulty", phrase("Difficulty"), table)


def take(draws: Draws, read: Reader, entries: Sequence[T], count: int) -> list[T]:
    """Each from those left, which keep their order."""
    left, taken = list(entries), []
    for _ in range(count):
        taken.append(left.pop(read(draws, len(left))))
        draws.means(taken[-1])
    return taken


def back(draws: Draws, read: Reader, entries: Sequence[T], count: int) -> list[T]:
    """A whole shuffle from the last place down, and then the first entries."""
    order = list(entries)
    for place in range(len(order) - 1, 0, -1):
        other = read(draws, place + 1)
        order[place], order[other] = order[other], order[place]
        draws.means(f"{other} ⇄ {place}")
    return order[:count]


def forward(draws: Draws, read: Reader, entries: Sequence[T], count: int) -> list[T]:
    """A shuffle from the first place up, until enough are fixed."""
    order = list(entries)
    for place in range(count):
        other = place + read(draws, len(order) - place)
        order[place], order[other] = order[other], order[place]
        draws.means(order[place])
    return order[:count]


class Result(ABC):
    shape: shapes.Shape
    open_ended = False  # the player decides how long a round is

    @abstractmethod
    def draw(self, draws: Draws, values: Values) -> Drawn: ...

    def text(self, draws: Draws, values: Values) -> str:
        """Only the outcomes, joined by commas, for a listing."""
        return ",".join(self.draw(draws, values).outcomes)

    @property
    def fields(self) -> tuple[Field, ...]:
        settings = (each.field for each in vars(self).values() if isinstance(each, By))
        return (*dict.fromkeys(settings), *([inputs.COUNT] if self.open_ended else ()))

    def chance(self, claimed: list[str], values: Values) -> Fraction:
        """About how often a round with these settings gives the claim."""
        return self.shape.chance(claimed)

    def chances(self, values: Values) -> Chances | None:
        """Every result with its exact chance, where they are few enough to list."""
        return None


@dataclass
class Roll(Result):
    """One of `sides` numbers from `first` up, written with so many decimals."""

    read: Reader
    sides: int
    places: int = 0
    first: int = 0

    def __post_init__(self) -> None:
        self.shape = shapes.Number(self.sides, self.places, self._text(self.sides // 3), self.first)

    def _text(self, number: int) -> str:
        return fixed(number + self.first, self.places, least=self.places)

    def draw(self, draws: Draws, values: Values) -> Drawn:
        number = self.read(draws, self.sides)
        is_percent = self.sides // 10**self.places == 100 and self.places
        hundredths = number * 100 // 10**self.places
        return Drawn(
            [self._text(number)],
            picture=(lambda: pictures.roll(hundredths)) if is_percent else None,
        )

    def text(self, draws: Draws, values: Values) -> str:
        return self._text(self.read(draws, self.sides))

    def chances(self, values: Values) -> Chances:
        return (([self._text(number)], Fraction(1, self.sides)) for number in range(self.sides))


@dataclass
class Times(Result):
    """A multiplier. `uncut` makes it from a number below `span`, and `formula` says how."""

    read: Reader
    span: int
    uncut: Callable[[int, Values], Fraction]
    formula: str
    highest: int | None = None  # in units of the last decimal
    places: int = 2
    edge: By[int] | None = None  # an input that `uncut` reads
    shape = shapes.Multiple()

    def _cut(self, number: int, values: Values) -> int:
        above, below = self.uncut(number, values).as_integer_ratio()
        one = 10**self.places
        units: int = above * one // below if above > below else one
        return self.highest if self.highest and units > self.highest else units

    def text(self, draws: Draws, values: Values) -> str:
        return fixed(self._cut(self.read(draws, self.span), values), self.places, least=self.places)

    def draw(self, draws: Draws, values: Values) -> Drawn:
        number = self.read(draws, self.span)
        units, uncut = self._cut(number, values), self.uncut(number, values)
        text = fixed(units, self.places, least=self.places)
        draws.note("{} = {}", self.formula, text)
        return Drawn([text], uncut=Fraction(text) if units == self.highest else uncut)

    def chance_of_reaching(self, target: Fraction, values: Values) -> Fraction:
        """Exact, by bisection: the result only rises, or only falls, with the number read."""

        def reaches(number: int) -> bool:
            return Fraction(self._cut(number, values), 10**self.places) >= target

        low, high, from_zero = 0, self.span - 1, reaches(0)
        if from_zero == reaches(high):
            return Fraction(from_zero)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if reaches(middle) == from_zero else (low, middle)
        return Fraction(high if from_zero else self.span - high, self.span)


def ratio(kept: int, highest: int | None = None) -> Times:
    """The usual limbo, which returns `kept` percent. `highest` is in hundredths."""
    return Times(
        top52,
        2**52,
        lambda h, _: Fraction(kept * 2**52, 100 * (2**52 - h)),
        f"0.{kept} × 2^52 / (2^52 − h)",
        highest,
    )


@dataclass
class Faces(Result):
    """Equally likely faces, each drawn by itself. Where `open_ended`, `count` is only a default."""

    read: Reader
    faces: Sequence[object]
    count: int = 1
    open_ended: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)
    picture: Callable[[list[str]], Picture] | None = None

    def __post_init__(self) -> None:
        example = ",".join(map(str, self.faces[-min(self.count, 2) :]))
        self.shape = shapes.FaceList(self.faces, example, self.aliases)

    def draw(self, draws: Draws, values: Values) -> Drawn:
        outcomes, picture = [], self.picture
        for _ in range(length(values, self.count) if self.open_ended else self.count):
            outcomes.append(str(self.faces[self.read(draws, len(self.faces))]))
            draws.means(outcomes[-1])
        return Drawn(outcomes, picture=picture and (lambda: picture(outcomes)))

    def chances(self, values: Values) -> Chances | None:
        if self.open_ended or self.count > 1:
            return None
        return (([str(face)], Fraction(1, len(self.faces))) for face in self.faces)


def pockets(read: Reader) -> Faces:
    """Roulette with one zero."""
    return Faces(read, range(37), picture=lambda drawn: pictures.roulette(int(drawn[0])))


@dataclass
class Segment(Result):
    """One of a wheel's equal segments."""

    read: Reader
    segments: By[int]
    shape = shapes.PayingPlace(range(100), "7")

    def chance(self, claimed: list[str], values: Values) -> Fraction:
        return Fraction(1, self.segments.of(values))

    def draw(self, draws: Draws, values: Values) -> Drawn:
        landed = self.read(draws, count := self.segments.of(values))
        return Drawn([str(landed)], picture=lambda: pictures.wheel(count, landed))

    def chances(self, values: Values) -> Chances:
        count = self.segments.of(values)
        return (([str(n)], Fraction(1, count)) for n in range(count))


@dataclass
class Sum(Result):
    """How many of a ball's bounces go to the right."""

    read: Reader
    rows: By[int]
    shape = shapes.PlinkoPlace(range(17), "3")

    def chance(self, claimed: list[str], values: Values) -> Fraction:
        rows = self.rows.of(values)
        return Fraction(math.comb(rows, int(claimed[0])) if claimed[0].isdigit() else 1, 2**rows)

    def draw(self, draws: Draws, values: Values) -> Drawn:
        path = [self.read(draws, 2) for _ in range(self.rows.of(values))]
        return Drawn(
            [str(sum(path))],
            in_full=["LR"[side] for side in path],
            picture=lambda: pictures.plinko(path),
        )

    def chances(self, values: Values) -> Chances:
        rows = self.rows.of(values)
        return (([str(n)], Fraction(math.comb(rows, n), 2**rows)) for n in range(rows + 1))


@dataclass
class Places(Result):
    """So many different places on a board, in no order: mines, traps, keno's numbers."""

    read: Reader
    board: range | By[range]
    count: int | By[int]
    shuffle: Shuffle[int] = take

    def __post_init__(self) -> None:
        boards = (self.board.table or {}).values() if isinstance(self.board, By) else [self.board]
        widest = max(boards, key=len)
        self.shape = shapes.Tiles(widest, ",".join(map(str, widest[:7:3])))

    def draw(self, draws: Draws, values: Values) -> Drawn:
        board, count = setting(self.board, values), setting(self.count, values)
        if count >= len(board) and isinstance(self.count, By):
            raise inputs.too_many(self.count.field.name, len(board) - 1)
        places = self.shuffle(draws, self.read, board, count)
        return Drawn(shapes.in_order(places), picture=lambda: pictures.board(board, places))


@dataclass
class Deal(Result):
    """The first cards of a shuffled deck or shoe, in order."""

    read: Reader
    deck: Sequence[str]
    count: int
    shuffle: Shuffle[str] = take
    open_ended: bool = False

    def __post_init__(self) -> None:
        self.shape = shapes.FaceList(dict.fromkeys(self.deck), "QH,2S")

    def draw(self, draws: Draws, values: Values) -> Drawn:
        count = length(values, self.count) if self.open_ended else self.count
        if count >= len(self.deck):
            raise inputs.too_many("count", len(self.deck) - 1)
        return Drawn(self.shuffle(draws, self.read, self.deck, count))


@dataclass
class Rows(Result):
    """A tower. Each row's outcome is its marked columns. `layout` is (marked, columns, rows)."""

    read: Reader
    layout: By[tuple[int, int, int]]
    first_column: int = 0
    digest_a_row: bool = False
    shape = shapes.RowList()

    def draw(self, draws: Draws, values: Values) -> Drawn:
        marked, columns, count = self.layout.of(values)
        board, rows = range(self.first_column, self.first_column + columns), []
        for _ in range(count):
            if self.digest_a_row:
                draws.digest()
            rows.append(sorted(take(draws, self.read, board, marked)))
        return Drawn(
            [" ".join(map(str, row)) for row in rows], picture=lambda: pictures.tower(board, rows)
        )


class Plain(Result):
    """A game that fits none of the others is a plain function."""

    def __init__(
        self,
        draw: Callable[[Draws, Values], Drawn],
        shape: shapes.Shape,
        *own: Field,
        chances: Callable[[Values], Chances] | None = None,
        open_ended: bool = False,
    ) -> None:
        self._draw, self._own, self._chances = draw, own, chances
        self.shape, self.open_ended = shape, open_ended

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self._own, *super().fields)

    def draw(self, draws: Draws, values: Values) -> Drawn:
        return self._draw(draws, values)

    def chances(self, values: Values) -> Chances | None:
        return self._chances(values) if self._chances else None


def length(values: Values, usual: int) -> int:
    """Of an open-ended round: what was asked for, or as far as its claims and calls go."""
    played: Iterable[Sequence[object]] = (
        values.get(name) or () for name in ("claimed", "guesses", "calls")
    )
    return max(values.get("count") or 0, *map(len, played)) or usual
