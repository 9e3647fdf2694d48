from fractions import Fraction
from itertools import product

import pytest

from games.fair.deck import RANKS
from games.hilo.rules import RULES
from tests.games.hilo.test_rules import CALLS
from tests.support.known import bet, showing


def table(page, title):
    return page.rows(f".figures[aria-label^='{title}']")


@pytest.mark.parametrize(("edge", "columns"), [("1", slice(2, 4)), ("1.5", slice(4, 6))])
def test_the_twelve_calls(stranger, edge, columns):
    rows = table(stranger.get(f"/odds/hilo/?edge={edge}"), "The twelve calls")
    shown = [[row[0], row[5][1:], row[2][1:], row[3]] for row in rows]
    stated = [[*call[:2], *call[columns]] for call in CALLS]
    assert shown == [[text.replace(".0000%", "%") for text in call] for call in stated]


@pytest.mark.parametrize(
    ("edge", "means", "cheaper"),
    [
        (
            "1",
            "1.2249% 1.2485% 1.5207% 1.7929%",
            "same lower lower lower lower higher either lower higher higher higher higher same",
        ),
        (
            "1.5",
            "1.6923% 1.6923% 1.8639% 2.0355%",
            "same lower lower either lower either either either higher either higher higher same",
        ),
    ],
)
def test_the_cheaper_side_and_the_four_strategies(stranger, edge, means, cheaper):
    page = stranger.get(f"/odds/hilo/?edge={edge}")
    assert [row[1] for row in table(page, "One call on")] == means.split()
    assert [row[1] for row in table(page, "Both buttons")] == cheaper.split()


def test_the_runs_and_the_prose(stranger):
    page = stranger.get("/odds/hilo/")
    assert [row[2:7] for row in table(page, "Some runs")] == [
        ["85.21%", "1 in 1.17", "×1.15", "2.01%", "×1.1618"],
        ["44.91%", "1 in 2.23", "×2.13", "4.33%", "×2.2042"],
        ["0.82%", "1 in 122", "×100.24", "17.72%", "×120.6039"],
        ["0.2%", "1 in 488", "×464.89", "4.74%", "×483.157"],
        ["0.05%", "1 in 2,197", "×2,175.03", "1%", "×2,175.03"],
    ]
    for k in (12, 7):
        ladder = table(page, f"Calls that {k} ranks")
        assert (len(ladder), {row[-1] for row in ladder} <= {"1%", "1.01%"}) == (60, True)
    for figure in ("107.69%", "7 ranks win: 0.3846%", "reads ×1.06 and later ones ×1.08"):
        assert figure in page.text


def test_a_runs_return_agrees_with_playing_every_deal():
    terms, paid = bet(pricing="classic"), 0
    for second, third in product(RANKS, repeat=2):
        # Skips bring back a 9 for each call, so both are the call that five ranks win.
        cards = showing(RULES, "9S", second + "S", "9S", third + "S")
        paid += RULES.replay(terms, ["higher", "skip", "higher", "cashout"], cards).state.payout
    assert RULES.price(terms, (5, 5)).returns == Fraction(paid, 13**2 * terms.stake)
