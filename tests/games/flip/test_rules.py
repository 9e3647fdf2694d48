from games.fair.amounts import multiplier_text
from games.flip.rules import RULES
from tests.support.known import bet, showing


def after(wins, moves=()):
    return RULES.replay(bet(edge=200), ["tails"] * wins + [*moves], showing(RULES, *["tails"] * 11))


def test_the_ladder_pays_the_stated_price():
    stated = "1.96 3.84 7.52 14.75 28.92 56.69 111.12 217.79 426.87 836.68"
    assert (
        " ".join(multiplier_text(after(wins).state.multiplier) for wins in range(1, 11)) == stated
    )


def test_the_tenth_win_cashes_out():
    assert [after(wins).state.status for wins in (9, 10)] == ["open", "won"]
    assert "already over" in after(11).refusal


def test_a_wrong_call_loses():
    assert after(3, ["heads"]).state.payout == 0
