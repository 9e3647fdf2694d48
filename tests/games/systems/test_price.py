import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from random import Random

import pytest

from games.crash.odds.ruin import chances_of_ruin
from games.fair import budget
from games.fair.amounts import CHIP
from games.systems.comparison import bold_bet, comparison
from games.systems.price import price
from games.systems.rules import ENDINGS, SYSTEMS
from tests.games.systems.sittings import MIXED, sitting

NO_COUNTING = 1  # too little work for one round


def random_sitting(random, system, rounds):
    return sitting(
        random.choice([None, None, MIXED]),
        system=system,
        chance=random.choice(["9.9", "33", "49.5", "80"]),
        multiplier=random.choice(["1.2", "1.96", "2", "3", "1.99999999"]),
        stake=random.choice(["0.3", "1", "2"]),
        bankroll=random.choice(["2", "7", "12.345", "30", 10**15]),
        goal=random.choice(["0.01", "3", "4.5", "20"]),
        max_stake=random.choice(["", "", "2", "7.5"]),
        on_win=random.choice(["reset", "0", "-33.33", "50"]),
        on_loss=random.choice(["reset", "100", "12.5", "100000"]),
        rounds=rounds,
    )


def every_path(chosen, now, chance=Fraction(1)):
    """Each standing that the rule book can come to, with the chance of that very path."""
    yield now, chance
    if not now.ending:
        for multiplier, its_chance in chosen.bet.pays:
            yield from every_path(chosen, chosen.after(now, multiplier), chance * its_chance)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_short_sitting_is_priced_as_the_sum_of_all_its_paths(system):
    random = Random(system)
    for _ in range(15):
        chosen = random_sitting(random, system, rounds=random.randint(1, 5))
        ends = [path for path in every_path(chosen, chosen.start()) if path[0].ending]
        answer = price(chosen)
        assert (answer.method, answer.error) == ("exact", 0)
        assert answer.staked == pytest.approx(sum(now.staked * chance for now, chance in ends))
        for ending in ENDINGS:
            these = [(now.balance - chosen.bankroll, c) for now, c in ends if now.ending == ending]
            chance = sum(c for _, c in these)
            mean = pytest.approx(sum(r * c for r, c in these) / chance) if these else None
            assert getattr(answer, ending) == pytest.approx(chance)
            assert answer.mean_result(ending) == mean
        one = random.choice(ends)[0].balance
        worse = sum(chance for now, chance in ends if now.balance <= one)
        better = sum(chance for now, chance in ends if now.balance >= one)
        assert answer.final.at_most(one - chosen.bankroll) == pytest.approx(worse)
        assert answer.final.at_least(one - chosen.bankroll) == pytest.approx(better)


def test_the_spread_holds_the_quantiles_of_all_paths_with_the_ended_ones_at_rest():
    chosen = sitting(system="dalembert", bankroll=12, goal=3, rounds=8)
    paths = list(every_path(chosen, chosen.start()))
    spread = price(chosen).spread
    assert list(spread) == list(range(9))
    for played, quantiles in spread.items():
        chances = Counter()
        for now, chance in paths:
            if now.played == played or (now.ending and now.played < played):
                chances[now.balance] += chance
        balances = sorted(chances)
        below = list(zip(balances, accumulate(chances[b] for b in balances), strict=True))
        assert quantiles == {q: next(b for b, share in below if share >= q) for q in quantiles}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_expected_result_is_minus_the_edge_times_the_expected_stakes(system):
    """The result is summed over final balances, and the stakes over rounds."""
    random = Random(system)
    answers = [price(random_sitting(random, system, random.randint(6, 14))) for _ in range(12)]
    exact = [answer for answer in answers if answer.method == "exact"]
    assert len(exact) >= 9
    for answer in exact:
        edge = 1 - sum(pays * chance for pays, chance in answer.sitting.bet.pays)
        assert answer.final.mean == pytest.approx(-edge * answer.staked, rel=1e-9)
        assert answer.cost == pytest.approx(-answer.final.mean, rel=1e-9)
        assert answer.reach + answer.broke + answer.unfinished == pytest.approx(1)


@pytest.mark.parametrize("losses", [10, 40, 76])
def test_a_martingale_fails_by_one_run_of_losses_however_deep_the_pocket(losses):
    unit, units = Fraction(1, 10**8), 2**losses - 1
    answer = price(replace(sitting(), stake=unit, goal=unit, bankroll=unit * units))
    assert answer.method == "exact"
    assert answer.broke == pytest.approx(0.505**losses, rel=1e-9, abs=0)
    assert answer.mean_result("broke") == pytest.approx(-unit * units)
    assert answer.staked / unit == pytest.approx(sum(1.01**n for n in range(losses)))


def test_flat_stakes_played_out_give_the_gamblers_ruin():
    answer, ratio = price(sitting(system="flat", bankroll=10, goal=5, rounds=10_000)), 505 / 495
    assert answer.reach == pytest.approx((ratio**10 - 1) / (ratio**15 - 1), rel=1e-11)


def test_flat_stakes_with_no_goal_in_reach_go_broke_as_the_crash_odds_say():
    chosen = sitting(system="flat", chance=66, multiplier=1.5, bankroll=20, goal=10**6)
    [ruin] = chances_of_ruin(20 * CHIP, CHIP, 150, 100, [1000])
    assert price(chosen).broke == pytest.approx(ruin, rel=1e-10)


def test_a_custom_system_that_doubles_after_a_loss_is_a_martingale():
    custom, martingale = price(sitting(system="custom", on_loss=100)), price(sitting())
    assert (custom.broke, custom.cost) == pytest.approx((martingale.broke, martingale.cost))
    assert (round(custom.reach, 2), round(custom.cost, 2)) == (0.88, 9.47)


@pytest.mark.parametrize("bet", [None, MIXED], ids=["two outcomes", "four"])
@pytest.mark.parametrize("work", [NO_COUNTING, 30_000], ids=["all", "in part"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_simulation_is_within_its_error_of_the_exact_answer(system, work, bet):
    chosen = sitting(bet, system=system, on_loss=100, bankroll=15, goal=8, rounds=40)
    exact, simulated = price(chosen), price(chosen, work)
    assert (exact.method, simulated.method) == ("exact", "simulated")
    assert 0 < simulated.error < 0.07
    for ending, (low, high) in simulated.bounds.items():
        assert low - 1e-12 <= getattr(exact, ending) <= high + 1e-12
    assert abs(simulated.cost - exact.cost) <= simulated.cost_error < exact.cost / 4


def test_ruin_that_no_run_met_is_still_within_the_error():
    answer = price(sitting(bankroll=2**20 - 1, goal=1), NO_COUNTING)
    assert answer.broke == 0
    assert answer.mean_result("broke") is None
    assert answer.bounds["broke"][1] > 0.505**20
    assert abs(answer.staked - sum(1.01**n for n in range(20))) < answer.staked_error


def test_a_simulation_gives_the_same_answer_every_time_and_names_its_error():
    chosen = sitting(system="custom", on_win=-5, on_loss=7.5, rounds=60)
    first, second = (json.dumps(price(chosen, 100_000).as_json(), allow_nan=False) for _ in "12")
    assert first == second
    assert {"error", "seed", "cost_error"} <= json.loads(first).keys()
    assert "error" not in price(sitting(rounds=5)).as_json()


def test_pricing_stops_when_the_request_has_no_time_left():
    with budget.Budget(seconds=0), pytest.raises(budget.Spent):
        price(sitting())


def test_the_comparison_has_the_other_systems_and_a_bold_bet_at_the_same_edge():
    others = comparison(sitting(rounds=20))
    assert list(others) == ["flat", "paroli", "dalembert", "fibonacci", "bold"]
    assert others["flat"].cost == pytest.approx(0.2)
    bold = others["bold"]
    assert (bold.reach, bold.broke, bold.cost) == pytest.approx((0.9, 0.1, 10))


@pytest.mark.parametrize("changes", [{"max_stake": 999}, {"goal": 1}, {"multiplier": 3}])
def test_there_is_no_bold_bet_that_no_table_would_take(changes):
    assert bold_bet(sitting(**changes)) is None
