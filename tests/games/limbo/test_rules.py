import pytest

from games.fair.refusal import Refusal
from games.limbo.rules import RULES
from tests.support.known import bet


def play(h, target, **terms):
    state = RULES.start(bet(target=target, **terms), lambda _: h)
    return state.outcomes[0], state.status, state.payout


def test_a_result_equal_to_the_target_wins_and_one_step_below_it_loses():
    assert play(2**51, "1.98") == ("1.98", "won", 1_980_000)
    assert play(2**51 - 1, "1.98") == ("1.97", "lost", 0)


def test_the_lowest_result_is_1_00_and_wins_nothing():
    assert play(0, "1.01") == ("1.00", "lost", 0)


def test_the_ceiling_holds_and_can_be_won():
    assert play(2**52 - 1, "1000000.00") == ("1000000.00", "won", 10**12)


@pytest.mark.parametrize("target", ["1.00", "1000000.01"])
def test_a_target_out_of_range_names_the_range(target):
    with pytest.raises(Refusal, match=r"1\.01 to 1,000,000\.00"):
        play(0, target)


def test_a_profit_of_exactly_the_max_is_allowed():
    assert play(2**52 - 1, "11.00", max_profit=10**7)[2] == 11_000_000
    with pytest.raises(Refusal, match=r"largest stake that fits is 0\.99"):
        play(0, "11.01", max_profit=10**7)
