import csv
from fractions import Fraction

import pytest

from verifier import api, prices
from verifier.chains.eras import ChainCrash
from verifier.schemes import OPERATORS
from verifier.views.odds_compare import like_bets

THEIRS = [(o.slug, s) for o in OPERATORS.values() for s in o.schemes if o.slug != "fairhand"]


def ask(stranger, path, **given):
    return stranger.client.get(path, {**given, "format": "json"})


UNSOLVED = {
    ("bcgame", "video-poker"),
    ("duel", "video-poker"),
    ("stake", "video-poker"),
    ("stake", "blackjack"),
    ("custom", "crash"),  # its recipe is the user's to give
}


def test_every_game_with_a_pay_rule_opens_on_a_whole_distribution():
    priced = {(slug, scheme.game): prices.price(scheme, {}) for slug, scheme in THEIRS}
    with_rule = {(slug, scheme.game) for slug, scheme in THEIRS if getattr(scheme, "pay", None)}
    assert {key for key, each in priced.items() if each.chances} == with_rule - UNSOLVED
    assert len(with_rule) > 50
    for key, each in priced.items():
        assert not each.errors, key
        assert sum(each.chances.values()) == 1 if each.chances else each.obstacle, key


@pytest.mark.slow
def test_a_page_of_many_pays_gives_bands_and_its_json_gives_each(stranger):
    page = stranger.get("/odds/stake/packs/")
    rows = [[cell.text.strip() for cell in row.select("th, td")] for row in page.soup.select("tr")]
    shown = {row[0]: Fraction(row[1].rstrip("%")) for row in rows if row[0].startswith("×")}
    assert 5 < len(shown) < 30
    assert abs(sum(shown.values()) - 100) < 0.001
    each = ask(stranger, "/odds/stake/packs/").json()["tables"]["pays"]
    assert len(each) == 54_234
    band = [row for row in each if 1 <= Fraction(row["multiplier"]) < 2]
    assert abs(sum(Fraction(row["chance_percent"]) for row in band) - shown["×1.00"]) < 0.001


def test_mines_gives_the_chance_of_each_pay(stranger):
    answer = ask(stranger, "/odds/liqd/mines/", mines="5", opened="7").json()
    assert (answer["return"], answer["return_fraction"]) == ("99.00", "99/100")
    assert [row["one_in"] for row in answer["tables"]["pays"]] == ["5.00", "1.25"]
    page = stranger.get("/odds/liqd/mines/")
    assert "99%" in page.read("#return")
    assert page.soup.select(".chart rect")
    assert api.odds_at("liqd", "mines", mines=5, opened=7)["pays"] == {"0": "1/5", "99/80": "4/5"}


def test_a_crash_chance_is_where_the_formula_crosses_the_target():
    for _, scheme in THEIRS:
        for era in scheme.eras if isinstance(scheme, ChainCrash) else ():
            priced = prices.price(scheme, {"era": era.slug, "target": "2.50"})
            if priced.chances:
                # Evenly spread digests, whose low digits run through every remainder.
                digests = (
                    (2**256 // 3_001 * n >> 64 << 64) + n**2 * 7_919 + n for n in range(3_001)
                )
                reached = sum(era.formula.point(d.to_bytes(32)) >= 250 for d in digests)
                assert abs(priced.chance_of_profit - Fraction(reached, 3_001)) < 0.008, era.name


def test_an_unknown_pay_is_not_priced(stranger):
    answer = ask(stranger, "/odds/shuffle/wheel/").json()
    assert (answer["return"], answer["why_not"]) == (None, prices.NO_RULE)
    assert stranger.get("/odds/shuffle/wheel/").read("#unpriced") == prices.NO_RULE


@pytest.mark.parametrize(
    ("path", "status", "field"),
    [
        ("/odds/liqd/plinko/?rows=99", 400, "rows"),
        ("/odds/liqd/plinko/?rows=8&rows=9", 400, "rows"),
        ("/odds/stake/chess/?", 404, "game"),
        ("/odds/nobody/dice/?", 404, "operator"),
        ("/odds/compare/?target=1", 400, "target"),
    ],
)
def test_bad_input_names_its_field(stranger, path, status, field):
    assert stranger.get(path).status == status
    assert list(stranger.client.get(path + "&format=json").json()["errors"]) == [field]


def test_our_own_games_lead_to_their_pages(stranger):
    assert stranger.client.get("/odds/fairhand/dice/?edge=2")["Location"] == "/odds/dice/?edge=2"


def test_like_bets_are_ranked_with_ours_among_them(stranger):
    tables = ask(stranger, "/odds/compare/", target="3").json()["tables"]
    for rows in tables.values():
        returns = [Fraction(row["return_percent"]) for row in rows]
        assert returns == sorted(returns, reverse=True)
    found = {(row["house"], row["game"]): row["return_percent"] for row in tables["target"]}
    assert found["Fairhand", "Crash: crowd table"] == "97.0000"
    assert found["Stake", "Crash"] == "99.0000"
    text = stranger.client.get("/odds/compare/?format=csv").content.decode()
    assert {row["table"] for row in csv.DictReader(text.splitlines())} == set(tables)


def test_the_cheapest_dice_is_duels_and_each_edge_is_as_its_source_says(stranger):
    rows = ask(stranger, "/odds/compare/").json()["tables"]["dice"]
    assert (rows[0]["house"], rows[0]["strength"]) == ("Duel", "strong")
    found = {row["house"]: (row["return_percent"], row["strength"]) for row in rows}
    assert found["Duel"][0] == "99.9000"
    assert found["Crypto.Games"] == ("99.2000", "pay assumed")
    assert found["Primedice"] == found["BC.Game"] == ("99.0000", "pay assumed")
    assert found["FreeBitco.in"] == ("94.9904", "pay assumed")  # 4,949.5 rolls, priced as 4,950


def test_every_house_is_ranked_or_named_as_left_out(stranger):
    answer, page = ask(stranger, "/odds/compare/").json(), stranger.get("/odds/compare/")
    rows = [
        row for part in ("tables", "left_out") for each in answer[part].values() for row in each
    ]
    named = {row["house"] for row in rows} | set(answer["in_no_list"])
    assert named == {house.name for house, _ in OPERATORS.games()}
    assert {"house": "Shuffle", "game": "Dice", "why": "no_pay_rule"} in answer["left_out"]["dice"]
    assert "We do not know what these pay" in page.read("#dice .left-out")
    assert "Shuffle (Dice)" in page.read("#dice .left-out")
    assert "Skin.Club" in page.read("#absent")


def test_every_game_that_a_like_bet_names_exists():
    named = {game for bet in like_bets("2.00") for game in bet.games}
    assert "prime-dice" in named
    assert named <= {scheme.game for _, scheme in OPERATORS.games()}


def test_an_optional_choice_may_stay_empty():
    assert api.odds_at("housebets", "flip", calls="HHT")["pays"]["0"] == "7/8"
