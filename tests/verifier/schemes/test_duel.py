import pytest

from tests.support.digests import verify_with_digest, words
from verifier.schemes import duel


def pair(server_seed, commitment, client_seed, **more):
    seeds = {"server_seed": server_seed, "commitment": commitment, "client_seed": client_seed}
    return {**seeds, "nonce": "0", **more}


# Real bets, recorded by github.com/ProvablyFair-org.
BETS = {
    "dice": pair(
        "528555039caf67c0219c9537cf6626c63cb0bfa384b72571410e522773270eb5",
        "91afc2eb50c2c801865a533f7b2a3177fc46bda00fcb500bd290ff73f09e1832",
        "bRNvtSn0hp2uVFRe",
    ),
    "limbo": pair(
        "7a3b7d8e935810ccff93a711a217fb041231e15cc4d9d84ad83dde6982c23205",
        "6da4c8020d776be303c9e727017b8023e5a6c27a58b43174a2556eaf27197eed",
        "6MAdd35Ffi5AfC7A",
    ),
    "mines": pair(
        "1cdcd1d16090b08915c3bf8da241aa5db94605244449f8fd67cf92e7f21eb0f7",
        "f85bab9377e3e732e93d8f47b2c952f1294f1a2c7aca469ab88d90cb33728173",
        "Bw2ll1YE0PQa1CGz",
        mines="3",
    ),
}


def verify(game, **changes):
    return duel.OPERATOR.scheme(game).verify({**BETS[game], **changes})


@pytest.mark.parametrize(
    ("game", "outcomes", "wrong"),
    [
        ("dice", "42.34", "42.35"),
        ("limbo", "2.221402", "2.221403"),
        ("mines", "8,17,21", "8,17,22"),
    ],
)
def test_a_real_bet_verifies_and_its_doctored_twins_do_not(check_known, game, outcomes, wrong):
    check_known("duel", game, BETS[game], outcomes, wrong)


def test_limbo_shown_to_two_decimals_passes_with_a_note():
    report = verify("limbo", claimed="2.22x")
    assert report.verdict == "verified"
    assert "cut to 2 decimals" in report.notes[0]


@pytest.mark.parametrize("claimed", ["2.23", "2.21", "2.2", "2.221400", "2.220000"])
def test_limbo_must_agree_in_every_decimal_shown(claimed):
    assert verify("limbo", claimed=claimed).verdict == "mismatch"


def test_a_word_that_would_favour_low_rolls_is_passed_over():
    limit = 429_453 * 10_001
    for first, roll in ((limit, "0.07"), (limit - 1, "100.00")):
        assert verify_with_digest("duel", "dice", words(first, 7)).outcomes == [roll]


def test_the_seed_is_bytes_so_its_case_does_not_count():
    seed = BETS["dice"]["server_seed"].upper()
    assert verify("dice", server_seed=seed, claimed="42.34").verdict == "verified"


@pytest.mark.parametrize("seed", ["ab" * 31, "g" * 64])
def test_a_seed_that_is_not_32_bytes_is_refused(seed):
    assert "64 hex digits" in verify("dice", server_seed=seed, commitment="").errors["server_seed"]
    assert verify("dice", server_seed=seed).verdict == "incomplete"


def test_every_swap_of_the_shuffle_counts_towards_the_limit():
    assert len(verify("mines", rounds="83").listing) == 83
    assert "at most 83" in verify("mines", rounds="84").errors["rounds"]
