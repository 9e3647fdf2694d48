from bisect import bisect_left
from fractions import Fraction

import pytest

from games.dice.rules import RULES
from games.fair.refusal import Refusal
from tests.support.known import bet


def roll(hundredths, target, side, **terms):
    h = (2 * hundredths + 1) * 2**51 // 10_000
    return RULES.start(
        bet(target=f"{target // 100}.{target % 100:02}", side=side, **terms), lambda _: h
    )


@pytest.mark.parametrize(
    ("side", "targets"), [("under", range(1, 9802)), ("over", range(199, 10_000))]
)
def test_every_target_returns_between_98_99_and_99_percent(side, targets):
    for target in targets:
        winner, loser = (target - 1, target) if side == "under" else (target, target - 1)
        won = roll(winner, target, side)
        assert (won.status, roll(loser, target, side).status) == ("won", "lost")
        ways = target if side == "under" else 10_000 - target
        assert Fraction(9899, 10_000) <= Fraction(ways * won.payout, 10**10) <= Fraction(99, 100)
    for target in (targets.start - 1, targets.stop):
        with pytest.raises(
            Refusal, match=r"0\.01 to 98\.01" if side == "under" else r"1\.99 to 99\.99"
        ):
            roll(0, target, side)


def test_the_stated_multipliers():
    assert [roll(0, target, "under").multiplier for target in (4950, 9800)] == [20_000, 10_102]


def test_rolls_run_from_0_00_to_99_99():
    terms = bet().terms
    assert [RULES.outcome(h, terms) for h in (0, 2**52 - 1)] == ["0.00", "99.99"]
    assert bisect_left(range(2**52), 50, key=lambda h: float(RULES.outcome(h, terms))) == 2**51


def test_a_win_past_the_max_profit_names_the_largest_stake():
    assert roll(0, 1, "under", stake=101_020_000).status == "won"  # 1,000,000 / 9,899 = 101.020...
    with pytest.raises(Refusal, match=r"largest stake that fits is 101\.02"):
        roll(0, 1, "under", stake=101_030_000)
