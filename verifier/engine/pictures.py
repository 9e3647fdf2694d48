"""Where things go in the pictures of results. The templates of the same names draw them."""

import math
from collections.abc import Collection, Sequence

from games.fair.amounts import hundredths_text
from games.fair.messages import joined, phrase
from verifier.engine.report import Picture

_GEMS = {
    "green": (phrase("A green gem"), "#4ade80"),
    "purple": (phrase("A purple gem"), "#a78bfa"),
    "yellow": (phrase("A yellow gem"), "#fde047"),
    "red": (phrase("A red gem"), "#f05252"),
    "cyan": (phrase("A cyan gem"), "#67e8f9"),
    "pink": (phrase("A pink gem"), "#f9a8d4"),
    "blue": (phrase("A blue gem"), "#4f8ff7"),
}
_BOUNCES = (phrase("left"), phrase("right"))
_CORNERS = ((16, 16), (44, 44), (44, 16), (16, 44))
_PIPS = (*_CORNERS, (16, 30), (44, 30))
# Clockwise on a single-zero wheel, where red and black alternate after the zero.
_POCKETS = (
    *(0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10),
    *(5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26),
)


def _cells(board: range, columns: int, side: int, marked: Collection[int]) -> dict[str, object]:
    cells = [
        {"number": n, "x": i % columns * side, "y": i // columns * side, "marked": n in marked}
        for i, n in enumerate(board)
    ]
    size = {"width": columns * side, "height": math.ceil(len(board) / columns) * side}
    return {"cells": cells, "marked": sorted(marked), **size}


def board(places: range, marked: Collection[int]) -> Picture:
    """Keno's forty numbers, or any other board, on which the marked places are fatal."""
    if len(places) == 40:
        return Picture("keno", _cells(places, 8, 35, marked))
    return Picture("mines", _cells(places, max(5, math.isqrt(len(places))), 56, marked))


def tower(columns: range, rows: Sequence[Collection[int]]) -> Picture:
    """The first row is at the bottom."""
    cells = [
        {"x": 60 * at, "y": 26 * level, "marked": column in row}
        for level, row in enumerate(reversed(rows))
        for at, column in enumerate(columns)
    ]
    return Picture("tower", {"cells": cells, "width": 60 * len(columns), "height": 26 * len(rows)})


def plinko(path: Sequence[int]) -> Picture:
    """`path` holds 1 for each bounce to the right."""
    rows = len(path)

    def place(row: int, rights: int) -> tuple[int, int]:
        return 10 * (rows + 1 - row + 2 * rights), 20 + 18 * row

    track = [place(row, sum(path[:row])) for row in range(rows + 1)]
    return Picture(
        "plinko",
        {
            "width": 20 * (rows + 1),
            "height": 18 * rows + 42,
            "pegs": [place(row, peg) for row in range(rows) for peg in range(row + 1)],
            "slots": [(slot, *place(rows, slot)) for slot in range(rows + 1)],
            "track": [(track[0][0], 4), *track],
            "landed": sum(path),
            "bounces": joined(*(_BOUNCES[bounce] for bounce in path), by=", "),
        },
    )


def roll(hundredths: int) -> Picture:
    return Picture("roll", {"x": 15 + hundredths // 40, "roll": hundredths_text(hundredths)})


def dice(faces: Sequence[int]) -> Picture:
    pips = [(*_PIPS[: face // 2 * 2], *[(30, 30)] * (face % 2)) for face in faces]
    return Picture("dice", {"dice": list(zip(faces, pips, strict=True))})


def gems(colours: Sequence[str]) -> Picture:
    return Picture("gems", {"gems": [_GEMS[colour] for colour in colours]})


def _wheel(labels: Sequence[int], colours: Sequence[str], landed: int) -> Picture:
    """Turned so that the segment landed on is under the pointer."""
    count, top = len(labels), labels.index(landed)
    segments = [
        {"label": label, "colour": colour, "turn": f"{(i - top) * 360 / count:.2f}"}
        for i, (label, colour) in enumerate(zip(labels, colours, strict=True))
    ]
    return Picture("wheel", {"segments": segments, "count": count, "landed": landed})


def wheel(segments: int, landed: int) -> Picture:
    colours = [("#1d2b36", "#3d566b")[segment % 2] for segment in range(segments)]
    colours[landed] = "#8a6410"
    return _wheel(range(segments), colours, landed)


def roulette(pocket: int) -> Picture:
    return _wheel(_POCKETS, ["#15803d", *["#b3261e", "#16181c"] * 18], pocket)
