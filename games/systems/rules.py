"""The rules of a sitting: the stake that a system asks for next, and when play stops.

Amounts are exact fractions of any currency, and a payout is never rounded. A bet is won when it
pays more than its stake and lost when it pays less, even if it pays a part. One that pays just its
stake uses up a round and leaves the next stake as it was.

A martingale with 7 in hand survives two losses, and not three:

>>> bet = BetTable.win_or_lose(chance=Fraction(495, 1000), multiplier=Fraction(2))
>>> sitting = Sitting(bet, "martingale", Fraction(1), Fraction(7), goal=Fraction(5), rounds=100)
>>> for now in sitting.play(map(Fraction, [0, 0, 0, 2])):
...     print(now.played, now.balance, now.stake, now.ending)
1 6 2 None
2 4 4 None
3 0 8 broke
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple, Self

from games.fair.messages import phrase

Ending = Literal["reach", "broke", "unfinished"]
ENDINGS: tuple[Ending, ...] = ("reach", "broke", "unfinished")

CUSTOM = "custom"
FINEST_STEP = Fraction(1, 10**8)  # as houses that take coins count


@dataclass(frozen=True)
class BetTable:
    """Every multiplier that a bet can pay, rising, with its chance. The chances add up to 1."""

    pays: tuple[tuple[Fraction, Fraction], ...]

    @classmethod
    def of(cls, chances: Mapping[Fraction, Fraction]) -> Self:
        """From chances by multiplier. Whatever chance is left over pays nothing."""
        paying = {multiplier: chance for multiplier, chance in chances.items() if multiplier}
        whole = {Fraction(0): 1 - sum(paying.values(), Fraction()), **paying}
        if min(whole) < 0 or min(whole.values()) < 0:
            raise ValueError("A bet's chances add up to 1 at most, and nothing in it is negative.")
        return cls(tuple(sorted(pay for pay in whole.items() if pay[1])))

    @classmethod
    def win_or_lose(cls, chance: Fraction, multiplier: Fraction) -> Self:
        return cls.of({multiplier: chance})

    @cached_property
    def edge(self) -> Fraction:
        """The share of a stake that is lost on average. Negative if the bet favours the player."""
        return 1 - sum((multiplier * chance for multiplier, chance in self.pays), Fraction())


class Progression(NamedTuple):
    """A system as levels, from 0: the units staked at each, and where a win or a loss leads."""

    units: Callable[[int], int]
    after_win: Callable[[int], int]
    after_loss: Callable[[int], int]


def _fibonacci(level: int) -> int:
    units, following = 1, 1
    for _ in range(level):
        units, following = following, units + following
    return units


PROGRESSIONS = {
    "flat": Progression(lambda n: 1, lambda n: 0, lambda n: 0),
    "martingale": Progression(lambda n: 1 << n, lambda n: 0, lambda n: n + 1),
    "paroli": Progression(lambda n: 1 << n, lambda n: (n + 1) % 3, lambda n: 0),
    "dalembert": Progression(lambda n: n + 1, lambda n: max(n - 1, 0), lambda n: n + 1),
    "fibonacci": Progression(_fibonacci, lambda n: max(n - 2, 0), lambda n: n + 1),
}

SYSTEMS = {
    "flat": phrase("Flat stakes"),
    "martingale": phrase("Martingale"),
    "paroli": phrase("Paroli"),
    "dalembert": phrase("D’Alembert"),
    "fibonacci": phrase("Fibonacci"),
    CUSTOM: phrase("Custom"),
}


class Standing(NamedTuple):
    """Where a sitting is, between two bets."""

    played: int
    balance: Fraction
    staked: Fraction  # so far, in all
    level: int
    stake: Fraction  # the next one, which is not placed if there is an ending
    ending: Ending | None


@dataclass(frozen=True)
class Sitting:
    """The first stake is at most the bankroll and the table's limit: `fields.py` sees to that."""

    bet: BetTable
    system: str
    stake: Fraction  # one unit
    bankroll: Fraction
    goal: Fraction  # a profit
    rounds: int
    max_stake: Fraction | None = None
    # The rest is for a custom system. A change is in percent, and None resets to the first stake.
    on_win: Fraction | None = None
    on_loss: Fraction | None = None
    step: Fraction = FINEST_STEP  # a changed stake is rounded down to whole steps, like the first
    min_stake: Fraction = FINEST_STEP  # and is raised to this if it falls below

    @cached_property
    def unit(self) -> Fraction:
        """What every stake is a whole number of."""
        return self.step if self.system == CUSTOM else self.stake

    @cached_property
    def first_level(self) -> int:
        """A custom system's level is its stake, in steps."""
        return self.stake // self.step if self.system == CUSTOM else 0

    @cached_property
    def lowest_level(self) -> int:
        return ceil(self.min_stake / self.step) if self.system == CUSTOM else 0

    def units_at(self, level: int) -> int:
        return level if self.system == CUSTOM else PROGRESSIONS[self.system].units(level)

    def next_level(self, level: int, multiplier: Fraction) -> int:
        if multiplier == 1:
            return level
        won = multiplier > 1
        if self.system != CUSTOM:
            progression = PROGRESSIONS[self.system]
            return progression.after_win(level) if won else progression.after_loss(level)
        change = self.on_win if won else self.on_loss
        if change is None:
            return self.first_level
        return max(level * (100 + change) // 100, self.lowest_level)

    def ending(self, played: int, balance: Fraction, next_stake: Fraction) -> Ending | None:
        if balance - self.bankroll >= self.goal:
            return "reach"
        if next_stake > balance or (self.max_stake is not None and next_stake > self.max_stake):
            return "broke"
        return "unfinished" if played >= self.rounds else None

    def start(self) -> Standing:
        return Standing(0, self.bankroll, Fraction(0), self.first_level, self.stake, None)

    def after(self, now: Standing, multiplier: Fraction) -> Standing:
        """After one more bet, which paid `multiplier` times its stake."""
        played, balance = now.played + 1, now.balance + now.stake * (multiplier - 1)
        level = self.next_level(now.level, multiplier)
        stake = self.unit * self.units_at(level)
        ending = self.ending(played, balance, stake)
        return Standing(played, balance, now.staked + now.stake, level, stake, ending)

    def play(self, multipliers: Iterable[Fraction]) -> Iterator[Standing]:
        """The standing after each bet, until the sitting ends or the multipliers run out."""
        now = self.start()
        for multiplier in multipliers:
            now = self.after(now, multiplier)
            yield now
            if now.ending:
                return
