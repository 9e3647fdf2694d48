import pytest

from tests.verifier.paste.known import FOUR, OTHER, ROLL
from verifier import api


def test_a_fit_names_the_houses_and_links_on(stranger):
    answer = api.verify("any", "dice", **FOUR, claimed=ROLL)
    assert {"stake", "shuffle", answer["operator"]} <= set(answer["fits"])
    assert "fairhand" not in answer["fits"]
    link = stranger.post("/verify/any/dice/", FOUR | {"claimed": ROLL}).soup.select_one(".hint a")
    assert stranger.get(link["href"]).read("#verdict h2") == "Verified"


def test_a_fit_that_luck_would_often_give_is_no_pass():
    pocket = api.verify("stake", "roulette", **FOUR)["outcomes"][0]
    answer = api.verify("any", "roulette", **FOUR, claimed=pocket)
    assert (answer["verdict"], answer["missing"]) == ("computed", ["operator"])


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, "verified"),
        ({"commitment": ""}, "computed"),
        ({"commitment": OTHER}, "computed"),
        ({"payout": "5", "stake": "1"}, "computed"),
        ({"claimed": ""}, "computed"),
        ({"client_seed": "another"}, "incomplete"),
        ({"server_seed": ""}, "incomplete"),
        ({"nonce": "x"}, "invalid"),
    ],
)
def test_only_a_tied_fit_beyond_luck_passes_and_nobody_is_accused(change, verdict):
    drawn = ",".join(api.verify("stake", "keno", **FOUR)["outcomes"])
    assert api.verify("any", "keno", **FOUR | {"claimed": drawn} | change)["verdict"] == verdict
