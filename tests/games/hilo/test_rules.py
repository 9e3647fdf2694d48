from fractions import Fraction

import pytest

from games.fair.amounts import multiplier_text, percent
from games.fair.deck import RANKS
from games.fair.refusal import Refusal
from games.hilo.rules import RULES, classic_step
from tests.support.known import bet, showing

# k, step, then pay and edge at 1% and at 1.5%
CALLS = [
    line.split()
    for line in """
    1 13.00 12.87 1.0000% 12.80 1.5385%
    2 6.50 6.43 1.0769% 6.40 1.5385%
    3 4.33 4.28 1.2308% 4.26 1.6923%
    4 3.25 3.21 1.2308% 3.20 1.5385%
    5 2.60 2.57 1.1538% 2.56 1.5385%
    6 2.16 2.13 1.6923% 2.12 2.1538%
    7 1.85 1.83 1.4615% 1.82 2.0000%
    8 1.62 1.60 1.5385% 1.59 2.1538%
    9 1.44 1.42 1.6923% 1.41 2.3846%
    10 1.30 1.28 1.5385% 1.28 1.5385%
    11 1.18 1.16 1.8462% 1.16 1.8462%
    12 1.08 1.06 2.1538% 1.06 2.1538%
    """.strip().splitlines()
]


def play(cards, moves, **terms):
    return RULES.replay(bet(**{"pricing": "classic", **terms}), moves, showing(RULES, *cards))


@pytest.mark.parametrize("row", CALLS)
def test_one_classic_call_pays_the_stated_price(row):
    k, found = int(row[0]), []
    for edge in (100, 150):
        price = RULES.price(bet(edge=edge, pricing="classic"), (k,))
        found += [multiplier_text(price.multiplier), percent(price.edge, 4)]
    assert [multiplier_text(classic_step(k)), *found] == row[1:]


@pytest.mark.parametrize(
    ("card", "call", "times", "classic", "flat"),
    [
        ("2C", "higher", 2, "1.15", "1.1618"),
        ("2C", "higher", 10, "2.13", "2.2042"),
        ("2C", "higher", 60, "100.24", "120.6039"),
        ("7C", "lower", 10, "464.89", "483.157"),
        ("AC", "same", 3, "2175.03", "2175.03"),
    ],
)
def test_a_run_pays_the_stated_price(card, call, times, classic, flat):
    for pricing, expected in (("classic", classic), ("flat", flat)):
        state = play([card] * (times + 1), [call] * times + ["cashout"], pricing=pricing).state
        assert (state.status, multiplier_text(state.multiplier)) == ("won", expected)


def test_every_call_wins_on_exactly_the_ranks_that_it_is_priced_on():
    for rank in RANKS:
        calls = RULES.calls(play([rank + "S"], []).state)
        for call, ways in calls.items():
            results = [play([rank + "S", then + "H"], [call]).state.status for then in RANKS]
            assert results.count("open") == ways
        assert sum(calls.values()) == (13 if rank in "AK" else 14)


def test_the_501st_skip_is_refused():
    replay = play(["5C"] * 502, ["skip"] * 501)
    assert (replay.played, "500 skips" in replay.refusal) == (500, True)


def test_a_skip_does_not_open_the_cash_out():
    with pytest.raises(Refusal, match="once you have a win"):
        RULES.step(play(["5C", "6C"], ["skip"]).state, "cashout", None)


def test_a_run_ends_at_the_cap_with_its_multiplier_uncapped():
    state = play(["AC", "AD"], ["same"], max_profit=5_000_000).state
    assert (state.status, state.multiplier, state.payout) == ("won", 128_700, 6_000_000)


def test_the_expected_result_adds_up_each_call():
    state = play(["2C", "2D", "2H"], ["higher", "higher"]).state
    first = Fraction(12, 13) * 1_060_000 - 1_000_000
    second = Fraction(12, 13) * 1_150_000 - 1_060_000
    assert RULES.expected(state) == round(first + second)
