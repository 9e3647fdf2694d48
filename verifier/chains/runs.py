"""Many rounds of a known chain at once: their hashes by number, and a run found by its results."""

from binascii import hexlify
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from hashlib import sha256
from itertools import product
from multiprocessing import get_context
from typing import NamedTuple

from games.fair import budget
from verifier.chains.checkpoints import SPACING, Chain
from verifier.chains.formulas import Formula

RUN = 8  # results in a row: a foreign list has them nowhere by chance
_REJOIN = 4  # enough, so near to where the run broke off
_LONGEST_GAP = 2_000
_WINDOWS = 200
_PIECE = 10 * SPACING


@dataclass(frozen=True)
class Track:
    """The known rounds of one chain under one recipe."""

    operator: str
    era: str
    chain: Chain
    formula: Formula
    salt: str
    rounds: range

    def hashes(self, descending: Iterable[int]) -> Iterator[str]:
        """Each stretch between checkpoints is walked once, and only as far as it is needed."""
        chain, at, raw = self.chain, 0, b""
        as_bytes = chain.as_bytes
        for number in descending:
            if at != number + 1 or not number % SPACING:
                budget.draw()
                top, link = chain.checkpoint_above(number)
                if not number <= at <= top:
                    at, raw = top, bytes.fromhex(link)
            while at > number:
                at, raw = at - 1, sha256(raw if as_bytes else hexlify(raw)).digest()
            yield raw.hex()

    def points(self, descending: Iterable[int]) -> Iterator[int]:
        digests = self.formula.digests(self.hashes(descending), self.salt)
        return map(self.formula.point, digests)


class Hit(NamedTuple):
    track: Track
    start: int  # in the list
    round: int
    step: int  # 1 for a list with the oldest first, and -1 for the newest


def _is_near(shown: int, true: int | None) -> bool:
    """A float that was cut twice shows 0.01 low."""
    return true is not None and 0 <= true - shown <= 1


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
        (track, track.rounds[at : at + _PIECE + RUN])
        for track in sorted(tracks, key=lambda track: len(track.rounds))
        for at in range(0, len(track.rounds), _PIECE)
    ]
    if windows and pieces:
        with get_context("fork").Pool() as pool:
            for done, hit in enumerate(pool.imap(partial(_search, windows), pieces), 1):
                if hit:
                    return hit
                yield Fraction(done, len(pieces))
    return None


def follow(shown: Sequence[int], hit: Hit) -> dict[int, int]:
    """The round of each index that has one. Real lists skip rounds and repeat them."""
    track, known = hit.track, dict[int, int]()

    def true(number: int) -> int | None:
        if number not in known and number in track.rounds:
            top = track.chain.checkpoint_above(number)[0]
            stretch = [n for n in range(top, top - SPACING, -1) if n in track.rounds]
            known.update(zip(stretch, track.points(stretch), strict=True))
        return known.get(number)

    def fits(index: int, way: int, number: int) -> bool:
        ahead = range(index, index + way * _REJOIN, way)
        return 0 <= ahead[-1] < len(shown) and all(
            _is_near(shown[at], true(number + (at - index) * hit.step)) for at in ahead
        )

    placed = {hit.start: hit.round}
    for way, end in ((1, len(shown)), (-1, -1)):
        last, step = hit.round, way * hit.step
        for index in range(hit.start + way, end, way):
            budget.draw()
            if index - way in placed and _is_near(shown[index], true(last + step)):
                last += step
            elif not (index - way in placed and _is_near(shown[index], true(last))):
                later = range(last + step, last + step * _LONGEST_GAP, step)
                if (found := next((n for n in later if fits(index, way, n)), None)) is None:
                    continue
                last = found
            placed[index] = last
    return placed
