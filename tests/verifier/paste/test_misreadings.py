"""Pastes that invite a misreading. The bet is a Stake dice roll of 68.70."""

import hmac

import pytest

from tests.verifier.paste.known import CLIENT, LINES, OTHER, ROLL, C, S

SEEDS = f"Stake dice\n{LINES}"
HONEST = f"{SEEDS}\nRoll: {ROLL}"
WON = f"{HONEST}\nRoll Over: 50.50\nBet: 10.00"
LOST = f"{HONEST}\nRoll Under: 49.50\nBet: 10.00"
UNDECIDED = ("computed", "incomplete")


@pytest.fixture
def verdict(stranger):
    return lambda q: stranger.client.post("/verify/", {"q": q, "format": "json"}).json()["verdict"]


def word(nonce):
    return int.from_bytes(hmac.digest(S.encode(), f"{CLIENT}:{nonce}:0".encode(), "sha256")[:4])


@pytest.mark.parametrize(
    "text",
    [
        f"{WON}\nNet payout: 10.00",
        f"{WON}\nPayout: 10.00 profit",
        f"{WON} MXN\nPayout: 1.12 CAD",
        f"{LOST}\nPayout: 20.00 (if won)",
        f"{WON.replace('10.00', '₹830.00')}\nPayout: ₱1120.00",
        HONEST.replace("Nonce: 44", "Nonce: ~40"),
        HONEST.replace("Nonce: 44", "Nonce: 912 (total bets)"),
        f"{LOST}\nPotential payout: 20.00",
        f"{HONEST}\nRoll Over/Under: 75.00\nBet: 10.00\nPayout: 13.20",
        f"{SEEDS}\nRoll high: 50.50",
        f"{SEEDS}\nRoll: 50.51 - 100.00",
        f"{SEEDS}\nThe bet after that one rolled 12.34",
        HONEST.replace("Nonce: 44", "Max nonce: 912"),
        HONEST.replace("Nonce: 44", "Final nonce: 912"),
    ],
)
def test_a_value_that_other_words_qualify_accuses_no_one(verdict, text):
    assert verdict(text) in UNDECIDED


@pytest.mark.parametrize(
    "text",
    [
        f"Stake limbo\n{LINES}\nResult: 1.4x",
        f"Stake limbo\n{LINES}\nTarget: 2.00x\nResult: 0.00x",
        f"Stake limbo\n{LINES}\nTarget: 1.20x\nResult: 1.20x",
        f"Stake keno\n{LINES}\nResult: 3",
    ],
)
def test_a_rounded_result_a_target_a_loss_or_a_count_accuses_no_one(verdict, text):
    assert verdict(text) in UNDECIDED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{WON}\nProfit: 10.00", "verified"),
        (f"{LOST}\nPayout: −10.00", "verified"),
        (f"{WON}\nProfit: 5.00", "computed"),
        (f"{WON}\nPayout: -10.00", "computed"),
    ],
)
def test_a_profit_is_never_passed_over(verdict, text, expected):
    assert verdict(text) == expected


@pytest.mark.parametrize("words", ["and on nonce 45 it gave 3.33", "Stake displayed 12.34"])
def test_a_second_number_that_is_written_like_the_result_holds_back_a_pass(verdict, words):
    assert verdict(f"{HONEST}\n{words}") == "computed"


def test_one_mine_may_be_counted_from_one(verdict):
    mine = word(44) * 25 >> 32
    board = f"Stake mines\n{LINES}\nMines: 1"
    assert verdict(f"{board}\nResult: {mine + 1}") in UNDECIDED
    assert verdict(f"{board}\nOpened: {mine + 1}\nBet: 1.00\nPayout: 0.00") in UNDECIDED
    assert verdict(f"{board}\nResult: {mine + 2}") == "mismatch"


def test_the_client_seed_of_the_pair_in_use_accuses_no_one(verdict):
    in_use = f"Client Seed: u8Rt3LbV0e\nServer Seed (Hashed): {OTHER}"
    previous = f"Previous Server Seed: {S}\nPrevious Server Seed (Hashed): {C}"
    assert verdict(f"Stake dice\n{in_use}\n{previous}\nNonce: 44\nRoll: {ROLL}") in UNDECIDED


@pytest.mark.parametrize(
    ("right", "read"), [(CLIENT, "78lf9c5Bd6"), (S, S.replace("8", "3", 1).replace("e", "c", 1))]
)
def test_a_seed_with_two_look_alikes_in_it_accuses_no_one(verdict, right, read):
    assert verdict(HONEST.replace(right, read)) in UNDECIDED


def test_the_stake_of_one_bet_is_only_a_guess_for_the_next(verdict):
    nonce = next(n for n in range(45, 99) if word(n) > 3 << 30)
    roll = "{}.{:02}".format(*divmod(word(nonce) * 10_001 >> 32, 100))
    doubled = f"Nonce: {nonce}\nRoll: {roll}\nPayout: 40.00"
    assert verdict(f"{WON}\nPayout: 20.00\n{doubled}") in UNDECIDED


@pytest.mark.parametrize(
    "words",
    ["They paid me nothing", "it didn't pay!", "No payout.", "Niets uitbetaald", "没有支付"],
)
def test_a_win_said_to_be_unpaid_is_no_pass(verdict, words):
    assert verdict(f"{WON}\n{words}") == "computed"
    assert verdict(f"{HONEST}\n{words}") == "computed"
    assert verdict(f"{LOST}\n{words}") == "verified"


def test_a_range_in_a_caption_is_no_result(verdict):
    mine = word(44) * 25 >> 32
    board = f"Stake mines\n{LINES}\nMines: 1"
    assert verdict(f"{board}\nResult (0-24): {mine}") == "verified"
    assert verdict(f"{SEEDS}\nRoll (0-100): {ROLL}") == "verified"
    assert verdict(f"{SEEDS}\nRoll (0-100): 12.34") == "mismatch"
