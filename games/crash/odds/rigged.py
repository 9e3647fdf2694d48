"""Whether a list of crash points fits the return that their site claims.

Every test is exact and two-sided, and their false-alarm rates add up to FALSE_ALARMS, so the
whole keeps to it however the tests depend on each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count, groupby

from games.crash.odds import binomial, exact, streaks
from games.fair import budget
from games.fair.amounts import Edge, Point
from games.fair.point import LOWEST_TARGET, chance_of_reaching

FALSE_ALARMS = Fraction(1, 100)
POWER = Fraction(99, 100)
GAP = Edge(200)  # the shortfall that a list must be long enough to show before it can pass
TAIL = tuple(map(Point, (110, 150, 200, 500, 1_000, 10_000)))
STREAK_TARGET = Point(200)

# Past 1.00 the points have one shape at every return, so the busts tell most and get half.
BUST_LEVEL = FALSE_ALARMS / 2
OTHER_LEVEL = (FALSE_ALARMS - BUST_LEVEL) / (len(TAIL) + 1)


@dataclass(frozen=True)
class RiggedCheck:
    seen: int
    typical: Fraction
    least: int  # what chance allows
    most: int

    @property
    def alarm(self) -> bool:
        return not self.least <= self.seen <= self.most


@dataclass(frozen=True)
class RiggedReport:
    rounds: int
    rounds_needed: int
    estimate: Fraction
    interval: tuple[float, float]
    busts: RiggedCheck
    tail: dict[Point, RiggedCheck]
    streak: RiggedCheck

    @property
    def verdict(self) -> str:
        if any(check.alarm for check in (self.busts, *self.tail.values(), self.streak)):
            return "alarm"
        return "too_few" if self.rounds < self.rounds_needed else "consistent"


def _count_check(seen: int, rounds: int, chance: Fraction, level: Fraction) -> RiggedCheck:
    budget.check()
    least, most = (
        binomial.quantile(float(share), rounds, float(chance))
        for share in (level / 2, 1 - level / 2)
    )
    return RiggedCheck(seen, rounds * chance, least, most)


def longest_losing_run(points: Sequence[int]) -> int:
    runs = groupby(points, lambda point: point < STREAK_TARGET)
    return max((len(list(run)) for lost, run in runs if lost), default=0)


def _streak_check(points: Sequence[int], edge: Edge) -> RiggedCheck:
    median, least, most = (
        streaks.longest_run_quantile(share, len(points), chance_of_reaching(STREAK_TARGET, edge))
        for share in (Fraction(1, 2), OTHER_LEVEL / 2, 1 - OTHER_LEVEL / 2)
    )
    return RiggedCheck(longest_losing_run(points), Fraction(median), least, most)


def rtp_interval(busts: int, rounds: int) -> tuple[float, float]:
    """Clopper and Pearson's interval for the rounds that reach 1.01, times 1.01."""
    side = float(BUST_LEVEL / 2)
    low = 1 - binomial.highest_chance(busts, rounds, side)
    high = binomial.highest_chance(rounds - busts, rounds, side)
    return low * LOWEST_TARGET / 100, high * LOWEST_TARGET / 100


@lru_cache(maxsize=64)
def rounds_to_tell(claimed: Edge, actual: Edge) -> int:
    """The length from which the bust test catches the greater edge with a chance of POWER."""
    honest, worse = float(exact.bust_chance(claimed)), float(exact.bust_chance(actual))
    within, tolerated = float(1 - BUST_LEVEL / 2), float(1 - POWER)
    most = too_few = 0
    passed = missed = 1.0  # the chance of at most `most` busts in the honest game, and in the worse
    for rounds in count(1):
        budget.check()
        # Each chance follows from the last, where summing it afresh would take seconds.
        passed -= honest * binomial.exactly(most, rounds - 1, honest)
        missed -= worse * binomial.exactly(most, rounds - 1, worse)
        if passed < within:
            most += 1
            passed += binomial.exactly(most, rounds, honest)
            missed += binomial.exactly(most, rounds, worse)
        if missed > tolerated:
            too_few = rounds
        # Power rises in a sawtooth, so the search goes well past its first success.
        elif missed < tolerated / 10:
            break
    return too_few + 1


def examine(points: Sequence[int], claimed: Edge) -> RiggedReport:
    rounds = len(points)
    busts = sum(point < LOWEST_TARGET for point in points)
    return RiggedReport(
        rounds=rounds,
        rounds_needed=rounds_to_tell(claimed, Edge(claimed + GAP)),
        estimate=Fraction(rounds - busts, rounds) * Fraction(LOWEST_TARGET, 100),
        interval=rtp_interval(busts, rounds),
        busts=_count_check(busts, rounds, exact.bust_chance(claimed), BUST_LEVEL),
        tail={
            target: _count_check(
                sum(point >= target for point in points),
                rounds,
                chance_of_reaching(target, claimed),
                OTHER_LEVEL,
            )
            for target in TAIL
        },
        streak=_streak_check(points, claimed),
    )
