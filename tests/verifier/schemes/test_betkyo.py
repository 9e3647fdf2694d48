import pytest

from tests.support.digests import verify_with_digest
from tests.support.known import COMMITMENT, SEED, known
from verifier.engine.scheme import MAY_BE_OURS
from verifier.schemes import betkyo

PAIR = {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": "betkyo", "nonce": "1"}


# The answers published at github.com/betkyo-open-labs/provably-fair-verifier.
@pytest.mark.parametrize(
    ("game", "outcomes", "wrong"),
    [
        ("limbo", "1.86", "1.87"),
        ("roulette", "17", "18"),
        ("sicbo", "3,2,1", "3,2,2"),
        ("koban", "omote,omote,omote,ura,omote", "omote,ura"),
    ],
)
def test_a_known_answer_verifies_and_its_doctored_twins_do_not(check_known, game, outcomes, wrong):
    check_known("betkyo", game, PAIR, outcomes, wrong)


def test_rock_paper_scissors_is_the_house_ladder_and_admits_it_is_untested():
    scheme = betkyo.OPERATOR.scheme("rps")
    assert scheme.verify(known(11).inputs()).verdict == "verified"
    underpaid = scheme.verify(known(11).inputs(payout="9.71"))
    assert (underpaid.verdict, underpaid.notes) == ("mismatch", [MAY_BE_OURS])
    assert "no known answer" in scheme.evidence


def test_a_range_of_house_recipe_rounds_lists_each_nonce():
    inputs = known(11).inputs(nonce="10", rounds="2", count="4", moves="", payout="", claimed="")
    listing = betkyo.OPERATOR.scheme("rps").verify(inputs).listing
    assert listing[1:] == [{"nonce": "11", "outcomes": known(11).outcomes}]


def limbo(draw, **inputs):
    return verify_with_digest("betkyo", "limbo", draw.to_bytes(8), **inputs)


def test_limbo_stays_between_its_bounds():
    assert (limbo(0).outcomes, limbo(2**64 - 1).outcomes) == (["1.00"], ["10000.00"])


@pytest.mark.parametrize("draw", [2**63 - 1, 2**63 - 100])
def test_the_last_digit_that_doubles_give_is_accepted_and_named(draw):
    # u is just under a half, and exactly a half as a double.
    report = limbo(draw, claimed="1.98")
    assert (report.outcomes, report.verdict) == (["1.97"], "verified")
    assert "floating-point" in report.notes[0]
    assert limbo(draw, claimed="1.96").verdict == "mismatch"


def test_the_dice_are_drawn_with_their_pips(client):
    page = client.get("/verify/betkyo/sicbo/", PAIR).text
    dice = page.split('aria-label="A die showing')[1:]
    assert [die.split("</svg>")[0].count("<circle") for die in dice] == [3, 2, 1]
