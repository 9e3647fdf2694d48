"""Whatever a paste lacks is asked for in one go, each question with its field."""

from random import Random

import pytest

from tests.support.claims import EVERY_GAME, honest
from tests.support.known import SEED
from tests.support.pages import answers_to
from verifier.schemes import OPERATORS

# Nothing public lets us check the beacon of a Skin.Club battle, so no answer settles one.
LISTED = [each for each in EVERY_GAME if each[0] != "custom" and each != ("skin-club", "battle")]
# No question is put about these: they have a default, or are found from the rest.
UNASKED = ("era", "edge", "pricing", "version", "bought")


def verdict(page):
    return page.soup.select_one("#verdict")["data-verdict"]


def ask_once(stranger, operator, game, told):
    """Tell only these names, and then answer the questions that come, once."""
    inputs, claims = honest(operator, game, Random(f"{operator} {game}"))
    truth = {"operator": operator, "game": game, **inputs, **claims}
    first = {name: truth[name] for name in (*told, *UNASKED) if name in truth}
    page = stranger.post("/verify/", first)
    if verdict(page) == "verified":
        return page
    asked = {each["name"] for each in page.soup.select("#questions [name]:not([type=hidden])")}
    missing = stranger.client.post("/verify/", first | {"format": "json"}).json()["missing"]
    assert missing
    assert set(missing) <= asked
    assert all(page.soup.select(f"#questions label[for=ask_id_{name}]") for name in asked)
    return stranger.post("/verify/", answers_to(page, truth))


@pytest.fixture(autouse=True)
def short_walks(monkeypatch):
    monkeypatch.setattr("verifier.views.walks.WEB_LINKS", 50_000)


@pytest.mark.slow
@pytest.mark.parametrize(("operator", "game"), LISTED)
def test_one_answer_settles_a_round_of_every_game(stranger, operator, game):
    told = ("operator", "game", "server_seed", "hash", "payout")
    assert verdict(ask_once(stranger, operator, game, told)) == "verified"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("operator", "game"), [each for each in LISTED if OPERATORS[each[0]].scheme(each[1]).is_on_pair]
)
def test_one_answer_is_enough_with_no_operator_or_game_named(stranger, operator, game):
    assert verdict(ask_once(stranger, operator, game, ("server_seed", "payout"))) == "verified"


@pytest.mark.parametrize("named", [("operator", "game"), ("operator",), ("game",), ()])
def test_a_mines_bet_takes_one_more_submission(stranger, named):
    told = (*named, "server_seed", "commitment", "client_seed", "nonce", "payout")
    page = ask_once(stranger, "stake", "mines", told)
    assert (verdict(page), page.soup.select("#questions")) == ("verified", [])


@pytest.mark.parametrize(("operator", "game"), [("stake", "dice"), ("fairhand", "dice")])
def test_a_right_roll_is_said_first_and_then_the_whole_bet_is_asked_for(stranger, operator, game):
    inputs, claims = next(
        each
        for seed in range(99)
        if float((each := honest(operator, game, Random(seed)))[1]["payout"])
    )
    told = {name: inputs[name] for name in ("server_seed", "commitment", "client_seed", "nonce")}
    told |= {"operator": operator, "game": game, "payout": claims["payout"]}
    page = stranger.post("/verify/", told | {"claimed": claims["claimed"]})
    asked = {each["name"] for each in page.soup.select("#questions [name]:not([type=hidden])")}
    assert asked == {"target", "condition" if operator == "stake" else "side", "stake"}
    assert page.read("#verdict > p").startswith(f"Your roll of {claims['claimed']} is right.")

    no_stake = stranger.post("/verify/", answers_to(page, inputs | {"stake": ""}))
    assert verdict(no_stake) == "computed"
    assert verdict(stranger.post("/verify/", answers_to(page, inputs))) == "verified"
    assert (
        verdict(stranger.post("/verify/", answers_to(page, inputs | {"stake": "9"}))) == "mismatch"
    )


def test_a_commitment_is_not_failed_before_the_operator_is_known(stranger):
    given = {"server_seed": SEED, "commitment": "ab" * 32, "client_seed": "a", "nonce": "1"}
    page = stranger.post("/verify/", given)
    assert verdict(page) == "incomplete"
    named = answers_to(page, {"operator": "stake", "game": "dice"})
    assert verdict(stranger.post("/verify/", named)) == "mismatch"
