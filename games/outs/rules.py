"""The chance of drawing a card that helps, exactly and by two rules of thumb.

>>> hearts = Question(unseen=47, outs=13, dead=4, draws=2)
>>> hearts.live, hearts.chance, hearts.two_percent_rule
(9, Fraction(378, 1081), Fraction(9, 25))
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb

from games.fair.refusal import Refusal

MAX_UNSEEN = 1_000
PER_OUT = Fraction(2, 100)


@dataclass(frozen=True)
class Question:
    unseen: int
    outs: int  # the dead ones included
    dead: int
    draws: int

    def __post_init__(self) -> None:
        if not self.unseen:
            raise Refusal.of(
                "nothing_unseen", "Every card is seen, so none is left to draw.", "seen"
            )
        if self.dead > self.outs:
            raise Refusal.of(
                "too_many_dead",
                "Dead outs count among the outs: use at most {most:,}.",
                "dead",
                most=self.outs,
            )
        if self.live > self.unseen:
            raise Refusal.of(
                "too_many_outs",
                "There are more live outs ({live:,}) than unseen cards ({unseen:,}).",
                "outs",
                live=self.live,
                unseen=self.unseen,
            )
        if self.draws > self.unseen:
            raise Refusal.of(
                "too_many_draws",
                "There are more draws than unseen cards: use at most {most:,}.",
                "draws",
                most=self.unseen,
            )

    @property
    def live(self) -> int:
        return self.outs - self.dead

    @property
    def blanks(self) -> int:
        return self.unseen - self.live

    @property
    def ways(self) -> int:
        return comb(self.unseen, self.draws)

    @property
    def ways_to_miss(self) -> int:
        return comb(self.blanks, self.draws)

    @property
    def chance(self) -> Fraction:
        """Of at least one out."""
        return 1 - Fraction(self.ways_to_miss, self.ways)

    @property
    def two_percent_rule(self) -> Fraction:
        return PER_OUT * self.live * self.draws

    @property
    def small_deck_rule(self) -> Fraction:
        return Fraction(self.live * self.draws, self.unseen)

    def exactly(self) -> list[Fraction]:
        """The chance of no outs, of one, and so on up to the most that can be drawn."""
        ways = self.ways
        return [
            Fraction(comb(self.live, n) * comb(self.blanks, self.draws - n), ways)
            for n in range(min(self.live, self.draws) + 1)
        ]

    def at_least(self) -> list[Fraction]:
        return list(accumulate(reversed(self.exactly())))[::-1]
