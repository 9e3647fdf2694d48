import hashlib
import hmac
import re

import pytest

from tests.support.known import COMMITMENT, SEED, known
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS
from verifier.verify import NO_CAUSE, verify


def pair(seed, client_seed, nonce, claimed, **more):
    commitment = hashlib.sha256(seed.encode()).hexdigest()
    seeds = {"server_seed": seed, "commitment": commitment, "client_seed": client_seed}
    return {**seeds, "nonce": str(nonce), "claimed": claimed, **more}


def first_word(seed, message):
    return int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256")[:4])


def stake_roll(seed, client_seed):
    roll = first_word(seed, f"{client_seed}:0:0") * 10_001 // 2**32
    return pair(seed, client_seed, 0, f"{roll // 100}.{roll % 100:02}")


# Stake's calculator, as recorded by github.com/provably-fair-betting/verifierform-stake.
S, CLIENT = "f2ac89b608eeb01312d115bce6741b32", "86ff027f15c48241af7f54a726690ee7"
DICE = pair(S, CLIENT, 2, "5.86")
MINES = pair(
    "5ff5c610e633b2a91c46d1be1f74286b", "854581b6f52eaa86503f1dc6433655f9", 2, "", mines="3"
)


def check(inputs, operator="stake", game="dice"):
    return verify(OPERATORS[operator], OPERATORS[operator].scheme(game), inputs, Walker())


def diagnosed(inputs, operator="stake", game="dice"):
    """The one hint's message, and the verdict that its fix leads to."""
    report = check(inputs, operator, game)
    # Only a seed that has the form of one can be accused.
    is_whole = re.fullmatch("[0-9a-f]+", inputs["server_seed"], 0 if inputs["commitment"] else re.I)
    assert report.verdict == ("mismatch" if is_whole else "incomplete")
    (hint,) = report.hints
    fixed = {"operator": operator, "game": game, **inputs, **hint.fix}
    return hint.message, check(fixed, fixed["operator"], fixed["game"]).verdict


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"server_seed": CLIENT, "client_seed": S}, "client seed are swapped"),
        ({"server_seed": S + " "}, "server seed has a stray space"),
        ({"server_seed": f"{S[:9]} {S[9:]}"}, "server seed has a stray space"),
        ({"server_seed": S + "\u200b"}, "invisible character"),
        ({"server_seed": f"“{S}”"}, "stray quotes"),
        ({"server_seed": S.upper()}, "upper case"),
        ({"server_seed": f' "{S.upper()}"'}, "stray quotes and upper case"),
        ({"client_seed": " " + CLIENT}, "client seed has a stray space"),
        ({"server_seed": f'"{S}"', "client_seed": f'"{CLIENT}"'}, "client seed has stray quotes"),
        ({"nonce": "3"}, "nonce 2 gives"),
        ({"nonce": "1"}, "nonce 2 gives"),
    ],
)
@pytest.mark.parametrize("committed", [True, False])
def test_a_slip_is_named_and_its_fix_clears_the_mismatch(change, cause, committed):
    message, verdict = diagnosed({**DICE, **change, **({} if committed else {"commitment": ""})})
    assert cause in message
    assert verdict == ("verified" if committed else "computed")


def test_a_repaired_seed_does_not_excuse_a_wrong_result():
    message, verdict = diagnosed({**DICE, "server_seed": S + " ", "claimed": "77.77"})
    assert ("another check still fails" in message, verdict) == (True, "mismatch")


def test_the_commitment_given_as_the_seed_is_told_to_rotate():
    report = check({**DICE, "server_seed": DICE["commitment"].upper()})
    assert (report.verdict, report.outcomes, report.notes) == ("incomplete", [], [])
    assert "is its hash" in report.summary
    assert "rotating reveals" in report.summary


@pytest.mark.parametrize(
    "change",
    [
        {"server_seed": S[:20]},
        {"server_seed": f"{S[:8]}…{S[-8:]}"},
        {"server_seed": f"{S[:20]}...", "commitment": ""},
        {"client_seed": f"{CLIENT[:12]}…"},
    ],
)
def test_a_seed_as_a_screen_shortens_it_gives_no_result(change):
    report = check(DICE | change)
    assert (report.verdict, report.outcomes, report.summary.code) == (
        "incomplete",
        [],
        "shortened_seed",
    )


def test_the_page_leads_with_a_repair_only_where_luck_cannot_explain_the_fit(stranger):
    slip = stranger.post("/verify/stake/dice/", DICE | {"server_seed": S + " "})
    assert slip.read("#verdict h2") == "It fits once corrected"
    assert not slip.soup.select(".mismatch, .result")
    tails = [first_word(S, f"{CLIENT}:{nonce}:0") <= 2**31 for nonce in range(20)]
    nonce = next(n for n in range(19) if tails[n + 1] and not tails[n])
    lucky = stranger.post("/verify/stake/flip/", pair(S, CLIENT, nonce, "tails"))
    assert lucky.read("#verdict h2") == "Mismatch"


def test_a_seed_and_its_commitment_in_each_others_place_are_exchanged():
    inputs = known(3).inputs(server_seed=COMMITMENT, commitment=SEED)
    message, verdict = diagnosed(inputs, "fairhand")
    assert ("its hash, the commitment, are swapped" in message, verdict) == (True, "verified")


def test_the_next_commitment_is_suggested_but_its_fix_is_no_pass():
    message, verdict = diagnosed({**DICE, "commitment": "ab" * 32})
    assert ("next commitment" in message, verdict) == (True, "computed")


def test_the_apostrophe_of_a_csv_cell_is_named():
    message, verdict = diagnosed({**stake_roll(S, "=1+1"), "client_seed": "'=1+1"})
    assert ("CSV" in message, verdict) == (True, "verified")


def test_a_repair_keeps_the_spaces_and_capitals_that_belong_to_a_seed():
    inputs = {**stake_roll(S, "Lucky 7"), "client_seed": ' "Lucky 7"'}
    assert check(inputs).hints[0].fix == {"client_seed": "Lucky 7"}


@pytest.mark.parametrize("operator", ["fairhand", "duel"])
def test_a_round_of_another_operator_is_sent_there(operator):
    message, verdict = diagnosed(stake_roll("ab" * 32, CLIENT), operator)
    assert ("Stake's recipe" in message, verdict) == (True, "verified")


def test_a_house_round_is_diagnosed_with_its_moves_and_payout():
    message, verdict = diagnosed(known(20).inputs(nonce="21"), "fairhand", "hilo")
    assert ("nonce 20 gives" in message, verdict) == (True, "verified")


def test_only_a_hint_that_could_fit_by_luck_says_so():
    tails = [first_word(S, f"{CLIENT}:{nonce}:0") <= 2**31 for nonce in range(20)]
    nonce = next(n for n in range(19) if tails[n + 1] and not tails[n])
    hint = check(pair(S, CLIENT, nonce, "tails"), game="flip").hints[-1]
    assert hint.fix == {"nonce": str(nonce + 1)}
    assert "could be luck" in hint.message
    assert "luck" not in diagnosed({**DICE, "nonce": "3"})[0]


def test_another_published_limbo_formula_is_a_hint_and_no_pass():
    words = ((nonce, first_word(S, f"{CLIENT}:{nonce}:0")) for nonce in range(10_000))
    nonce, word = next((n, w) for n, w in words if 99 * 2**32 // w > 99 * 2**24 // (w // 256 + 1))
    other = 99 * 2**32 // word
    report = check(pair(S, CLIENT, nonce, f"{other // 100}.{other % 100:02}"), game="limbo")
    assert report.verdict == "mismatch"
    assert "rounding variant: the published formula 0.99 × 2^32 / w" in report.hints[0].message


def test_mines_counted_from_one_or_given_in_part_are_named():
    message, verdict = diagnosed({**MINES, "claimed": "14,17,23"}, game="mines")
    assert ("counted from 1" in message, verdict) == (True, "verified")
    assert "needs all 3" in diagnosed({**MINES, "claimed": "16"}, game="mines")[0]


def test_dice_shown_sorted_are_named():
    message, verdict = diagnosed(pair(SEED, "betkyo", 1, "1,2,3"), "betkyo", "sicbo")
    assert ("another order" in message, verdict) == (True, "verified")


@pytest.mark.parametrize(
    ("inputs", "operator"),
    [
        ({**DICE, "claimed": "77.77"}, "stake"),
        ({**DICE, "claimed": "77.77", "commitment": "ab" * 32}, "stake"),
        ({**DICE, "claimed": "", "commitment": "ab" * 32}, "stake"),
        (known(3).inputs(payout="3.28", claimed=""), "fairhand"),
    ],
)
def test_a_doctored_round_gets_no_excuse(inputs, operator):
    report = check(inputs, operator)
    assert (report.verdict, report.hints, report.notes) == ("mismatch", [], [NO_CAUSE])
