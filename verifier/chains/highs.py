"""The shipped index of each known chain's rare high results, which says where a list may lie.

A file holds the first round of its track in four bytes, and then four bytes for each high result:
the rounds since the one before, and the low 16 bits of its point. All are little-endian. The index
only points: a place counts once the chain itself has been computed there.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from verifier.chains import checkpoints
from verifier.chains.formulas import HIGH
from verifier.chains.tracks import Track

_KEYS = 2**16
_Highs = list[tuple[int, int]]  # round and point


class IndexEntry(NamedTuple):
    serial: int  # high results that follow one another have numbers that do
    track: Track
    round: int


def path_of(track: Track) -> Path:
    return checkpoints.FOLDER / f"{track.operator}-{track.era}.highs"


def covers(track: Track) -> bool:
    return track.formula.is_quick and path_of(track).exists()


def among(track: Track, rounds: range) -> _Highs:
    formula, descending = track.formula, rounds[::-1]
    digests = map(formula.under(track.salt), track.hashes(descending))
    openings = frozenset(formula.high_openings)
    return [
        (number, point)
        for number, digest in zip(descending, digests, strict=True)
        if digest[0] in openings and (point := formula.point(digest)) >= HIGH
    ][::-1]


def compute(
    track: Track,
    each: Callable[[Callable[[range], _Highs], list[range]], Iterable[_Highs]] = map,
    progress: Callable[[int], object] = int,
) -> bytes:
    """Its file. `each` may be a pool's ordered map."""
    pieces, last = track.pieces(), track.rounds.start
    packed = [struct.pack("<I", last)]
    for piece, found in zip(pieces, each(partial(among, track), pieces), strict=True):
        for number, point in found:
            packed.append(struct.pack("<HH", number - last, point % _KEYS))
            last = number
        progress(len(piece))
    return b"".join(packed)


def look_up(points: Iterable[int], tracks: Sequence[Track]) -> dict[int, list[IndexEntry]]:
    """Where each of those results may be, allowing that it is shown 0.01 low."""
    keys = {point: (point % _KEYS, (point + 1) % _KEYS) for point in points}
    found: dict[int, list[IndexEntry]] = {key: [] for both in keys.values() for key in both}
    serial = 0
    for track in tracks if keys else ():
        packed = path_of(track).read_bytes()
        number = int.from_bytes(packed[:4], "little")
        for gap, key in struct.iter_unpack("<HH", packed[4:]):
            serial, number = serial + 1, number + gap
            if key in found and number in track.rounds:
                found[key].append(IndexEntry(serial, track, number))
    return {point: found[exact] + found[above] for point, (exact, above) in keys.items()}
