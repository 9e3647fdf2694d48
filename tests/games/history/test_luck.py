from games.accounts import tally
from tests.support.known import known, seat


def test_the_history_page_sets_the_result_against_its_expectation(player, visitor):
    seat(player, nonce=11, client_seed="café 7")
    visitor.get("/rps/")
    visitor.press("start", stake="2.5")
    for move in known(11).moves.split(","):
        visitor.press(move)
    # Three throws at 2.50 cost 1% each; the fourth expects (9.70 - 2 * 4.925) / 3 = -0.05.
    page = visitor.get("/account/history/")
    assert page.rows(".figures")[0] == [
        "Rock, paper, scissors",
        "1",
        "2.50",
        "7.20",
        "-0.12",
        "7.32",
    ]
    exact = [each["data-exact"] for each in page.soup.select(".figures .amount")]
    assert exact[:2] == ["-0.125", "7.325"]
    assert len(page.soup.select(".chart > svg polyline")) == 2


def test_the_curve_stays_small_and_exact_however_long_the_history():
    running = {}
    for number in range(1, 5_001):
        tally.add(running, "ab"[number % 2], tally.Totals(1, 10, 3, -1))
    curve = tally.curve(running)
    assert 64 < len(curve) <= 130
    assert curve[-1][0] == 5_000
    assert all(point == [point[0], -7 * point[0], -point[0]] for point in curve)
