from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from math import comb, prod

import pytest

from games.crash.odds import streaks
from games.crash.odds.ruin import chances_of_ruin
from games.fair.amounts import CHIP


def every_sequence(rounds, win):
    for wins in product((True, False), repeat=rounds):
        yield wins, prod(win if won else 1 - win for won in wins)


@pytest.mark.parametrize("win", [Fraction(99, 200), Fraction(9, 10), Fraction(1, 50)])
@pytest.mark.parametrize("rounds", [1, 2, 9])
def test_the_longest_run_agrees_with_every_sequence_counted(rounds, win):
    longest = Counter()
    for wins, chance in every_sequence(rounds, win):
        longest[max((len(list(r)) for won, r in groupby(wins) if not won), default=0)] += chance
    for length in range(rounds + 2):
        expected = sum(chance for seen, chance in longest.items() if seen >= length)
        assert abs(streaks.chance_of_run(length, rounds, win) - expected) < 1e-19


@pytest.mark.parametrize("length", [5, 10, 13, 16, 25])
def test_the_longest_run_agrees_with_its_recurrence_over_100000_rounds(length):
    none = [1.0] * length + [1 - 0.505**length]
    while len(none) <= 100_000:
        none.append(none[-1] - 0.495 * 0.505**length * none[-length - 1])
    found = streaks.chance_of_run(length, 100_000, Fraction(99, 200))
    assert float(found) == pytest.approx(1 - none[-1], abs=1e-10)


@pytest.mark.parametrize("target", [101, 150, 237, 5000])
@pytest.mark.parametrize(("bankroll", "stake", "rounds"), [(1, 1, 9), (7, 2, 11), (59, 10, 400)])
def test_ruin_agrees_with_following_every_balance(bankroll, stake, rounds, target):
    win, balances, broke = 97 / target, {bankroll * 100: 1.0}, [0.0]
    for _ in range(rounds):
        after = Counter()
        for balance, chance in balances.items():
            after[balance - stake * 100] += chance * (1 - win)
            after[balance + stake * (target - 100)] += chance * win
        balances = {b: chance for b, chance in after.items() if b >= stake * 100}
        broke.append(broke[-1] + sum(c for b, c in after.items() if b < stake * 100))
    found = chances_of_ruin(bankroll * CHIP, stake * CHIP, target, 300, range(rounds + 1))
    assert found == pytest.approx(broke, abs=1e-11)


def test_ruin_in_a_fair_game_agrees_with_the_reflection_principle():
    rounds, stakes = 10_000, 40
    middle = range((rounds - stakes) // 2 + 1, (rounds + stakes) // 2 + 1)
    survives = sum(comb(rounds, wins) for wins in middle) / 2**rounds
    found = chances_of_ruin(stakes * CHIP, CHIP, 200, 0, [rounds])
    assert found == pytest.approx([1 - survives], abs=1e-9)
