"""Amounts staked and returned in one currency, against what was expected."""

from dataclasses import dataclass, field

from games.fair.amounts import fixed

MOST_POINTS = 128


@dataclass(slots=True)
class Money:
    places: int  # amounts are whole units of 10**-places
    rounds: int = 0
    staked: int = 0
    returned: int = 0
    priced: int = 0  # rounds whose expected result is known
    expected: int = 0
    stride: int = 1
    points: list[tuple[int, int, int]] = field(default_factory=list)

    def add(self, stake: int, payout: int, expected: int | None) -> None:
        """`expected` is the round's expected result, which is negative, where it is known."""
        self.rounds += 1
        self.staked += stake
        self.returned += payout
        if expected is not None:
            self.priced += 1
            self.expected += expected
        if self.rounds % self.stride == 0:
            self.points.append(self._now())
            if len(self.points) == MOST_POINTS:
                self.points, self.stride = self.points[1::2], self.stride * 2

    def _now(self) -> tuple[int, int, int]:
        return self.rounds, self.returned - self.staked, self.expected

    def curve(self) -> list[tuple[int, int, int]]:
        """(rounds, actual result, expected result), from the start to the end."""
        return [(0, 0, 0), *self.points, self._now()]

    def as_json(self) -> dict[str, str | int]:
        amounts = {
            "staked": self.staked,
            "returned": self.returned,
            "result": self.returned - self.staked,
            "expected_result": self.expected,
        }
        counts = {"rounds": self.rounds, "rounds_priced": self.priced}
        return {**counts, **{name: fixed(units, self.places) for name, units in amounts.items()}}
