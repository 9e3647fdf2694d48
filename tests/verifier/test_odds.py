import csv
from fractions import Fraction

import pytest

from verifier import api, prices
from verifier.chains.eras import ChainCrash
from verifier.schemes import OPERATORS

THEIRS = [(o.slug, s) for o in OPERATORS.values() for s in o.schemes if o.slug != "fairhand"]


def ask(stranger, path, **given):
    return stranger.client.get(path, {**given, "format": "json"})


def test_every_game_opens_on_a_whole_distribution_or_says_why_not(stranger):
    for slug, scheme in THEIRS:
        priced = prices.price(scheme, {})
        assert not priced.errors, (slug, scheme.game)
        assert priced.obstacle or sum(priced.chances.values()) == 1, (slug, scheme.game)


def test_mines_gives_the_chance_of_each_pay(stranger):
    answer = ask(stranger, "/odds/liqd/mines/", mines="5", opened="7").json()
    assert (answer["return"], answer["return_fraction"]) == ("99.00", "99/100")
    assert [row["one_in"] for row in answer["tables"]["pays"]] == ["5.00", "1.25"]
    page = stranger.get("/odds/liqd/mines/")
    assert "99.0000%" in page.read("#return")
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


def test_an_optional_choice_may_stay_empty():
    assert api.odds_at("housebets", "flip", calls="HHT")["pays"]["0"] == "7/8"
