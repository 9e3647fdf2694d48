"""A paste that says two things about one input. The bet is a Stake dice roll of 68.70."""

import hashlib
import hmac

import pytest

from tests.verifier.paste.known import CLIENT, LINES, OTHER, ROLL, C, S

SEEDS = f"Stake dice\n{LINES}"
PAID = f"{SEEDS}\nRoll: {ROLL}\nRoll over: 50.50\nBet: 200.00\nPayout: 400.00"
# Round 13,593,803 of Bustabit's public record, which crashed at 1.65.
BUST = "2f865f6e74e3cc04d2d6264c780593812f1b9f02e3d6939df3838532249c6322"


def digest_at(nonce):
    return hmac.digest(S.encode(), f"{CLIENT}:{nonce}:0".encode(), "sha256")


def roll_at(nonce):
    roll = int.from_bytes(digest_at(nonce)[:4]) * 10_001 >> 32
    return f"{roll // 100}.{roll % 100:02}"


@pytest.fixture
def ask(stranger):
    def post(q, **typed):
        return stranger.client.post("/verify/", {"q": q, "format": "json", **typed}).json()

    return post


@pytest.mark.parametrize(
    ("told", "value"),
    [
        (f"Before betting I saved this hash: {OTHER}", OTHER[:20]),
        (f"this morning it read {OTHER}", OTHER[:20]),
        ("I had set my client seed to tulip2026!", "tulip2026"),
        ("That is the popup, but I was only paid 360.00", "360.00"),
        ("I received 36 USDT", "36"),
        ("but the game showed me 12.34", "12.34"),
        ("My real target was 40.00", "40.00"),
        ("Amount: 300.00", "300.00"),
    ],
)
@pytest.mark.parametrize("layout", ["{told}\n{dialog}", "{dialog}\n{told}"])
def test_a_value_that_disputes_the_dialog_is_named_and_keeps_it_from_a_pass(
    ask, told, value, layout
):
    answer = ask(layout.format(told=told, dialog=PAID))
    assert answer["verdict"] == "computed"
    assert f"“{value}" in answer["summary"] or value in answer["read"].values()


@pytest.mark.parametrize(
    "text",
    [
        PAID,
        f"{PAID}\nNext Server Seed (Hashed): {OTHER}",
        f"{PAID}\nActive Client Seed: abc123xyz\nActive Server Seed (Hashed): {OTHER}",
        f"{PAID}\nHash: {digest_at(44).hex()}",
        f"{PAID}\nI won 200.00",
        f"{PAID}\nPayout: 2.0000",
        f"{PAID}\nBefore betting I saved this hash: {C}",
        f"Stake dice\nServer Seed (Hashed): {OTHER}\nClient Seed: abc123xyz\nNonce: 0\n"
        + "".join(f"Previous {line}\n" for line in LINES.splitlines())
        + f"Roll: {ROLL}",
    ],
)
def test_a_value_that_the_round_explains_is_no_rival(ask, text):
    assert ask(text)["verdict"] == "verified"


def test_a_typed_value_settles_the_dispute(ask):
    text = f"Before betting I saved this hash: {OTHER}\n{PAID}"
    assert [ask(text, commitment=each)["verdict"] for each in (C, OTHER)] == [
        "verified",
        "mismatch",
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"{SEEDS}\nRoll: {roll_at(157)}\nEDIT: sorry, it should be 157", "157"),
        (f"Stake showed me {ROLL}, but a tool prints this:\n{SEEDS}\nResult: 61.15", ROLL),
        (f"my client seed was {CLIENT}, I think\n{PAID.replace(CLIENT, 'tulip2026')}", CLIENT),
    ],
)
def test_no_one_is_accused_where_another_value_in_the_paste_fits(ask, text, value):
    answer = ask(text)
    assert answer["verdict"] in ("computed", "incomplete")
    assert f"“{value}”" in answer["summary"] or value in answer["read"].values()


def test_another_value_that_does_not_fit_excuses_nothing(ask):
    assert ask(f"{SEEDS}\nRoll: 12.34\nEDIT: or it should be 157")["verdict"] == "mismatch"


def test_a_disputed_hash_keeps_several_rounds_from_a_pass(ask):
    rows = "".join(f"\nNonce {nonce}: {roll_at(nonce)}" for nonce in (1, 2, 3))
    text = SEEDS.replace("\nNonce: 44", rows)
    assert ask(text)["verified"] == 3
    answer = ask(f"Before betting I saved this hash: {OTHER}\n{text}")
    assert (answer["verdict"], answer["verified"], answer["failed"]) == ("incomplete", 0, 0)
    assert answer["findings"][0]["code"] == "unsure_round"


@pytest.mark.parametrize("heading", ["Bustabit\nGame #{}", "Bustabit #{}", "bustabit game {}"])
@pytest.mark.parametrize(
    ("number", "point", "verdict"),
    [(13593803, 1.65, "verified"), (13593803, 1.03, "mismatch"), (13594503, 1.65, "incomplete")],
)
def test_a_games_number_is_held_against_its_hash(ask, heading, number, point, verdict):
    text = f"{heading.format(number)}\nBusted at: {point}x\nHash: {BUST}"
    assert ask(text)["verdict"] == verdict


def test_a_hash_that_is_said_to_be_of_another_round_accuses_no_one(ask):
    before = hashlib.sha256(BUST.encode()).hexdigest()
    text = f"Bustabit busted at 1.65x. This is the hash of the round before it: {before}"
    assert ask(text)["verdict"] == "incomplete"


@pytest.mark.parametrize(
    "told",
    ["it counted as a loss", '"won": false', "Lose", "P/L −8.00", "負け扱いでした", "got back 6"],
)
def test_a_win_that_is_told_as_a_loss_is_no_pass(ask, told):
    text = f"{SEEDS}\nRoll: {ROLL}\nRoll {{side}}: 50.50\nBet: 8.00\n{told}"
    assert ask(text.format(side="over"))["verdict"] == "computed"


def test_talk_of_losing_beside_a_lost_bet_changes_nothing(ask):
    assert ask(f"{SEEDS}\nRoll: {ROLL}\nRoll under: 50.50\nI lost again")["verdict"] == "verified"


@pytest.mark.parametrize(("unit", "verdict"), [("TRX", "computed"), ("USD", "verified")])
def test_a_payout_in_another_currency_is_no_pass(ask, unit, verdict):
    text = PAID.replace("200.00", "200 USDT").replace("400.00", f"400 {unit}")
    assert ask(text)["verdict"] == verdict


def test_figures_that_were_not_read_are_named(ask):
    answer = ask(f"{PAID}\nBalance after: 370\nip: 192.0.2.9")
    assert answer["understood"][-1] == "Not read, so not checked: “Balance after 370”."


@pytest.mark.parametrize(
    ("told", "verdict"),
    [
        ("but live it stopped at 1.12", "computed"),
        ("Player\tBet\tCashed Out\tProfit\nmoonrat\t50\t1.10x\t5", "verified"),
    ],
)
def test_a_second_crash_point_is_a_rival_unless_it_is_somebodys_cash_out(ask, told, verdict):
    assert ask(f"Bustabit\nBusted at: 1.65x\nHash: {BUST}\n{told}")["verdict"] == verdict


def test_rows_that_are_only_numbered_accuse_no_one(ask):
    rows = "".join(f"\n{row}\t{roll_at(45 - row)}" for row in (1, 2, 3))
    answer = ask(f"{SEEDS}\n#\tRoll{rows}")
    assert (answer["verdict"], answer["failed"]) == ("incomplete", 0)


@pytest.mark.parametrize(
    ("ids", "verdict"), [((318001, 318002, 318003), "mismatch"), ((1, 2, 3), "verified")]
)
def test_two_bets_on_one_nonce_are_told_apart_by_the_casinos_numbers(ask, ids, verdict):
    rows = (f"\n{each}\t{n}\t{roll_at(n)}" for each, n in zip(ids, (7, 8, 8), strict=True))
    text = SEEDS.replace("Nonce: 44", "Bet ID\tNonce\tRoll" + "".join(rows))
    assert ask(text)["verdict"] == verdict


def test_among_several_rounds_a_swapped_seed_and_one_false_roll_still_fail(ask):
    def text(rolls):
        rows = "".join(f"\n{nonce} {roll}" for nonce, roll in enumerate(rolls, 1))
        return SEEDS.replace("Nonce: 44", f"nonce result{rows}")

    assert ask(text([roll_at(1), roll_at(2), roll_at(3), "12.34"]))["failed"] == 1
    assert ask(text(["11.11", "22.22"]).replace(C, OTHER))["verdict"] == "mismatch"


@pytest.mark.parametrize(
    ("words", "verdict"),
    [("the tab shows this now that I rotated", "incomplete"), ("I saved this before", "mismatch")],
)
def test_a_hash_that_was_shown_after_rotating_accuses_no_one(ask, words, verdict):
    bet = f"Stake dice\nRoll: {ROLL}\nServer seed: {S}\nClient seed: {CLIENT}\nNonce: 44"
    assert ask(f"{bet}\n\n{words}\nServer Seed (Hashed): {OTHER}")["verdict"] == verdict


def test_a_setting_that_was_not_told_may_have_been_another(ask):
    h = int(hmac.digest(S.encode(), f"{CLIENT}:44".encode(), "sha256").hex()[:13], 16)
    at_four_percent = f"{96 * 2**52 // (2**52 - h) / 100:.2f}"
    text = f"BC.Game limbo\n{LINES}\nResult: {at_four_percent}x"
    verdicts = [ask(text, **edge)["verdict"] for edge in ({}, {"edge": "4"}, {"edge": "1"})]
    assert verdicts == ["incomplete", "verified", "mismatch"]


def test_a_swapped_seed_with_a_wrong_result_does_not_also_accuse_no_one(ask):
    answer = ask(f"{SEEDS}\nRoll: 12.34".replace(C, OTHER))
    assert (answer["verdict"], "accuses no one" in answer["summary"]) == ("mismatch", False)
