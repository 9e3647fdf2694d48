"""A pair's or a chain's rounds as one lazy stream, for the listings and for replaying a system."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.fair.refusal import Refusal
from verifier.engine import inputs

Row = tuple[str, ...]


@dataclass(frozen=True)
class Rounds:
    """From the round that was checked: up a pair's nonces, or back along a chain until it begins."""

    columns: Row
    rows: Callable[[int], Iterator[Row]]  # at most so many. It refuses at the call, not on the way
    draws: int = 1  # that each round takes

    def listing(self, count: int) -> list[dict[str, str]]:
        """As much as one verification holds in its answer."""
        if count * self.draws > inputs.MAX_DRAWS:
            raise Refusal.of(
                "too_many_draws",
                "One verification takes at most {most:,} draws. At {each:,} a round, list at most {fit:,}.",
                "rounds",
                most=inputs.MAX_DRAWS,
                each=self.draws,
                fit=inputs.MAX_DRAWS // self.draws,
            )
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows(count)]
