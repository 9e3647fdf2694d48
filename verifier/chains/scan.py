"""The slow search, for a list with too few high results: every round of every chain is computed."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from multiprocessing import get_context

from verifier.chains.runs import Hit
from verifier.chains.tracks import Track

RUN = 8  # results in a row: a foreign list has them nowhere by chance
_WINDOWS = 200


def _is_near(shown: int, true: int) -> bool:
    """A float that was cut twice shows 0.01 low."""
    return 0 <= true - shown <= 1


def _search(windows: dict[int, Sequence[int]], piece: tuple[Track, range]) -> Hit | None:
    track, rounds = piece
    openings: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for (index, window), step in product(windows.items(), (1, -1)):
        for opening in product(*((p, p + 1) for p in window[::-step][:3])):
            openings.setdefault(opening, []).append((index, step))
    points = list(track.points(rounds[::-1]))
    for at, opening in enumerate(zip(points, points[1:], points[2 : 3 - RUN], strict=False)):
        for index, step in openings.get(opening, ()):
            if all(map(_is_near, windows[index][::-step], points[at : at + RUN])):
                return Hit(track, index, rounds[-1] - at - (RUN - 1) * (step == 1), step)
    return None


def scan(shown: Sequence[int], tracks: Sequence[Track]) -> Generator[Fraction, None, Hit | None]:
    """Looks on all cores for a run of the list. Yields the share searched."""
    starts = range(0, len(shown) - RUN + 1, len(shown) // _WINDOWS + 1)
    windows = {at: shown[at : at + RUN] for at in starts if len(set(shown[at : at + RUN])) > 5}
    pieces = [
        (track, piece)
        for track in sorted(tracks, key=lambda track: len(track.rounds))
        for piece in track.pieces(overlap=RUN)
    ]
    if windows and pieces:
        with get_context("fork").Pool() as pool:
            for done, hit in enumerate(pool.imap(partial(_search, windows), pieces), 1):
                if hit:
                    return hit
                yield Fraction(done, len(pieces))
    return None
