import pytest

from tests.support.known import known, seat


def play(player, visitor, nonce):
    round_ = known(nonce)
    params = dict(round_.more)
    seat(player, nonce=nonce, client_seed=params.pop("client_seed", "fairhand"))
    visitor.get(f"/{round_.game}/")
    visitor.press("start", stake=round_.stake, **params)
    for move in filter(None, round_.moves.split(",")):
        visitor.press(move)
    return visitor.page


@pytest.mark.parametrize(
    ("nonce", "came_up", "text"),
    [
        (0, "6D", "lost 6"),
        (20, "9D", "won 9 ×20.77"),
        (2, "heads", "lost"),
        (11, "scissors", "won ×3.88"),
        (3, "21.53", "won 21.53"),
        (8, "9.39", "lost 9.39"),
        (4, "1.30", "lost 1.30"),
    ],
)
def test_the_strip_and_the_history_show_what_came_up(player, visitor, nonce, came_up, text):
    page = play(player, visitor, nonce)
    assert page.read(".strip a") == text
    assert page.soup.select_one(".strip [data-outcome]")["data-outcome"] == came_up
    assert not page.soup.select("#max-profit")
    history = visitor.get("/account/history/")
    assert history.soup.select_one(".last-outcome [data-outcome]")["data-outcome"] == came_up


def test_the_exact_figure_of_a_cash_out_is_beside_its_button(player, visitor):
    seat(player, nonce=24)
    visitor.get("/flip/")
    visitor.press("start", stake="0.30")
    page = visitor.press("tails")
    assert page.read("#cashout") == "Cash out 0.58"
    assert page.soup.select_one("#status .amount")["data-exact"] == "0.588"


def test_a_payout_is_cut_on_the_board_and_exact_in_the_ledger_and_the_record(player, visitor):
    page = play(player, visitor, 3)  # 2.50 at ×1.3156 pays 3.289
    assert (page.read("#balance"), page.read("#status .amount")) == ("1,000.78", "3.28")
    assert page.soup.select_one("#status .amount")["data-exact"] == "3.289"
    assert "3.289" in visitor.get(page.soup.select_one(".strip a")["href"]).text
    account = visitor.get("/account/")
    assert account.read(".big") == "1,000.789 chips"
    assert "payout 3.289" in account.text
