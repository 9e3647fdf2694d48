import subprocess
from decimal import Decimal

import pytest

from tests.support.known import ROUNDS, SEED, known


def ask(client, game, inputs):
    return client.get(f"/verify/fairhand/{game}/", {**inputs, "format": "json"})


OTHER = {"hilo": "2C", "rps": "paper", "flip": "tails", "dice": "50.01", "limbo": "1.31"}
each_round = pytest.mark.parametrize("round_", ROUNDS, ids=lambda r: f"{r.game}-{r.nonce}")


@each_round
def test_a_known_round_verifies_without_a_database(client, round_):
    answer = ask(client, round_.game, round_.inputs()).json()
    assert answer["verdict"] == "verified"
    assert answer["outcomes"] == round_.outcomes.split(",")
    assert (answer["multiplier"], answer["payout"]) == (round_.multiplier, round_.payout)


@each_round
def test_its_doctored_twins_do_not(client, round_):
    twins = {
        "commitment": {"commitment": "ab" * 32},
        "payout": {"payout": str(Decimal(round_.payout) + Decimal("0.000001"))},
        "outcomes": {"claimed": OTHER[round_.game]},
    }
    for name, change in twins.items():
        answer = ask(client, round_.game, round_.inputs(**change)).json()
        assert answer["verdict"] == "mismatch"
        assert name in [check["name"] for check in answer["checks"] if not check["ok"]]


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({"commitment": ""}, "computed"),
        ({"claimed": "", "payout": ""}, "computed"),
        ({"server_seed": ""}, "incomplete"),
        ({"moves": "", "payout": "", "claimed": "Rock, paper"}, "verified"),
        ({"moves": "rock,cashout"}, "mismatch"),
        ({"claimed": "rock,paper,scissors"}, "mismatch"),
    ],
)
def test_the_verdict_follows_what_was_given(client, change, verdict):
    assert ask(client, "rps", known(11).inputs(**change)).json()["verdict"] == verdict


@pytest.mark.parametrize(
    ("field", "at_limit", "past_it"),
    [
        ("nonce", str(2**63 - 1), str(2**63)),
        ("nonce", "0", "-1"),
        ("server_seed", "a" * 1024, "a" * 1025),
        ("count", "2000", "2001"),
        ("moves", ",".join(["rock"] * 2000), ",".join(["rock"] * 2001)),
        ("moves", "rock", "lizard"),
        ("commitment", "a" * 64, "g" * 64),
        ("edge", "5", "5.01"),
        ("rules", "1", "2"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_names_its_field(client, field, at_limit, past_it):
    assert ask(client, "rps", known(11).inputs(**{field: at_limit})).status_code == 200
    response = ask(client, "rps", known(11).inputs(**{field: past_it}))
    assert (response.status_code, list(response.json()["errors"])) == (400, [field])


@pytest.mark.parametrize("seed", ["café 7", "'; echo $(id) `id` %s\\n", "-n", "a\tb"])
def test_the_shell_lines_reproduce_the_working(client, seed):
    inputs = {"server_seed": SEED, "client_seed": seed, "nonce": 1, "count": 1}
    commitment, draw = ask(client, "hilo", inputs).json()["steps"]
    for step, name in ((commitment, "SHA-256 of the server seed"), (draw, "HMAC-SHA256")):
        printed = subprocess.check_output(["bash", "-c", step["command"]], text=True)
        assert printed.split()[1:] == [step["values"][name]]


def test_the_page_takes_a_post_and_shows_the_arithmetic(stranger):
    page = stranger.post("/verify/fairhand/rps/", known(11).inputs())
    assert page.read("#verdict h2") == "Verified"
    assert "floor2(1.97^2) = 3.88" in page.text
