"""A casino that we do not cover gets all that hashing can say, and neither a pass nor a failure."""

import hashlib
import hmac
from random import Random

import pytest

from tests.support.claims import honest
from tests.support.pages import answers_to

# DiceCity's published examples, of its dice and its crash.
SEED = "9c1f4e7a2b8d3065f1a7c4e92d0b6f38a5e1c7d94b2f6083e7a1d5c9f3b8e026"
LINK = "99e2736d1beda4186f0465ffd0c94977860023cdea1eb74d0e0ee32eb23fa555"
DICE = {
    **{"operator": "custom", "game": "dice", "server_seed": SEED, "client_seed": "lucky-street-7"},
    **{"commitment": hashlib.sha256(SEED.encode()).hexdigest(), "nonce": "42", "claimed": "51.10"},
}


@pytest.fixture
def ask(stranger, monkeypatch):
    monkeypatch.setattr("verifier.views.walks.WEB_LINKS", 50_000)

    def as_json(given):
        answer = stranger.client.post("/verify/", given | {"format": "json"}).json()
        is_untied = "commitment_not_recognised" in answer["codes"]["notes"]
        verdict = "computed" if answer["recipe_of"] and not is_untied else "incomplete"
        assert (answer["verdict"], answer["codes"]["summary"]) == (verdict, "unlisted")
        assert answer["operator"] is None
        return answer

    return as_json


def earlier(link, links, as_bytes=False):
    for _ in range(links):
        link = hashlib.sha256(bytes.fromhex(link) if as_bytes else link.encode()).hexdigest()
    return link


def own_roll(nonce):
    """By a recipe of no listed house."""
    digest = hmac.digest(SEED.encode(), f"{nonce}|lucky-street-7".encode(), "sha512")
    return f"{int.from_bytes(digest[:4]) % 10_000 / 100:.2f}"


def test_a_copied_recipe_is_named_with_its_luck_and_the_commitment_holds(ask):
    answer = ask(DICE)
    assert (answer["recipe_of"], answer["outcomes"]) == ("stake", ["51.10"])
    assert [(check["name"], check["ok"]) for check in answer["checks"]] == [("commitment", True)]
    assert "1 time in" in answer["hints"][0]


@pytest.mark.parametrize(
    "false", [{"claimed": "51.11"}, {"commitment": "ab" * 32}, {"payout": "9"}]
)
def test_what_does_not_fit_accuses_no_one(ask, false):
    answer = ask(DICE | false)
    assert all(check["ok"] for check in answer["checks"])
    assert (answer["recipe_of"] is None) == ("claimed" in false)


@pytest.mark.parametrize("as_bytes", [False, True])
@pytest.mark.parametrize("links", [1, 1_204])
def test_two_hashes_are_so_many_links_apart_in_either_order(ask, links, as_bytes):
    other = earlier(LINK, links, as_bytes)
    for one, two in ((LINK, other), (other, LINK)):
        given = {"operator": "custom", "game": "crash", "hash": one, "previous_hash": two}
        assert ask(given)["links"] == links


def test_a_long_walk_goes_on_from_where_it_stopped(ask, stranger):
    given = {"operator": "custom", "hash": LINK, "previous_hash": earlier(LINK, 60_000)}
    assert "not_linked" in ask(given)["codes"]["notes"]
    page = stranger.post("/verify/", given)
    assert page.read("#questions button") == "Walk on"
    assert "60,000 links apart" in stranger.post("/verify/", answers_to(page, {})).read("#verdict")


def test_a_crash_round_is_tried_under_known_formulas_once_its_salt_is_given(ask, stranger):
    page = stranger.post("/verify/", {"operator": "custom", "game": "crash", "hash": LINK})
    answer = ask(answers_to(page, {"salt": "pf-vector-crash-salt", "claimed": "1.72"}))
    assert answer["recipe_of"]
    assert answer["outcomes"] == ["1.72"]


@pytest.mark.slow
def test_the_bets_that_it_asks_for_are_enough_to_find_a_new_recipe(ask, stranger):
    given = DICE | {"claimed": own_roll(42)}
    needed = ask(given)["bets_needed"]
    more = "\n".join(f"{nonce} {own_roll(nonce)}" for nonce in range(needed))
    assert "recipe" not in ask(given | {"more": f"42 {own_roll(42)}\n" * needed})

    page = stranger.post("/verify/", answers_to(stranger.post("/verify/", given), {"more": more}))
    assert "We found a recipe" in page.read("#verdict")
    assert stranger.get(page.soup.select_one(".hint a")["href"]).read("#verdict h2") == "Verified"


def test_a_line_that_is_no_bet_is_named_and_kept(stranger):
    page = stranger.post("/verify/", DICE | {"more": "43 12.50\n\nforty 1"})
    assert page.read("#error_more").startswith("Line 3 ")
    assert page.read("#id_more") == "43 12.50 forty 1"


def test_whole_rolls_say_less_and_so_more_of_them_are_asked_for(ask):
    assert ask(DICE | {"claimed": "51"})["bets_needed"] > ask(DICE)["bets_needed"]


def test_a_recipe_found_on_a_chain_leads_to_a_check_that_accuses_no_one(stranger):
    def point(link):
        h = int.from_bytes(hmac.digest(link.encode(), b"salty", "sha256")[:4])
        return f"{max(100, 97 * 2**32 // (h + 1)) / 100:.2f}"

    links = [earlier(LINK, back) for back in range(1, 9)]
    given = {"operator": "custom", "game": "crash", "hash": LINK, "previous_hash": links[4]}
    given |= {"salt": "salty", "claimed": point(LINK)}
    more = "\n".join(f"{link} {point(link)}x" for link in links)
    page = stranger.post("/verify/", given | {"more": more})
    assert "5 links apart" in page.read("#verdict")
    check = stranger.get(page.soup.select_one(".hint a")["href"])
    assert check.read("#verdict h2") == "Not fully checked"
    assert "recomputes as shown" in check.read("#verdict")


def test_a_games_settings_are_asked_for_with_the_game(ask, stranger):
    inputs, claims = honest("stake", "mines", Random(1))
    told = {name: inputs[name] for name in ("server_seed", "commitment", "client_seed", "nonce")}
    page = stranger.post("/verify/", told | {"operator": "custom"})
    assert ask(answers_to(page, inputs | claims | {"game": "mines"}))["recipe_of"] == "stake"
