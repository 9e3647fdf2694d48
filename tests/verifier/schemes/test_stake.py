import hashlib
import hmac
import re
from urllib.parse import urlencode

import pytest

from verifier.engine.recipes import Seeds
from verifier.schemes import stake

# Stake's calculator, as recorded by github.com/provably-fair-betting/verifierform-stake.
# game -> server seed, client seed, nonce, parameters, outcomes, a wrong claim
# fmt: off
KNOWN = {
    "dice": ("f2ac89b608eeb01312d115bce6741b32", "86ff027f15c48241af7f54a726690ee7", 0, {}, "28.07", "28.08"),
    "limbo": ("5c5c42b55822f994bd955a4416775190", "40cea334816e7a68ed62d208ce4a2572", 0, {}, "17.41", "17.42"),
    "roulette": ("f7b51b19a4563681f2c1e00ef747884a", "94ffb08138facf8cffa9c376d703aaed", 0, {}, "33", "32"),
    "hilo": ("412780c6e08859f955318b5c7c75e288", "54560a34f054ad0c19edac66cf6b8e45", 0, {}, "8D,6S,5S,5C,QC,KS,9S,8H,9D,7D,JC,2H", "6S,8D"),
    "blackjack": ("28ca8b5734401f5236ccb305e4526d07", "b42fa130a68dfe8133fa268d5fb34cbe", 6, {}, "AH,7S,3H,6C", "AH,7S,3H,6D"),
    "baccarat": ("3c382bcdaa7a266bb839405f8a5c0440", "9d1a65292e3273961d48aa30ce87d0e2", 0, {}, "QS,10D,5S,JH,9H,KS", "QH"),
    "rps": ("b3f276eca635f24d58e8f3822ba1d15c", "ae8378fe6eadaa711af43746ea6766e0", 0, {}, "paper,rock,scissors", "paper,paper"),
    "flip": ("8b9c7cf18c001dfb7ea6f6fe52f3df95", "247e90a65d07b3c4d629ada402918f03", 4, {}, "tails,heads,tails,tails", "heads"),
    "mines": ("5ff5c610e633b2a91c46d1be1f74286b", "854581b6f52eaa86503f1dc6433655f9", 2, {"mines": "3"}, "13,16,22", "13,16"),
    "keno": ("ae1581dc89398cb8fdb84f0a2c64e816", "971f4d5c49eb1111385e9309d105227f", 0, {}, "1,7,9,12,14,16,21,23,30,39", "1,7,9,12,14,16,21,23,30,40"),
    "diamonds": ("5f6de4c2f18ecbbfc1919851cd0770b7", "7dbf887dbe97259c5e48b76afa459c06", 0, {}, "blue,yellow,green,pink,yellow", "blue,yellow,green,pink"),
    "plinko": ("0c8f48139d81447799a5310edb9e5aac", "0beeaafc2e5364be411d4b7279923662", 6, {"rows": "14"}, "9", "5"),
    "wheel": ("734db4b5d75c339f037ba64ac5ecada3", "bb0f7423c07974b393e4f03d86c6c6d8", 4, {"segments": "50"}, "27", "28"),
}
# fmt: on


def inputs(game, **changes):
    seed, client_seed, nonce, params, *_ = KNOWN[game]
    commitment = hashlib.sha256(seed.encode()).hexdigest()
    pair = {"server_seed": seed, "commitment": commitment, "client_seed": client_seed}
    return {**pair, "nonce": str(nonce), **params, **changes}


def verify(game, **changes):
    return stake.OPERATOR.scheme(game).verify(inputs(game, **changes))


@pytest.mark.parametrize("game", KNOWN)
def test_a_known_answer_verifies_and_its_doctored_twins_do_not(check_known, game):
    check_known("stake", game, inputs(game), *KNOWN[game][4:])


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("mines", {"claimed": "22 13 16"}),
        ("diamonds", {"claimed": "Blue, yellow, green, orange, yellow"}),
        ("hilo", {"claimed": "8♦ 6♠", "count": "12"}),
        ("hilo", {"claimed": "8D,6S,5S", "count": "1"}),
        ("limbo", {"claimed": "x17,41"}),
    ],
)
def test_a_claim_is_read_as_players_write_it(game, changes):
    assert verify(game, **changes).verdict == "verified"


def test_float_noise_in_a_roll_passes_with_a_note_and_a_third_decimal_fails():
    report = verify("dice", claimed="28.069999999999997")
    assert report.verdict == "verified"
    assert "The result is 28.07." in report.notes[0]
    assert verify("dice", claimed="28.071").verdict == "mismatch"


def test_an_uncut_limbo_result_must_agree_in_every_decimal():
    seed, client_seed, *_ = KNOWN["limbo"]
    word = int.from_bytes(hmac.digest(seed.encode(), f"{client_seed}:0:0".encode(), "sha256")[:4])
    uncut = 0.99 * 2**24 / (word // 256 + 1)
    assert f"{uncut:.10f}".startswith(KNOWN["limbo"][4])
    report = verify("limbo", claimed=repr(uncut))
    assert report.verdict == "verified"
    assert "before it is cut" in report.notes[0]
    assert verify("limbo", claimed=repr(uncut + 1e-7)).verdict == "mismatch"


def test_the_recipes_give_draws_in_order_and_hold_at_their_edges():
    top = 2**32 - 1
    assert stake.mines([top, 0, 0]) == [24, 0, 1]
    assert stake.keno([top, top, 0]) == [40, 39, 1]
    assert stake.plinko([2**31, 2**31 - 1]) == [1, 0]
    assert (stake.flip(2**31), stake.flip(2**31 + 1)) == ("tails", "heads")
    assert (stake.dice(top), stake.limbo(top), stake.limbo(0)) == (10_000, 100, 99 * 2**24)
    assert len(stake.words(Seeds("a", "b", 0), 9)) == 9


def test_a_range_of_nonces_comes_as_csv(client):
    response = client.get("/verify/stake/dice/", inputs("dice", rounds=5, format="csv"))
    lines = response.getvalue().decode("utf-8-sig").split()
    assert [lines[0], *lines[1::2]] == ["nonce,outcomes", "0,28.07", "2,5.86", "4,9.66"]


@pytest.mark.parametrize(
    ("game", "field", "at_limit", "past_it"),
    [
        ("mines", "mines", "24", "25"),
        ("mines", "mines", "1", ""),
        ("mines", "claimed", "24", "25"),
        ("keno", "rounds", "200", "201"),
        ("plinko", "rows", "16", "17"),
        ("wheel", "segments", "10", "0"),
        ("roulette", "claimed", "36", "37"),
        ("hilo", "count", "2000", "2001"),
    ],
)
def test_bad_input_names_its_field(game, field, at_limit, past_it):
    assert verify(game, **{field: at_limit}).errors == {}
    assert list(verify(game, **{field: past_it}).errors) == [field]


def test_a_range_stops_at_the_highest_nonce():
    assert len(verify("dice", nonce=str(2**63 - 2), rounds="2").listing) == 2
    assert list(verify("dice", nonce=str(2**63 - 2), rounds="3").errors) == ["rounds"]


@pytest.mark.parametrize("game", ["mines", "keno", "plinko", "roulette", "wheel"])
def test_the_picture_marks_the_result(client, game):
    page = client.get(f"/verify/stake/{game}/", inputs(game)).text
    assert re.findall(r'data-marked="(\d+)"', page) == KNOWN[game][4].split(",")


# At low risk, slot 9 of 14 rows pays 1.1, and at high risk 0.3.
@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"claimed": "1.1×", "risk": "low"}, "verified"),
        ({"claimed": "0.3", "risk": "low"}, "mismatch"),
        ({"claimed": "1.1"}, "computed"),
        ({"claimed": "130"}, "computed"),
    ],
)
def test_a_multiplier_given_as_the_result_is_compared_as_one_or_left_unchecked(changes, verdict):
    report = verify("plinko", **changes)
    assert (report.verdict, list(report.unchecked)) == (
        verdict,
        ["claimed"] * (verdict == "computed"),
    )


def test_a_whole_multiplier_that_could_be_a_place_is_not_failed():
    # Segment 27 of 50 pays nothing at high risk.
    assert verify("wheel", claimed="0").verdict == "computed"
    assert verify("wheel", claimed="0", multiplier="0", risk="high").verdict == "mismatch"


@pytest.mark.parametrize(
    ("payout", "verdict"),
    [("3.30000001", "verified"), ("3.3001", "mismatch"), ("3.27", "mismatch"), ("0", "mismatch")],
)
def test_a_payout_must_be_right_to_a_millionth(payout, verdict):
    bet = {"claimed": "28.07", "target": "30", "condition": "below", "stake": "1"}
    assert verify("dice", **bet, payout=payout).verdict == verdict


def test_a_claim_that_cannot_be_checked_is_named_and_is_no_pass():
    bet = {"claimed": "28.07", "target": "49", "condition": "below", "stake": "1", "payout": "2.02"}
    for inputs, why in ((bet, "too_few_decimals"), (bet | {"target": ""}, "choice_needed")):
        report = verify("dice", **inputs)
        assert (report.verdict, report.unchecked["payout"].code) == ("computed", why)


def test_parameters_are_read_in_any_case_and_others_are_named(client):
    def ask(query):
        pair = urlencode(inputs("dice", claimed="28.07", target="30", condition="below"))
        return client.get(f"/verify/stake/dice/?{pair}&format=json&{query}").json()

    assert ask("Status=lost")["verdict"] == "mismatch"
    assert ask("status=lost&status=won")["codes"]["errors"] == {"status": "given_twice"}
    other = ask("STATUS=won&profit=9")
    assert (other["verdict"], other["codes"]["notes"]) == ("verified", ["ignored"])
    assert "profit" in other["notes"][0]
