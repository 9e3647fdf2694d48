"""Places a bare list of results on the known chains, by its high results and the rounds around them.

Real lists skip rounds, repeat some, show results 0.01 low, and join sittings that lie far apart.
So a place is weighed by its odds: how rarely a chain that has nothing to do with the list would fit
it so well.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.fair import budget
from verifier.chains import highs
from verifier.chains.checkpoints import Chain
from verifier.chains.formulas import HIGH
from verifier.chains.highs import IndexEntry
from verifier.chains.tracks import Track

SEVERAL = 3  # high results that fit nowhere, to give a list up
_SURE = 10**6  # the odds asked for, times the number of places that were open
_PLACES = 10**8  # for one row: more than all known rounds, in both orders of time
_WEIGHED = 16  # rows to one side of a place
_SKIP = 4  # the longest step within a run
_LONGEST_GAP = 2_000  # beyond which a sitting needs a high result of its own
_MOST_LOST = 20  # rows on end with no place, after which a run is over
_MOST_MISSES = 80  # places computed in vain, at a few milliseconds each
_MOST_LOOKED_UP = 300  # high results at a time, from all over a long list
_BLOCK = 1_000


class Hit(NamedTuple):
    track: Track
    start: int  # in the list
    round: int
    step: int  # 1 for a list with the oldest first, and -1 for the newest


class FoundRun(NamedTuple):
    track: Track
    rounds: dict[int, int]  # by index in the list


def _odds(shown: int) -> int:
    """Against a round showing this, or 0.01 more. No known chain busts one round in ten."""
    return 10 if shown <= 100 else min(shown * shown // 200, 10**9)


class _ChainResults(dict[int, tuple[int, ...]]):
    """What a list may show for each round of a chain, in any era that the round may be of."""

    def __init__(self, tracks: Sequence[Track]) -> None:
        self.tracks = tracks

    def load(self, low: int, high: int) -> None:
        budget.check()
        self.update(dict.fromkeys(range(low, high), ()))
        for track in self.tracks:
            numbers = range(max(low, track.rounds.start), min(high, track.rounds.stop))[::-1]
            for number, point in zip(numbers, track.points(numbers), strict=True):
                self[number] += (point, point - 1)

    def __missing__(self, number: int) -> tuple[int, ...]:
        low = number - number % _BLOCK
        self.load(low, low + _BLOCK)
        return self[number]


class RunFinder:
    def __init__(self, shown: Sequence[int], tracks: Sequence[Track]) -> None:
        self.shown, self.tracks = shown, tracks
        self.high_rows = [index for index, point in enumerate(shown) if point >= HIGH]
        self.is_placed = bytearray(len(shown))

    @property
    def can_rule_out(self) -> bool:
        return len({self.shown[index] for index in self.high_rows}) >= SEVERAL

    def sittings(self) -> list[FoundRun]:
        """All that the index leads to. The first fixes the operator."""
        found: list[FoundRun] = []
        while rows := [index for index in self.high_rows if not self.is_placed[index]]:
            pairs = list(pairwise([*rows, rows[-1]]))[:: len(rows) // _MOST_LOOKED_UP + 1]
            more = list(self._search(pairs))
            found += more
            if not more or len(pairs) == len(rows):
                break
        return found

    def _search(self, pairs: list[tuple[int, int]]) -> Iterator[FoundRun]:
        tried_alone, misses = 0, 0
        for index, entries, is_alone in self._leads(pairs):
            if misses > _MOST_MISSES and tried_alone >= SEVERAL:
                return
            tried_alone += is_alone
            for entry in entries:
                if not self.is_placed[index] and entry.track in self.tracks:
                    misses += 1
                    if hit := self._confirm(index, entry):
                        self.tracks = [t for t in self.tracks if t.operator == hit.track.operator]
                        misses = 0
                        yield self.follow(hit)

    def _leads(self, pairs: list[tuple[int, int]]) -> Iterator[tuple[int, list[IndexEntry], bool]]:
        """First where two high results lie together as in the list. Then each alone, rarest first."""
        shown = self.shown
        entries = highs.look_up({shown[index] for pair in pairs for index in pair}, self.tracks)
        for index, after in pairs:
            if shown[index] != shown[after]:
                near = {e.serial + by for e in entries[shown[after]] for by in (-2, -1, 1, 2)}
                yield index, [e for e in entries[shown[index]] if e.serial in near], False
        # A result that several rows share is tried in one, since the rest are likely to be repeats.
        alone = {shown[index]: index for index, _ in pairs if not self.is_placed[index]}
        for point in sorted(alone, key=lambda point: len(entries[point])):
            yield alone[point], entries[point], True

    def _results(self, chain: Chain) -> _ChainResults:
        return _ChainResults([track for track in self.tracks if track.chain == chain])

    def _confirm(self, index: int, entry: IndexEntry) -> Hit | None:
        true, number = self._results(entry.track.chain), entry.round
        true.load(number - _WEIGHED, number + _WEIGHED + 1)
        if self.shown[index] in true[number]:
            for step in (1, -1):
                odds = _odds(self.shown[index])
                for way in (1, -1):
                    odds *= max(self._trail(true, index, number, way, way * step), default=1)
                if odds >= _SURE * _PLACES * len(self.shown):
                    return Hit(entry.track, index, number, step)
        return None

    def _trail(
        self, true: _ChainResults, index: int, number: int, way: int, step: int, skip: int = _SKIP
    ) -> Iterator[int]:
        """The odds so far, for each further row that fits on from that place.

        Half of luck's chances go to the next round and half to those skipped to, so that by luck
        the odds ever reach N only once in N.
        """
        shown, odds = self.shown, 1
        for at in range(index + way, index + way * (_WEIGHED + 1), way):
            if not 0 <= at < len(shown):
                return
            steps = (by for by in range(1, skip + 1) if shown[at] in true[number + by * step])
            if abs(shown[at] - shown[at - way]) <= 1:  # may be one round read twice: no evidence
                number += step * (shown[at] in true[number + step])
            elif by := next(steps, 0):
                number += by * step
                yield (odds := odds * _odds(shown[at]) // (2 if by == 1 else 2 * (skip - 1)))
            else:
                return

    def follow(self, hit: Hit) -> FoundRun:
        """The rows on either side of a hit, for as long as they keep finding a place."""
        shown, true = self.shown, self._results(hit.track.chain)
        rounds = {hit.start: hit.round}
        for way, end in ((1, len(shown)), (-1, -1)):
            last, step, lost = hit.round, way * hit.step, 0
            for index in range(hit.start + way, end, way):
                budget.check()
                if self.is_placed[index] or lost == _MOST_LOST:
                    break
                if len(true) > 100 * _BLOCK:
                    true.clear()
                if not lost and shown[index] in true[last + step]:
                    last += step
                elif (found := self._rejoin(true, index, last, way, step, lost)) is not None:
                    last = found
                else:
                    lost += 1
                    continue
                rounds[index], lost = last, 0
        for index in rounds:
            self.is_placed[index] = True
        return FoundRun(hit.track, rounds)

    def _rejoin(
        self, true: _ChainResults, index: int, last: int, way: int, step: int, lost: int
    ) -> int | None:
        """The nearest round, on or back, from which the list surely fits again."""
        shown, after = self.shown[index], index + way
        is_doubled = 0 <= after < len(self.shown) and 0 <= self.shown[after] - shown <= 1
        for gap in range(_LONGEST_GAP):
            for ahead in (gap + 1, -gap):
                if shown in true[number := last + ahead * step]:
                    if ahead and is_doubled and self.shown[after] not in true[number + step]:
                        continue  # the next row is that round, and this may stand for another
                    # After a jump nothing is skipped, or a changed row could pass for a nearby round.
                    skip = _SKIP if 0 < ahead <= _SKIP * (lost + 1) else 1
                    trail = self._trail(true, index, number, way, step, skip)
                    if any(_odds(shown) * odds >= _SURE * (gap + 1) for odds in trail):
                        return number
        return None
