"""The kinds of result that games have: how a claim of each is read, compared and lucked into."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.fair import parsing
from games.fair.amounts import Figure
from games.fair.fields import Field
from games.fair.messages import Message, phrase
from games.fair.refusal import Refusal, quoted
from verifier.engine import claims, inputs
from verifier.engine.report import Hint

TIMES = "×"  # marks a claimed result that is really a multiplier
FLOAT_NOISE = Fraction(1, 10**12)  # relative; a double is good to about 10^-16


class Shape(ABC):
    example: str
    is_paid_by_place = False

    @abstractmethod
    def read(self, text: str) -> list[str]: ...

    @abstractmethod
    def chance(self, claimed: list[str]) -> Fraction:
        """About how often a round gives this claim."""

    @property
    def field(self) -> Field:
        return claims.field(self.read, self.example)

    def same_as(self, claimed: list[str], actual: list[str], uncut: Fraction | None) -> str:
        """How a claim that differs from the result is that result, written another way."""
        return ""

    def why_unclear(self, claimed: list[str], actual: list[str]) -> str:
        """Why a claim that differs can be neither passed nor failed."""
        return ""

    def plain(self, claimed: list[str]) -> list[str]:
        """A claim that was given draw by draw, as the outcomes that it amounts to."""
        return claimed

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        return []


class FaceList(Shape):
    """Equally likely faces, in the order drawn."""

    def __init__(
        self, faces: Iterable[object], example: str, aliases: Mapping[str, str] | None = None
    ) -> None:
        self.faces, self.example = [str(face) for face in faces], example
        self._read = claims.faces(self.faces, aliases)

    def read(self, text: str) -> list[str]:
        return self._read(text)

    def chance(self, claimed: list[str]) -> Fraction:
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


class PayingPlace(FaceList):
    """A place on a board that pays by place. Players are often shown only its multiplier."""

    is_paid_by_place = True

    @property
    def field(self) -> Field:
        return claims.field(self.read, self.example, is_figure=True)

    def read(self, text: str) -> list[str]:
        if text in self.faces or not re.fullmatch(r"[xX×]?\s*[\d.,]+\s*[xX×]?", text):
            return self._read(text)
        return [TIMES + claims.as_written(text)]


class PlinkoPlace(PayingPlace):
    """The count of rights in a ball's left-or-right bounces, or their path."""

    def read(self, text: str) -> list[str]:
        path = list("".join(inputs.words(text)).upper())
        return path if set(path) <= {"L", "R"} else super().read(text)

    def plain(self, claimed: list[str]) -> list[str]:
        return [str(claimed.count("R"))] if claimed[0] in ("L", "R") else claimed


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

    def chance(self, claimed: list[str]) -> Fraction:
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
class Number(Shape):
    """One of so many numbers, written with so many decimals. By default 0.00 to 100.00."""

    sides: int = 10_001
    places: int = 2
    example: str = "28.07"
    first: int = 0  # in units of the last decimal

    def read(self, text: str) -> list[str]:
        if not self.places:
            return [str(parsing.whole_number(text, 0, 10**12))]
        whole, _, part = claims.as_written(text).partition(".")
        return [f"{whole}.{part.ljust(self.places, '0')}"]

    def same_as(self, claimed: list[str], actual: list[str], uncut: Fraction | None) -> str:
        shown, true = claimed[0], actual[0]
        beyond = Fraction(self.first + self.sides, 10**self.places)  # below it, a result itself
        if not claims.lacks_its_point(shown, true) or Fraction(shown) < beyond:
            return other_decimals(shown, true, uncut or Fraction(true))
        return Message(
            "whole_units",
            "The result is {true}. The {shown} shown is that, without its decimal point.",
            true=Figure(true),
            shown=int(Fraction(shown)),
        )

    def why_unclear(self, claimed: list[str], actual: list[str]) -> str:
        """A sheet in hundredths has such low rolls among its others, and accuses no one."""
        return claims.maybe_hundredths(claimed[0], actual[0])

    def chance(self, claimed: list[str]) -> Fraction:
        return Fraction(1, self.sides)


class RowList(Shape):
    """An outcome a row, with commas between rows and spaces within one, in any order there."""

    example = "0 1 2,0 2 3"

    def read(self, text: str) -> list[str]:
        inputs.words(text)  # for its limit
        rows = (row.split() for row in re.split(r"[,;|]", re.sub(r"[\[\]\"']", "", text)))
        return [
            " ".join(in_order(parsing.whole_number(n, 0, 99) for n in row)) for row in rows if row
        ]

    def chance(self, claimed: list[str]) -> Fraction:
        return Fraction(1, 2) ** len(claimed)


class Multiple(Shape):
    """A limbo multiplier."""

    example = "2.31"

    def read(self, text: str) -> list[str]:
        return [claims.as_written(text)]

    def same_as(self, claimed: list[str], actual: list[str], uncut: Fraction | None) -> str:
        return other_decimals(claimed[0], actual[0], uncut or Fraction(actual[0]))

    def near_misses(self, claimed: list[str], actual: list[str]) -> list[Hint]:
        why = claims.maybe_hundredths(claimed[0], actual[0])
        return [Hint(why, {"claimed": actual[0]})] if why else []

    def chance(self, claimed: list[str]) -> Fraction:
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
    places = claims.places(claimed)
    if places == claims.places(actual):
        return ""
    # In whole numbers, of a part so small that each of them is a multiple of it.
    finest = max(places, claims.places(actual))
    value, true = (
        int(each.replace(".", "")) * 10 ** (finest - claims.places(each)) * uncut.denominator
        for each in (claimed, actual)
    )
    unit, lost = 10 ** (finest - places) * uncut.denominator, uncut.numerator * 10**finest - value
    noise = value * FLOAT_NOISE.numerator // FLOAT_NOISE.denominator
    is_cut, is_rounded = 0 <= lost < unit, 2 * abs(lost) <= unit
    both = {"true": Figure(actual), "shown": Figure(claimed)}
    if abs(value - true) <= noise:
        return Message(
            "other_decimals",
            "The result is {true}. The {shown} shown is that, written to {places} decimals.",
            places=places,
            **both,
        )
    if not (is_cut or is_rounded or abs(lost) <= noise):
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
