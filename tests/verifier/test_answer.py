"""What the answer to one round opens with, and what it asks next."""

import hmac
from hashlib import sha256
from urllib.parse import urlencode

import pytest

from tests.support.pages import answers_to
from verifier import api
from verifier.cli.verify import main

pytestmark = pytest.mark.django_db

SEED = "5e" * 32
DIGEST = hmac.digest(SEED.encode(), b"mine:3:0", "sha256")
ROLL = f"{int.from_bytes(DIGEST[:4]) * 10_001 // 2**32 / 100:.2f}"  # Stake's published recipe
UNTIED = {"server_seed": SEED, "client_seed": "mine", "nonce": "3", "claimed": ROLL}
ROUND = UNTIED | {"commitment": sha256(SEED.encode()).hexdigest()}
BET = {"target": "49.5", "condition": "below" if float(ROLL) < 49.5 else "above"}
BET |= {"target": "50.5"} if BET["condition"] == "above" else {}
WIN = ROUND | BET | {"stake": "10"}  # at ×2


def opened(visitor, inputs):
    return visitor.get(f"/verify/stake/dice/?{urlencode(inputs)}")


def asked(page):
    return [each["name"] for each in page.soup.select("#questions [name]:not([type=hidden])")]


def test_a_right_roll_is_said_first_and_the_bet_is_asked_for_in_place(stranger):
    page = opened(stranger, ROUND | {"payout": "20"})
    assert page.read("#verdict h2") == "Not fully checked"
    assert page.read(".known") == f"Your roll of {ROLL} is right."
    assert page.read("#next-step").startswith("To check the payout too, add your bet: ")
    assert page.read("#verdict .unchecked") == "Not checked: the payout."
    assert set(asked(page)) == {"target", "condition", "stake"}
    assert not page.soup.select("#verdict.verified, #working[open]")

    finished = opened(stranger, answers_to(page, WIN))
    assert finished.read(".known").endswith("The payout of 20.00 is right.")
    assert finished.soup.select("#verdict.verified")


def test_a_pass_without_a_payout_says_that_none_was_checked(stranger):
    assert "No payout was given, so none was checked." in opened(stranger, ROUND).read(".known")


def test_a_short_payout_is_told_in_money_with_what_to_do(stranger):
    page = opened(stranger, WIN | {"payout": "9.90000000", "multiplier": "0.99"})
    assert page.read(".known") == "You were paid 9.90, and this bet pays 20.00."
    assert "casino" in page.read("#next-step")
    assert page.soup.select("#verdict.mismatch")


@pytest.mark.parametrize(("claimed", "verdict"), [(ROLL, "computed"), ("100.00", "mismatch")])
def test_with_no_commitment_the_doubt_leads_and_nothing_is_red(stranger, claimed, verdict):
    page = opened(stranger, UNTIED | {"claimed": claimed})
    assert page.read(".known").startswith("Nothing shows yet that this server seed was fixed")
    assert "right" not in page.read(".known")
    assert asked(page) == ["commitment"]
    assert not page.soup.select("#verdict.mismatch, #verdict.verified")
    assert page.soup.select_one("#verdict")["data-verdict"] == verdict


def test_a_bare_hash_is_named_by_its_house_and_round(stranger):
    known = "3ba12a9bc2deba608d678a2a449ca7874c4df22588eb593e5150b6f3caf9f81d"
    page = stranger.post("/verify/", {"q": known})
    assert page.read(".known") == "This is Bustabit's round 5,728,987, which crashed at ×7.29."
    assert (page.read("h1"), asked(page)) == ("Bustabit: Crash", ["claimed"])
    assert asked(stranger.get(f"/verify/any/crash/?hash={known}")) == ["claimed"]


@pytest.mark.parametrize(
    ("wrong", "name"),
    [({"server_seed": ROUND["commitment"]}, "server_seed"), ({"nonce": "x"}, "nonce")],
)
def test_a_wrong_value_is_put_right_inside_the_answer(stranger, wrong, name):
    page = opened(stranger, ROUND | wrong)
    assert asked(page) == [name]
    assert opened(stranger, answers_to(page, ROUND)).read("#verdict h2") == "Verified"


@pytest.mark.parametrize("inputs", [UNTIED, ROUND | {"payout": "20"}, WIN | {"payout": "1"}])
def test_the_page_the_json_and_the_command_say_the_same_in_the_same_order(stranger, capsys, inputs):
    page, answer = opened(stranger, inputs), api.verify("stake", "dice", **inputs)
    known, step = page.read(".known"), page.read("#next-step")
    assert answer["summary"].startswith(f"{known} {step}")
    main(["stake", "dice", *(f"--{n.replace('_', '-')}={text}" for n, text in inputs.items())])
    first, second, *_, last = capsys.readouterr().out.splitlines()
    assert first.endswith(known)
    assert step in second
    assert last == f"{answer['verdict']}: {known}"
