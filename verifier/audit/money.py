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
    priced_result: int = 0  # of those same rounds, so that luck compares like with like
    priced_stake: int = 0
    first_priced: int = 0
    stride: int = 1
    points: list[tuple[int, int, int]] = field(default_factory=list)

    def add(self, stake: int, payout: int, expected: int | None) -> None:
        """`expected` is the round's expected result, which is negative, where it is known."""
        self.rounds += 1
        self.staked += stake
        self.returned += payout
        if expected is not None:
            self.first_priced = self.first_priced or self.rounds
            self.priced += 1
            self.priced_stake += stake
            self.expected += expected
            self.priced_result += payout - stake
        if self.rounds % self.stride == 0:
            self.points.append(self._now())
            if len(self.points) == MOST_POINTS:
                self.points, self.stride = self.points[1::2], self.stride * 2

    def _now(self) -> tuple[int, int, int]:
        actual = self.priced_result if self.priced else self.returned - self.staked
        return self.rounds, actual, self.expected

    def curve(self) -> list[tuple[int, int, int]]:
        """(rounds, actual result, expected result), of the priced rounds if there are any."""
        points = [each for each in self.points if each[0] >= self.first_priced]
        return [(0, 0, 0), *points, self._now()]

    def as_json(self) -> dict[str, str | int]:
        amounts = {
            "staked": self.staked,
            "returned": self.returned,
            "result": self.returned - self.staked,
            "expected_result": self.expected,
        }
        counts = {"rounds": self.rounds, "rounds_priced": self.priced}
        return {**counts, **{name: fixed(units, self.places) for name, units in amounts.items()}}
