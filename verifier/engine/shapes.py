"""The kinds of result that games have: how a claim of each is read, compared and lucked into."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction

from games.fair import parsing
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims, inputs
from verifier.engine.report import Hint

FLOAT_NOISE = Fraction(1, 10**12)  # relative; a double is good to about 10^-16


class Shape(ABC):
    example: str

    @abstractmethod
    def read(self, text: str) -> list[str]: ...

    @abstractmethod
    def chance(self, claimed: list[str], size: int) -> Fraction:
        """About how often a round of that size gives this claim."""

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        return []


class Faces(Shape):
    """Equally likely faces, in the order drawn."""

    def __init__(
        self, faces: Iterable[object], example: str, aliases: Mapping[str, str] | None = None
    ) -> None:
        self.faces, self.example = [str(face) for face in faces], example
        self._read = claims.faces(self.faces, aliases)

    def read(self, text: str) -> list[str]:
        return self._read(text)

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, len(self.faces)) ** len(claimed)

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        if sorted(claimed) != sorted(actual):
            return []
        message = (
            "These are the right outcomes in another order, as when a game sorts them for show. "
            "With few outcomes that can also be luck."
        )
        return [Hint(message, {"claimed": ",".join(actual)})]


class Segment(Faces):
    """One of as many equal segments as the round's size."""

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, size)


class Slot(Faces):
    """The count of rights in as many left-or-right bounces as the round's size."""

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(math.comb(size, int(claimed[0])), 2**size)


class Tiles(Shape):
    """Distinct places on a board, in any order."""

    def __init__(self, board: range, example: str) -> None:
        self.board, self.example = board, f"{example}, in any order"

    def read(self, text: str) -> list[str]:
        first, last = self.board[0], self.board[-1]
        found = []
        for word in inputs.words(text):
            try:
                found.append(parsing.whole_number(word, first, last))
            except Refusal:
                raise Refusal(
                    f"{quoted(word)} is not on the board, which counts from {first} to {last}."
                ) from None
        return in_order(found)

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, max(1, math.comb(len(self.board), len(claimed))))

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        if set(claimed) < set(actual) and len(set(claimed)) == len(claimed):
            return [Hint(f"Each one given is in the result, but a pass needs all {len(actual)}.")]
        shift = 1 if self.board[0] else -1
        if in_order(int(tile) + shift for tile in claimed) != actual:
            return []
        message = (
            f"These fit if they were counted from {self.board[0] - shift}: here the board counts "
            f"from {self.board[0]}. With only one or two, that can also be luck."
        )
        return [Hint(message, {"claimed": ",".join(actual)})]


class Roll(Shape):
    """0.00 to 100.00."""

    example = "28.07"

    def read(self, text: str) -> list[str]:
        return claims.precise(text)

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, 10_001)


class Times(Roll):
    """A limbo multiplier."""

    example = "2.31"

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return claims.multiplier_chance(claimed[0])


def in_order(tiles: Iterable[int]) -> list[str]:
    return [str(tile) for tile in sorted(tiles)]


def other_decimals(claimed: str, actual: str, uncut: Fraction) -> str:
    """How `claimed` is the result written to other decimals, or nothing if it is not.

    With as many decimals as the result has, only the result itself will do.

    >>> other_decimals("2.22", "2.221402", Fraction("2.2214027"))
    'The result is 2.221402. The 2.22 shown is that, cut to 2 decimals.'
    >>> other_decimals("17.42", "17.41", Fraction("17.419"))
    ''
    """
    value, places = Fraction(claimed), claims.places(claimed)
    if places == claims.places(actual):
        return ""
    start = f"The result is {actual}. The {claimed} shown is that"
    if abs(value - Fraction(actual)) <= value * FLOAT_NOISE:
        return f"{start}, written to {places} decimals."
    unit = Fraction(1, 10**places)
    is_cut, is_rounded = 0 <= uncut - value < unit, abs(uncut - value) <= unit / 2
    if not (is_cut or is_rounded or abs(uncut - value) <= value * FLOAT_NOISE):
        return ""
    if places > claims.places(actual):
        return f"{start} before it is cut to {claims.places(actual)} decimals."
    return f"{start}, {'cut' if is_cut else 'rounded'} to {places} decimals."
