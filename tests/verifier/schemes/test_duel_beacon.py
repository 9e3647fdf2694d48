"""Duel's shared games mix in a beacon, which drand must have signed."""

import hashlib
import hmac
import json

import pytest

from games.crash import beacons
from tests.support.claims import BEACONS
from tests.support.history import audited
from verifier import api

SEED = "5c" * 32
COMMITMENT = hashlib.sha256(bytes.fromhex(SEED)).hexdigest()
TRUE, OF_ANOTHER_ROUND, INVENTED = BEACONS["1000"], BEACONS["27798178"], "4a" * 48
CASES = [
    (TRUE, "1000", "verified"),
    (INVENTED, "1000", "mismatch"),
    (OF_ANOTHER_ROUND, "1000", "mismatch"),
    (INVENTED, "", "computed"),
    (TRUE, "", "computed"),
]


def point(beacon):
    message = bytes.fromhex(beacon).decode(errors="replace") + ":0"
    word = int.from_bytes(hmac.digest(bytes.fromhex(SEED), message.encode(), "sha256")[:4])
    return "{}.{:02}".format(*divmod(max(100, 999 * 2**32 // (10 * (word + 1))), 100))


def verify(beacon, number, **changes):
    given = {"server_seed": SEED, "commitment": COMMITMENT, "claimed": point(beacon)} | changes
    return api.verify("duel", "crash", beacon=beacon, beacon_round=number, **given)


@pytest.fixture
def paste(stranger):
    def ask(beacon, number, commitment=COMMITMENT, claimed=""):
        lines = {
            "Server seed": SEED,
            "Server seed hash": commitment,
            "Drand randomness": beacon,
            "Drand round": number,
            "Crash point": claimed or point(beacon),
        }
        text = "duel.com crash\n" + "\n".join(f"{k}: {v}" for k, v in lines.items() if v)
        return stranger.client.post("/verify/", {"q": text, "format": "json"}).json()

    return ask


@pytest.mark.parametrize(("beacon", "number", "verdict"), CASES)
def test_a_result_that_recomputes_passes_only_with_a_signed_beacon(paste, beacon, number, verdict):
    sheet = (
        "casino,game,server seed,server seed hash,drand randomness,drand round,result\n"
        f"Duel,crash,{SEED},{COMMITMENT},{beacon},{number},{point(beacon)}\n"
    )
    assert verify(beacon, number)["verdict"] == verdict
    assert audited(sheet.encode()).verdict == verdict
    assert paste(beacon, number)["verdict"] == verdict


def test_a_beacon_that_cannot_be_checked_is_named():
    assert verify(TRUE, "")["missing"] == ["beacon_round"]
    trial = verify("0029dda6", "1000")
    assert (trial["verdict"], trial["unchecked"][0]["field"]) == ("computed", "beacon")


def test_a_signed_beacon_says_when_it_came_out():
    assert "2023-08-23 15:59:24 UTC" in verify(TRUE, "1000")["notes"][0]


def test_a_signed_beacon_does_not_tie_the_seed(paste):
    assert verify(TRUE, "1000", commitment="")["verdict"] == "computed"
    assert paste(TRUE, "1000", commitment="", claimed="777.77")["verdict"] != "mismatch"


def test_a_data_set_checks_each_distinct_beacon_once():
    def bet(n, beacon):
        result = {"serverSeed": SEED, "serverSeedHash": COMMITMENT, "amountWon": "0"}
        result |= {"drandRoundId": 1000, "drandRandomness": beacon, "crashPoint": point(beacon)}
        return {"request": {"amount": n, "auto_cashout": 900_000}, "result": result}

    rounds = [bet(n, beacon) for n, beacon in enumerate(5 * [TRUE, INVENTED], 1)]
    beacons.drand_signed.cache_clear()
    capture = {"meta": {"schema": "duel-crash-capture-v1"}, "rounds": rounds}
    answer = audited(json.dumps(capture).encode()).as_json()
    assert {each["code"] for each in answer["findings"] if each["level"] == "failure"} == {"beacon"}
    assert beacons.drand_signed.cache_info().misses == 2
