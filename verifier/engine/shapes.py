"""The kinds of result that games have: how a claim of each is read, compared and lucked into."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.fair import parsing
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims, inputs
from verifier.engine.report import Hint

TIMES = "×"  # marks a claimed result that is really a multiplier
FLOAT_NOISE = Fraction(1, 10**12)  # relative; a double is good to about 10^-16


class Shape(ABC):
    example: str

    @abstractmethod
    def read(self, text: str) -> list[str]: ...

    @abstractmethod
    def chance(self, claimed: list[str], size: int) -> Fraction:
        """About how often a round of that size gives this claim."""

    @property
    def field(self) -> Field:
        return claims.field(self.read, self.example)

    def same_as(self, claimed: list[str], actual: list[str], uncut: Fraction | None) -> str:
        """How a claim that differs from the result is that result, written another way."""
        return ""

    def plain(self, claimed: list[str]) -> list[str]:
        """A claim that was given draw by draw, as the outcomes that it amounts to."""
        return claimed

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
        message = Message(
            "other_order",
            "These are the right outcomes in another order, as when a game sorts them for show. "
            "With few outcomes that can also be luck.",
        )
        return [Hint(message, {"claimed": ",".join(actual)})]


class Place(Faces):
    """A place on a board that pays by place. Players are often shown only its multiplier."""

    @property
    def field(self) -> Field:
        return claims.field(self.read, self.example, is_figure=True)

    def read(self, text: str) -> list[str]:
        if text in self.faces or not re.fullmatch(r"[xX×]?\s*[\d.,]+\s*[xX×]?", text):
            return self._read(text)
        return [TIMES + claims.as_written(text)]


class Segment(Place):
    """One of as many equal segments as the round's size."""

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, size)


class Slot(Place):
    """The count of rights in as many left-or-right bounces as the round's size, or their path."""

    def read(self, text: str) -> list[str]:
        path = list("".join(inputs.words(text)).upper())
        return path if set(path) <= {"L", "R"} else super().read(text)

    def plain(self, claimed: list[str]) -> list[str]:
        return [str(claimed.count("R"))] if claimed[0] in ("L", "R") else claimed

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(math.comb(size, int(claimed[0])) if claimed[0].isdigit() else 1, 2**size)


class Tiles(Shape):
    """Distinct places on a board, in any order."""

    def __init__(self, board: range, example: str) -> None:
        self.board, self.example = board, phrase("{example!s}, in any order", example=example)

    def read(self, text: str) -> list[str]:
        first, last = self.board[0], self.board[-1]
        found = []
        for word in inputs.words(text):
            try:
                found.append(parsing.whole_number(word, first, last))
            except Refusal:
                raise Refusal.of(
                    "off_the_board",
                    "{word} is not on the board, which counts from {first} to {last}.",
                    word=quoted(word),
                    first=first,
                    last=last,
                ) from None
        return in_order(found)

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, max(1, math.comb(len(self.board), len(claimed))))

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        if set(claimed) < set(actual) and len(set(claimed)) == len(claimed):
            return [
                Hint(
                    Message(
                        "part_given",
                        "Each one given is in the result, but a pass needs all {all}.",
                        all=len(actual),
                    )
                )
            ]
        shift = 1 if self.board[0] else -1
        if in_order(int(tile) + shift for tile in claimed) != actual:
            return []
        message = Message(
            "other_numbering",
            "These fit if they were counted from {theirs}: here the board counts from {ours}. "
            "With only one or two, that can also be luck.",
            theirs=self.board[0] - shift,
            ours=self.board[0],
        )
        return [Hint(message, {"claimed": ",".join(actual)})]


@dataclass
class Roll(Shape):
    """One of so many numbers, written with so many decimals. By default 0.00 to 100.00."""

    sides: int = 10_001
    places: int = 2
    example: str = "28.07"

    def read(self, text: str) -> list[str]:
        if not self.places:
            return [str(parsing.whole_number(text, 0, 10**12))]
        whole, _, part = claims.as_written(text).partition(".")
        return [f"{whole}.{part.ljust(self.places, '0')}"]

    def same_as(self, claimed: list[str], actual: list[str], uncut: Fraction | None) -> str:
        if not self.places:
            return ""
        return other_decimals(
            claimed[0], actual[0], uncut or Fraction(actual[0])
        ) or in_whole_units(claimed[0], actual[0])

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, self.sides)


class Rows(Shape):
    """An outcome a row, with commas between rows and spaces within one, in any order there."""

    example = "0 1 2,0 2 3"

    def read(self, text: str) -> list[str]:
        inputs.words(text)  # for its limit
        rows = (row.split() for row in re.split(r"[,;|]", re.sub(r"[\[\]\"']", "", text)))
        return [
            " ".join(in_order(parsing.whole_number(n, 0, 99) for n in row)) for row in rows if row
        ]

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return Fraction(1, 2) ** len(claimed)


@dataclass
class Times(Roll):
    """A limbo multiplier."""

    example: str = "2.31"

    def chance(self, claimed: list[str], size: int) -> Fraction:
        return claims.multiplier_chance(claimed[0])


def in_order(tiles: Iterable[int]) -> list[str]:
    return [str(tile) for tile in sorted(tiles)]


def in_whole_units(claimed: str, actual: str) -> str:
    """How `claimed` is the result without its decimal point, as some operators record it.

    >>> in_whole_units("7558.00", "75.58")
    'The result is 75.58. The 7558 shown is that, without its decimal point.'
    """
    wholes = {int(Fraction(actual) * 10**places) for places in (2, claims.places(actual))}
    if Fraction(claimed) not in wholes:
        return ""
    return Message(
        "whole_units",
        "The result is {true}. The {shown} shown is that, without its decimal point.",
        true=actual,
        shown=int(Fraction(claimed)),
    )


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
    unit = Fraction(1, 10**places)
    is_cut, is_rounded = 0 <= uncut - value < unit, abs(uncut - value) <= unit / 2
    both = {"true": actual, "shown": claimed}
    if abs(value - Fraction(actual)) <= value * FLOAT_NOISE:
        return Message(
            "other_decimals",
            "The result is {true}. The {shown} shown is that, written to {places} decimals.",
            places=places,
            **both,
        )
    if not (is_cut or is_rounded or abs(uncut - value) <= value * FLOAT_NOISE):
        return ""
    if places > claims.places(actual):
        return Message(
            "other_decimals",
            "The result is {true}. The {shown} shown is that before it is cut to {places} decimals.",
            places=claims.places(actual),
            **both,
        )
    if is_cut:
        return Message(
            "other_decimals",
            "The result is {true}. The {shown} shown is that, cut to {places} decimals.",
            places=places,
            **both,
        )
    return Message(
        "other_decimals",
        "The result is {true}. The {shown} shown is that, rounded to {places} decimals.",
        places=places,
        **both,
    )
