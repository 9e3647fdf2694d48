import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from verifier.engine import pictures


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("SHUFFLE.us", ["shuffle"]),
        ("https://www.shuffle.com/games/dice", ["shuffle"]),
        ("bc game", ["bcgame"]),
        ("<nobody>", []),
    ],
)
def test_the_search_finds_a_house_by_name_or_domain(stranger, search, found):
    page = stranger.get(f"/verify/?find={search}")
    assert [row["id"] for row in page.soup.select(".coverage tbody tr")] == found
    assert bool(page.soup.select("#none-found")) == (not found)


def test_a_page_rates_its_evidence_and_folds_the_bet_away_until_it_is_used(stranger):
    assert "The evidence is weak." in stranger.get("/verify/shuffle/wheel/").read("#evidence")
    assert stranger.get("/verify/stake/dice/").soup.select("#bet:not([open]) [name=target]")
    assert stranger.get("/verify/stake/dice/?target=50").soup.select("#bet[open] [name=payout]")


@pytest.mark.parametrize(("tiles", "box"), [(20, "280 224"), (49, "392 392"), (64, "448 448")])
def test_a_board_of_any_size_fits_its_picture(tiles, box):
    data = pictures.board(range(tiles), [3]).data
    html = render_to_string("verifier/pictures/mines.html", {"picture": data})
    assert BeautifulSoup(html, "html.parser").svg["viewbox"] == f"0 0 {box}"


def test_a_pay_rule_that_can_never_fail_a_bet_is_not_counted_as_a_check(stranger):
    page = stranger.get("/verify/")
    assert page.read("#wolf-bet [data-label='Payouts checked']") == "only by an assumed rule"
    assert page.read("#fairhand [data-label='Payouts checked']") == "yes"
