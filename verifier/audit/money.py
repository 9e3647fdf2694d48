"""Amounts staked and returned in one currency, against what was expected."""

from dataclasses import dataclass

from games.fair.amounts import fixed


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

    def add(self, stake: int, payout: int, expected: int | None) -> None:
        """`expected` is the round's expected result, which is negative, where it is known."""
        self.rounds += 1
        self.staked += stake
        self.returned += payout
        if expected is not None:
            self.priced += 1
            self.priced_stake += stake
            self.expected += expected
            self.priced_result += payout - stake

    def include(self, other: "Money") -> None:
        self.rounds += other.rounds
        self.staked += other.staked
        self.returned += other.returned
        self.priced += other.priced
        self.expected += other.expected

    @property
    def result(self) -> int:
        return self.returned - self.staked

    @property
    def cost(self) -> int:
        """Of the edge. A long run pays it on winnings too, but no game costs more than its stakes."""
        return min(-self.expected, self.priced_stake)

    def as_json(self) -> dict[str, str | int]:
        amounts = {
            "staked": self.staked,
            "returned": self.returned,
            "result": self.result,
            "expected_result": self.expected,
        }
        counts = {"rounds": self.rounds, "rounds_priced": self.priced}
        return {**counts, **{name: fixed(units, self.places) for name, units in amounts.items()}}
