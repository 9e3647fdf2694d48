"""Hundredths and 32-bit floats are facts about an operator or a layout, and no guess at each claim."""

import hmac
import json
import struct
from hashlib import sha256
from itertools import count

import pytest

from verifier import api
from verifier.schemes.stake.chain_games import CHAIN, SALT

SEED = "ab" * 32
PAIR = {"server_seed": SEED, "commitment": sha256(SEED.encode()).hexdigest(), "client_seed": "c"}
IN_32_BITS = 6_120_444  # crashed at 1.64, which Stake gives as 1.6399999856948853


def stake_word(nonce):
    return int.from_bytes(hmac.digest(SEED.encode(), f"c:{nonce}:0".encode(), "sha256")[:4])


def stake_roll(nonce):
    return stake_word(nonce) * 10_001 // 2**32


def verdict(game, nonce, claimed):
    return api.verify("stake", game, **PAIR, nonce=nonce, claimed=claimed)["verdict"]


def test_a_roll_in_hundredths_passes_where_it_could_be_no_roll():
    nonce = next(n for n in count() if stake_roll(n) > 100)
    assert verdict("dice", nonce, stake_roll(nonce)) == "verified"
    assert verdict("dice", nonce, stake_roll(nonce) + 1) == "mismatch"


def test_a_low_roll_in_hundredths_neither_passes_nor_fails():
    nonce = next(n for n in count() if 0 < stake_roll(n) <= 100)
    assert verdict("dice", nonce, stake_roll(nonce)) not in ("verified", "mismatch")


@pytest.mark.parametrize("claimed", ["100.00", "100"])
def test_a_limbo_of_one_is_not_a_hundred(claimed):
    nonce = next(n for n in count() if stake_word(n) > 0.995 * 2**32)
    answer = api.verify("stake", "limbo", **PAIR, nonce=nonce, claimed=claimed)
    assert (answer["outcomes"], answer["verdict"]) == (["1.00"], "mismatch")
    assert "without its decimal point" in json.dumps(answer["hints"])


def test_a_crash_point_is_not_a_hundred_times_itself():
    answer = api.verify("stake", "crash", round=IN_32_BITS, claimed="164")
    assert answer["verdict"] == "mismatch"
    assert "without its decimal point" in json.dumps(answer["hints"])


def as_stake_gives_it(number):
    digest = hmac.digest(CHAIN.at(number)[1].encode(), SALT.encode(), "sha256")
    uncut = max(1, 2**32 / (int.from_bytes(digest[:4]) + 1) * 0.99)
    return repr(struct.unpack("f", struct.pack("f", uncut))[0])


@pytest.mark.parametrize(
    ("shown", "expected"), [("1.6399999856948853", "verified"), ("1.6399", "mismatch")]
)
def test_a_round_has_one_verdict_alone_and_in_a_history(tmp_path, shown, expected):
    rows = {n: as_stake_gives_it(n) for n in range(IN_32_BITS - 10, IN_32_BITS + 10)}
    assert rows[IN_32_BITS] == "1.6399999856948853"
    rows[IN_32_BITS] = shown
    history = tmp_path / "history.csv"
    history.write_text("round,crash\n" + "".join(f"{n},{point}\n" for n, point in rows.items()))
    assert api.verify("stake", "crash", round=IN_32_BITS, claimed=shown)["verdict"] == expected
    assert api.audit(history)["verdict"] == expected


@pytest.mark.parametrize(("divisor", "failed"), [(1, 0), (100, 1)])
def test_duels_dice_records_are_in_hundredths(tmp_path, divisor, failed):
    def roll(nonce):
        digest = hmac.digest(bytes.fromhex(SEED), f"c:{nonce}".encode(), "sha256")
        return int.from_bytes(digest[:4]) % 10_001

    nonce = next(n for n in count() if roll(n) and roll(n) % 100 == 0)
    hashed = sha256(bytes.fromhex(SEED)).hexdigest()
    bet = {"server_seed_hashed": hashed, "client_seed": "c", "nonce": nonce}
    bet |= {"amount_currency": "1", "amount_won": "0", "result": roll(nonce) // divisor}
    capture = {
        "meta": {"schema": "duel-dice-capture-v3"},
        "seeds": [{"seed": {"serverSeed": SEED, "serverSeedHashed": hashed}}],
        "bets": [{"response": bet}],
    }
    (tmp_path / "duel.json").write_text(json.dumps(capture))
    answer = api.audit(tmp_path / "duel.json")
    assert (answer["rounds"], answer["failed"]) == (1, failed)
