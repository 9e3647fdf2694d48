"""The running result against its expectation, as points for a chart."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from verifier.audit.statement import luck
from verifier.audit.statement.timeline import Timeline

MOST_POINTS = 240

Line = list[tuple[int, float]]


class RunningResult(NamedTuple):
    actual: Line
    expected: Line  # a bet with no known edge counts as it fell, so the gap is luck alone
    known: Line  # with the luck of only those bets whose odds are known
    band: list[tuple[int, float, float]]  # in which 9 players in 10 keep that line


def of(timeline: Timeline, places: int) -> RunningResult:
    slices, periods, unit = timeline.slices, timeline.periods, 10**places
    start, times = slices[0].first, [each.last for each in slices]
    actual = list(accumulate(each.result / unit for each in slices))
    expected = list(accumulate((each.result - each.luck) / unit for each in slices))
    shown = _telling(actual)
    known, band = [(start, 0.0)], [(start, 0.0, 0.0)]
    lucks = accumulate(chances.luck for _, chances in periods)
    edges = luck.band([chances for _, chances in periods])
    for (end, _), so_far, (low, high) in zip(periods, lucks, edges, strict=False):
        index = max(0, bisect_right(times, end) - 1)
        at, middle = times[index], expected[index]
        known.append((at, middle + so_far / unit))
        band.append((at, middle + low / unit, middle + high / unit))
    has_band = any(low < high for _, low, high in band)
    return RunningResult(
        [(start, 0), *((times[index], actual[index]) for index in shown)],
        [(start, 0), *((times[index], expected[index]) for index in shown)],
        known if has_band else [],
        band if has_band else [],
    )


def _telling(values: list[float]) -> list[int]:
    """The highest and the lowest of each run of them, so that no peak is smoothed away."""
    size, kept = 2 * len(values) // MOST_POINTS + 1, {len(values) - 1}
    for start in range(0, len(values), size):
        run = range(start, min(start + size, len(values)))
        kept |= {min(run, key=values.__getitem__), max(run, key=values.__getitem__)}
    return sorted(kept)
