import hashlib
import hmac
import re
from fractions import Fraction
from urllib.parse import urlencode

import pytest

from games.fair.fields import read_all
from tests.support.digests import verify_with_digest, words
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
    "prime-dice": ("f9aa75c7fb39ea34fb6bd43b99357479", "6bf42afdf7e5f6ca64c16736c750b24b", 0, {}, "23.22", "17.84"),
    "video-poker": ("51b5258b38fef00c9887b7ad6c728035", "6ec29c0c4180fd3f802534e6c98810ff", 0, {}, "5S,AS,JS,QS,JH,8D,5H,JD,KS,8H", "4C"),
    "dragon-tower": ("f0344667883e7628a041d8e500e6d203", "2a73709723181740d73e64233275c29c", 0, {"difficulty": "easy"}, "0 1 2,0 1 2,0 1 2,0 2 3,0 2 3,1 2 3,0 1 3,0 2 3,0 1 3", "1 2"),
    "moles": ("9ad3b1a17cb0221603ce4e1b84eb54ab", "d92549aa62e5091371536bf5ee9dfb21", 0, {"moles": "1"}, "5,0,1,4,1,2,1,5", "1 5"),
    "pump": ("d027ce5077bd62a2072de5521fcad8b7", "b39cea8e183258455750e51667d3aec0", 0, {"difficulty": "easy"}, "1.53", "1.27"),
    "chicken": ("b8f031e0928677105e302f4979d58911", "beb2f0d281049dd680fa1577861655cb", 0, {"difficulty": "easy"}, "2.45", "3.07"),
    "cases": ("e89f72064b8e4fbb5dd7f28da282e2a5", "15df5f1542e8e79ef16471326c26c471", 0, {"difficulty": "easy"}, "2.00", "0.00"),
    "bars": ("fdf5ba1da695bc3ac930aebc9f48d492", "decd704b830421ecbdfcc7ca209ad42d", 0, {"difficulty": "easy", "picks": "1"}, "0.60,0.40,0.40,3.00,3.00,0.60,1.20,0.40,0.60,0.40,0.60,1.50,1.20,1.50,0.60,0.40,0.40,0.40,0.40,0.60,0.40,0.60,0.40,0.40,0.40,0.40,0.60,1.20,0.60,0.60", "0.13"),
    "tarot": ("0f256f45dab125edf2c213798905c25a", "7a34199d71831c82045177b0fc47b8ea", 0, {"difficulty": "easy"}, "1.50,1.00,0.40", "0.30"),
    "packs": ("323d470df849d31038224972f224893c", "5de0bfa2035f29d4d12042e5118cdb42", 0, {}, "122,128,205,207,214", "96"),
    "snakes": ("6f2359d994c63b1e32f357379aa2e372", "a8530c7a3bb928ac086d7ade9b07de9b", 0, {"difficulty": "easy"}, "9,6,9,4,8", "7"),
    "drill": ("e9d7e56f67bf5ba273a85efea28ade0a", "af34766105e5036cdc101741e5172420", 0, {}, "2.94,1.77,6.10", "14.75"),
    "darts": ("e1865fe1e308c311d932bb00b2ff3e4b", "4543e84c4eb767373f78a35a6dee2787", 0, {"difficulty": "easy"}, "dark", "orange"),
    "scarab-spin": ("a1c0b94f9a5e5ab9c0f08f2982537bd8", "d99174a86f29ac19c0b512e04b99461b", 0, {}, "11 23 24 9 15", "22 10 8 22 7"),
    "tome-of-life": ("261a8622461f2564dc65b07b1af9e2fa", "66a9d4e09561e01e2be5ba41252eb39f", 0, {}, "15 22 6 4 30", "28 5 23 28 12"),
    "blue-samurai": ("4bbede70d653a4854d567da6bdd5cbb8", "65193b8bb617054979cf9b17454374c4", 0, {}, "samurai s9 s3 samurai s7 s9 s4 s7 s8 s5 s5 s3 s4 s3 samurai s3 s9 s3", "samurai samurai s1 s2 s5 s7 s7 s5 s5 s9 s2 s8 s5 wild s2 samurai s6 s6"),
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


TOP = 2**32 - 1


@pytest.mark.parametrize(
    ("game", "drawn", "inputs", "outcomes"),
    [
        ("mines", [TOP, 0, 0], {"mines": "3"}, "0,1,24"),
        ("keno", [TOP, TOP], {}, "1,2,3,4,5,6,37,38,39,40"),  # the ninth word starts a new digest
        ("plinko", [2**31] * 3 + [2**31 - 1] * 5, {"rows": "8"}, "3"),
        ("flip", [2**31, 2**31 + 1], {"count": "2"}, "tails,heads"),
        ("dice", [TOP], {}, "100.00"),
        ("limbo", [TOP], {}, "1.00"),
        ("limbo", [0], {}, "16609443.84"),  # 0.99 × 2^24
    ],
)
def test_the_recipes_hold_at_their_edges(game, drawn, inputs, outcomes):
    report = verify_with_digest("stake", game, words(*drawn), **inputs)
    assert ",".join(report.outcomes) == outcomes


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


# Worked by hand from the known answers and the stated rules.
@pytest.mark.parametrize(
    ("game", "choices", "multiplier", "if_cut"),
    [
        ("dragon-tower", {"chosen": "0,1,2"}, "2.32", "mismatch"),
        ("video-poker", {"held": "5S,AS,JS,QS,JH"}, "1", "mismatch"),
        ("prime-dice", {"target": "25", "condition": "below"}, "3.96", "computed"),
        ("moles", {"chosen": "5,0"}, "48.02", "computed"),
        ("pump", {"steps": "2"}, "1.07", "computed"),
        ("chicken", {"steps": "3"}, "1.15", "computed"),
        ("cases", {}, "2", "computed"),
        ("darts", {}, "0.5", "computed"),
        ("bars", {"opened": "3"}, "3", "computed"),
        ("tarot", {}, "0.6", "computed"),
        ("snakes", {"steps": "2"}, "1.188", "computed"),
        ("drill", {"target": "6.1", "drill": "2"}, "6.1", "computed"),
        ("flip", {"calls": "THT"}, "7.84", "computed"),
        ("rps", {"calls": "scissors,rock,rock"}, "3.92", "computed"),
        ("baccarat", {"spot": "player"}, "2", "computed"),
    ],
)
def test_a_short_pay_fails_only_where_real_bets_confirm_the_rule(game, choices, multiplier, if_cut):
    bet = {"claimed": KNOWN[game][4]} | choices
    assert verify(game, **bet, multiplier=multiplier).verdict == "verified"
    assert verify(game, **bet, multiplier=f"{float(multiplier) * 0.8:.4f}").verdict == if_cut


@pytest.mark.parametrize(
    ("game", "choices", "field"),
    [
        ("dragon-tower", {"chosen": "4"}, "chosen"),
        ("moles", {"chosen": "0,0,0,0,0,0,0,0,0"}, "chosen"),
        ("pump", {"difficulty": "expert", "steps": "16"}, "steps"),
        ("bars", {"opened": "1,2"}, "opened"),
        ("cases", {"difficulty": "master"}, "difficulty"),
        ("scarab-spin", {"claimed": "1 2 3"}, "claimed"),
    ],
)
def test_a_choice_out_of_range_names_its_field(game, choices, field):
    assert list(verify(game, **choices).errors) == [field]


# The returns stated with the tables that github.com/provably-fair-betting/verifierform-stake records.
@pytest.mark.parametrize(
    ("game", "choices", "percent"),
    [
        ("dice", {"target": "50.50", "condition": "above"}, "98.99"),
        ("limbo", {"target": "2"}, "99.00"),
        ("diamonds", {}, "98.29"),
        ("roulette", {"chips": "colorRed"}, "97.30"),
        ("dragon-tower", {"difficulty": "easy", "chosen": "0"}, "98.25"),
        ("pump", {"difficulty": "easy", "steps": "2"}, "98.44"),
        ("bars", {"difficulty": "hard", "picks": "4"}, "96.44"),
        ("cases", {"difficulty": "expert"}, "98.00"),
        ("tarot", {"difficulty": "hard"}, "98.00"),
        ("packs", {}, "100.00"),
        ("darts", {"difficulty": "easy"}, "97.94"),
        ("snakes", {"difficulty": "easy", "steps": "3"}, "98.06"),
        ("rps", {"calls": "rock,rock"}, "98.00"),
        ("flip", {"calls": "HTH"}, "98.00"),
        ("drill", {"target": "2"}, "98.00"),
        ("baccarat", {"spot": "tie"}, "85.88"),
    ],
)
def test_the_odds_give_the_stated_return(game, choices, percent):
    scheme = stake.OPERATOR.scheme(game)
    cases = list(scheme.cases(read_all(scheme.fields, choices)[0]))
    assert sum(case.chance for case in cases) == 1
    assert round(100 * sum(c.chance * c.multiplier for c in cases), 2) == Fraction(percent)


def test_spins_that_differ_only_in_number_or_were_bought_are_unchecked():
    more = verify("tome-of-life", claimed=f"{KNOWN['tome-of-life'][4]},1 2 3 4 5")
    bought = verify("tome-of-life", claimed="1 2 3 4 5", bought="yes")
    for report in (more, bought):
        assert (report.verdict, list(report.unchecked)) == ("computed", ["claimed"])
