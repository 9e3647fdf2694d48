"""Bets in order of time, whatever order they come in, without keeping each one.

They are added up in slices of time, which widen as the history grows.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from verifier.audit.statement.luck import Chances
from verifier.engine import dates
from verifier.engine.risks import RiskTaken

PAUSE = 30 * 60_000  # a longer one ends a session
DAY = 86_400_000
MOST_SLICES, MOST_PERIODS = 5_000, 48
# Each divides the next. The last divides a day, and cannot hide a pause.
_WIDTHS = (1, 10, 100, 1_000, 60_000, 900_000)


@dataclass(slots=True)
class Stretch:
    """Bets that follow one another. `high` and `low` are of the running result within it."""

    first: int
    last: int
    rounds: int = 0
    staked: int = 0
    result: int = 0
    luck: int = 0
    high: int = 0
    low: int = 0
    fall: int = 0

    def add(self, at: int, stake: int, result: int, luck: int) -> None:
        self.rounds += 1
        self.staked += stake
        self.luck += luck
        self.result = now = self.result + result
        if at < self.first:  # the file has its newest bet on top
            self.first = at
            self.high, self.low = max(0, result + self.high), min(0, result + self.low)
            self.fall = max(self.fall, -self.low)
            return
        if at > self.last:
            self.last = at
        if now > self.high:
            self.high = now
        if now < self.low:
            self.low = now
        if self.high - now > self.fall:
            self.fall = self.high - now

    def extend(self, later: "Stretch") -> None:
        self.fall = max(self.fall, later.fall, self.high - self.result - later.low)
        self.high = max(self.high, self.result + later.high)
        self.low = min(self.low, self.result + later.low)
        self.last = later.last
        self.rounds += later.rounds
        self.staked += later.staked
        self.result += later.result
        self.luck += later.luck


class Fall(NamedTuple):
    depth: int
    start: int
    end: int


def _joined(parts: Iterable[Stretch], belongs: Callable[[Stretch, Stretch], bool]) -> list[Stretch]:
    wholes: list[Stretch] = []
    for part in parts:
        if not (wholes and belongs(wholes[-1], part)):
            wholes.append(Stretch(part.first, part.first))
        wholes[-1].extend(part)
    return wholes


def month_of(at: int) -> str:
    return f"{dates.moment(at):%Y-%m}"


class Timeline:
    """Time is in milliseconds, or for bets without a date their count."""

    def __init__(self) -> None:
        self.rounds, self.has_clock, self.has_length = 0, False, False
        self._slices: dict[int, Stretch] = {}
        self._width = _WIDTHS[0]
        self._periods: dict[int, Chances] = {}  # far fewer, since each is played again
        self._shift = 0

    def add(self, at: int, stake: int, result: int, luck: int, risks: Sequence[RiskTaken]) -> None:
        self.rounds += 1
        self.has_clock = self.has_clock or at % DAY != 0
        if (part := self._slices.get(at // self._width)) is None:
            part = self._new_slice(at)
        part.add(at, stake, result, luck)
        if (period := self._periods.get(at >> self._shift)) is None:
            period = self._new_period(at)
        if risks:
            period.add(stake, risks)

    def _new_slice(self, at: int) -> Stretch:
        self.has_length = bool(self._slices)
        while len(self._slices) >= MOST_SLICES and self._width < _WIDTHS[-1]:
            self._width = _WIDTHS[_WIDTHS.index(self._width) + 1]
            self._slices = {each.first // self._width: each for each in self._by(self._width)}
        return self._slices.setdefault(at // self._width, Stretch(at, at))

    def _by(self, width: int) -> list[Stretch]:
        return _joined(self.slices, lambda a, b: a.first // width == b.first // width)

    def _new_period(self, at: int) -> Chances:
        while len(self._periods) >= MOST_PERIODS:
            halves, self._periods, self._shift = self._periods, {}, self._shift + 1
            for key, half in halves.items():
                self._periods.setdefault(key >> 1, Chances()).include(half)
        return self._periods.setdefault(at >> self._shift, Chances())

    @property
    def slices(self) -> list[Stretch]:
        return [self._slices[key] for key in sorted(self._slices)]

    @property
    def periods(self) -> list[tuple[int, Chances]]:
        """Each with the last moment that belongs to it."""
        return [(((n + 1) << self._shift) - 1, self._periods[n]) for n in sorted(self._periods)]

    def months(self) -> list[Stretch]:
        return _joined(self._by(DAY), lambda a, b: month_of(a.first) == month_of(b.first))

    def sessions(self) -> list[Stretch]:
        """There are none where the bets have a day and no time."""
        if not self.has_clock:
            return []
        return _joined(self.slices, lambda a, b: b.first - a.last <= PAUSE)

    def deepest_fall(self) -> Fall:
        """From a high point of the running result to the lowest after it."""
        slices = self.slices
        deepest, now, peak, peak_at = Fall(0, 0, 0), 0, 0, slices[0].first if slices else 0
        for part in slices:
            across = Fall(peak - now - part.low, peak_at, part.last)
            for fall in (across, Fall(part.fall, part.first, part.last)):
                deepest = fall if fall.depth > deepest.depth else deepest
            if now + part.high > peak:
                peak, peak_at = now + part.high, part.first
            now += part.result
        return deepest
