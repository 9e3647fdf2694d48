"""Other people's layouts, made up around known answers (github.com/ProvablyFair-org, Skin.Club)."""

import hashlib
import hmac
import io
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.claims import BEACONS
from verifier import api
from verifier.intake import files
from verifier.intake.opening import Allowance


@pytest.fixture
def audit(tmp_path):
    def run(content):
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (tmp_path / "file").write_bytes(text if isinstance(text, bytes) else text.encode())
        return api.audit(tmp_path / "file")

    return run


def sha(seed):
    return hashlib.sha256(seed.encode()).hexdigest()


def codes(answer):
    return [finding["code"] for finding in answer["findings"] if finding["level"] != "note"]


def duel(game, seed, client, bet):
    """`bet` is given the pair, in both of its spellings."""
    hashed = hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    flat = {"server_seed_hashed": hashed, "client_seed": client, "nonce": 0, "amount_currency": "1"}
    nested = {"seed": {"serverSeedHashed": hashed, "clientSeed": client, "nonce": 0}}
    seeds = [{"seed": {"serverSeed": each, "serverSeedHashed": "0" * 64}} for each in (None, seed)]
    return {
        "meta": {"schema": f"duel-{game}-capture-v3"},
        "seeds": seeds,
        "bets": [bet(flat, nested)],
    }


def duel_round(game, seed, beacon, request, result):
    hashed = hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    proof = {
        "serverSeed": seed,
        "serverSeedHash": hashed,
        "drandRoundId": next(int(n) for n, each in BEACONS.items() if each == beacon),
        "drandRandomness": beacon,
    }
    rounds = [{"roundId": 1, "request": {"amount": "1"} | request, "result": proof | result}]
    return {"meta": {"schema": f"duel-{game}-capture-v1"}, "rounds": rounds}


def housebets(game, seed, client, nonce, pays, **told):
    bet = {"roundId": "r", "respHashedSeed": sha(seed), "respClientSeed": client, "nonce": nonce}
    bet |= {"stake": 1, "payout": pays, "payoutMultiplier": pays, "balance": "PERSONAL"} | told
    seeds = [{"revealedServerSeed": seed}]
    return {"meta": {"schema": f"housebets-{game}-capture-sp1"}, "seeds": seeds, "bets": [bet]}


def liqd(game, seed, client, nonce, pays, **told):
    bet = {"id": 7, "hashedServerSeed": sha(seed), "clientSeed": client, "nonce": nonce}
    bet |= {"betAmount": "1.00", "winningAmount": pays, "multiplier": pays} | told
    meta = {"schema": f"liqd-{game}-capture-v1"}
    return {"bets": [bet], "meta": meta, "seeds": [{"serverSeed": seed}]}


def bcgame(game, name, seed, client, pays, **told):
    log = {
        "userId": "PERSONAL",
        "nonce": 0,
        "betAmount": "1",
        "winAmount": pays,
        "oddsString": pays,
    }
    seeds = {"serverSeed": seed, "serverSeedHash": sha(seed), "clientSeed": client}
    data = {"gameUnique": game, "gameName": name, "nickName": "PERSONAL", "seedHistory": seeds}
    return [{"code": 0, "msg": None, "data": data | {"betLog": log | told}}]


def seat(cards):
    return {"hands": [{"cards": [{"rank": card[:-1], "suit": card[-1]} for card in cards.split()]}]}


def duel_dice_roll():
    digest = hmac.digest(bytes(32), b"c:0", "sha256")
    return int.from_bytes(digest[:4]) % 10_001


def liqd_path(seed, client):
    digests = (
        hmac.digest(bytes.fromhex(seed), f"{client}:0:{n}".encode(), "sha256") for n in range(1, 9)
    )
    return [digest[3] % 2 for digest in digests]


KENO = housebets(
    "keno2",
    "aa920684c812b9e4e40c002f45c9258df4d1542a9250613f19635a0a73893c39",
    "pfkenostart4ae63dcedd7cd58fff476b2bffd0272b",
    5,
    3.96,
    outcome=[39, 3, 9, 14, 15, 16, 29, 30, 34, 35],
    setting={"risk": "classic", "spots": [3]},
)
PLINKO_PAIR = "fc9a1d6fad00e0832fddfdea45435c85", "auditb1141320acde"
ROLL = {
    "server_seed": "c4ca4238a0b92382",
    "secret_salt": "0dcc509a6f75849b",
    "public_hash": "dc883b29588c1204fcad00984aaa2404c2251f9a0e5300106eb39aaebcc0f493",
    "client_seed": "my_seed",
    "nonce": "4",
    "roll": 21752,
}

# Each with its honest verdict, and a change to its text that must fail.
LAYOUTS = {
    "duel dice": (
        duel(
            "dice",
            "00" * 32,
            "c",
            lambda flat, _: {"response": flat | {"result": duel_dice_roll(), "amount_won": 0}},
        ),
        "computed",
        f'"result": {duel_dice_roll()}',
        '"result": 7',
    ),
    "duel plinko": (
        duel(
            "plinko",
            "b092c51c7b51b3a3ba4e387dfec1c9381103603d161a6a7553f7af4aeda85afe",
            "mzYqdNQIyYadXPtz",
            lambda flat, _: {
                "request": {"risk": "low"},
                "response": flat
                | {
                    "final_slot": 4,
                    "rows": 8,
                    "win_amount": "0.50462510",
                    "payout_multiplier": "0.50462510",
                },
            },
        ),
        "verified",
        '"final_slot": 4',
        '"final_slot": 3',
    ),
    "duel keno": (
        duel(
            "keno",
            "94eee14e882d43325f7948ef9569552f4506feeeb70a2ca35023916b4f9f0fe9",
            "dAn1wtkuDAXxQOKP",
            lambda _, pair: (
                pair
                | {
                    "response": {
                        "drawn_numbers": [32, 1, 7, 8, 9, 11, 22, 25, 27, 29],
                        "selected_positions": [2],
                        "difficulty": 4,
                        "amount_currency": 1,
                        "amount_won": 0,
                        "multiplier": 0,
                    }
                }
            ),
        ),
        "verified",
        "[2]",
        "[7]",
    ),
    "duel beef": (
        duel(
            "beef",
            "fcf0584ae26b61deecc138adfc788ef039d69814c172a7d71667b5c9cdc661fb",
            "8AgNlaGR1fxeiy93",
            lambda _, pair: (
                pair
                | {
                    "response": {
                        "mines_positions": [5],
                        "difficulty_level": 1,
                        "current_step": [0],
                        "amount_currency": "1",
                        "amount_won": "1.044210526315789474",
                        "multiplier": "1.0526",
                        "no_house_edge_multiplier": "1.044210526315789474",
                    }
                }
            ),
        ),
        "verified",
        "[5]",
        "[6]",
    ),
    "duel video poker": (
        duel(
            "video-poker",
            "2424d436197860c90bad4022573f14eab6c9da3dcc2d50e57ad7d52357f0fdc9",
            "cpc4ihmPtvpHpapv",
            lambda _, pair: (
                pair
                | {
                    "deal": {"request": {"amount_coins": "1"}},
                    "draw": {
                        "request": {"held_cards": ["JS", "4D", "10D"]},
                        "response": {
                            "initial_cards": ["8H", "JS", "4D", "10D", "4C"],
                            "final_cards": ["4S", "JS", "4D", "10D", "KS"],
                            "multiplier": "0",
                            "amount_won": "0",
                        },
                    },
                }
            ),
        ),
        "verified",
        '"KS"',
        '"QS"',
    ),
    "duel blackjack": (
        duel(
            "blackjack",
            "b6f2cbcd411eedbd53587902410f17f43e962f2e374e97ccbec24088debd0556",
            "pf_Naa0pBEOuWmz6",
            lambda flat, _: (
                flat
                | {
                    "amount_won": "2.5",
                    "actions": ["hit", "hit", "hit", "stand"],
                    "final": {
                        "player": seat("3C 2C 3D 2C 6D"),
                        "dealer": seat("2C KD QC"),
                        "side_bet_results": {"side_perfect_pairs": {"amount_won": "0.5"}},
                    },
                }
            ),
        )
        | {"meta": {}},
        "verified",
        '"Q"',
        '"9"',
    ),
    "duel crash": (
        duel_round(
            "crash",
            "3c9c71aa9ffa2691d29fd754cb0caf8ce1fa87d57804196967de81088fab1d23",
            "b18fa6dc92304844fc4e868d708953e6b628b3f88d4381249d32264df1bfe5bc20aa0905e57fe54063010881767fd56d",
            {"auto_cashout": 1.5},
            {"crashPoint": 2.81, "amountWon": "1.4985"},
        ),
        "verified",
        "2.81",
        "2.71",
    ),
    "duel castle roulette": (
        duel_round(
            "castle-roulette",
            "adace83dfe4957273152c5c52aea5e4fc112dabef87ff4baa350ca652420eb26",
            "8d59f6f2c17c6c3a77f65dfc4b5530bb607c8891d21a90cdff2628d69a461ca692b6ad3c041e1c7a8a9d87005cd6621d",
            {"coin": "four"},
            {"position": 27, "multiplier": "2", "amountWon": "0"},
        ),
        "verified",
        '"four"',
        '"two"',
    ),
    "housebets keno": (KENO, "verified", "[39, ", "[38, "),
    "housebets limbo": (
        housebets(
            "limbo",
            "15ac07a0cc9d7b4bccc5ff99d4a5fdc32450680d59f14c1eb872e387d8486b22",
            "pflimbostartb95f196aab36b65ee8a4251bf0d77ff4",
            13,
            1.09,
            outcome=1.62,
            setting={"target": 1.09},
        ),
        "verified",
        "1.62",
        "1.72",
    ),
    "liqd dice": (
        liqd(
            "dice",
            "015307d5a3f62db476210c3797bac8b7",
            "auditf2456fc140ac",
            0,
            1.071776550828191,
            roll=24.01,
            params={"lower": 0, "upper": 92.37, "inverted": False},
        ),
        "verified",
        "false",
        "true",
    ),
    "liqd limbo": (
        liqd(
            "limbo",
            "441045a40a9fdbea912bb7c77afb1d2e",
            "audite7134d0080bc",
            32,
            0,
            result=1.16,
            params={"target": 2},
        ),
        "verified",
        "1.16",
        "1.26",
    ),
    "liqd mines": (
        liqd(
            "mines",
            "8b2fc7e909d2fff439692f648a9df0ba",
            "audit59c2b0bf86aa",
            25,
            "1.125",
            multiplier=1.12,
            mineTiles=[20, 6, 7],
            mineCount=3,
            openTiles=[1],
            reveals=[1, 6],
        ),
        "verified",
        "1.125",
        "1.025",
    ),
    "liqd plinko": (
        liqd(
            "plinko",
            *PLINKO_PAIR,
            0,
            "1.1",
            winningSlot=6,
            dropDetails=liqd_path(*PLINKO_PAIR),
            numberOfRows=8,
            riskLevel=1,
        ),
        "verified",
        '"riskLevel": 1',
        '"riskLevel": 3',
    ),
    "bcgame video poker": (
        bcgame(
            "video-poker",
            "VideoPoker98",
            "0fc5c5447c5487c72a9ba12364dcb4f1e4b491f4839633c4773f8782a621d3d0",
            "pfbcvp13nov2026pair1",
            "0",
            gv={
                "initialHard": [188, 172, 197, 177, 213, 167, 204, 187, 179, 169],
                "holdHard": [],
                "playerHard": [167, 204, 187, 179, 169],
            },
        ),
        "verified",
        "[188, ",
        "[189, ",
    ),
    "bcgame baccarat": (
        bcgame(
            "baccarat",
            "BaccaratSingle98",
            "a61537e0c99e75dac5a301df0ef9691b49d98a2e6c3b4959e25817686f41d82a",
            "pfbcbac16nov2026pair1",
            "1.9817",
            gv={"players": [173, 196, 163], "bankers": [182, 205]},
            bv={"betData": [{"type": 0, "betAmount": "1"}]},
        ),
        "verified",
        "1.9817",
        "1.8817",
    ),
    "500 casino": (
        {
            "serverSeed": "183979cd303969fb23e45ebb03220bd1fdd0018789d58bd5d2c1a5f9a0b8b2de",
            "clientSeed": "69EGtz4E8d",
            "gameSeed": "e170685eecd65efabb92a66bcba23130815d4d1512df558175457bf35984d39a",
            "difficultyString": "medium",
            "worth": 1000,
            "winWorth": 3610,
            "user": {"id": "PERSONAL"},
            "rounds": [{"bombs": [0, 1], "choice": 0}] * 2 + [{"bombs": [0, 1]}, {"bombs": [1, 0]}],
        },
        "computed",
        "[1, 0]",
        "[0, 1]",
    ),
    "skin.club roll": (ROLL, "verified", "21752", "21753"),
    "skin.club battle": (
        {
            "type": "battle",
            "beacon": "Tt5qAdTwoTeygDdghVlfEWtNJQkGYg5q",
            "client_seed": "12354,abgd",
            "nonce": 9,
            "roll": 5415,
        },
        "computed",
        "5415",
        "5416",
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_honest_file_passes_and_its_doctored_twin_fails(audit, name):
    content, verdict, true, false = LAYOUTS[name]
    text = json.dumps(content)
    honest = audit(text)
    assert (honest["verdict"], codes(honest)) == (verdict, [])
    assert honest["coverage"]["outcomes"]["matched"] == 1
    assert audit(text.replace(true, false))["verdict"] == "mismatch"
    assert "PERSONAL" not in repr(list(files.read(io.BytesIO(text.encode()), Allowance())))


def test_a_data_set_may_pass_the_limit_on_a_record_but_one_of_its_bets_may_not(audit):
    padding = {"plan": "x" * (1 << 20)}
    assert audit(KENO | {"meta": padding | KENO["meta"]})["verdict"] == "verified"
    assert "limited to 1 MB" in audit(KENO | {"bets": [padding]})["errors"]["file"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"bets": [KENO["bets"][0] | {"setting": None}]}, "damaged"),
        ({"bets": [KENO["bets"][0] | {"payout": "NaN"}]}, "damaged"),
        ({"bets": [[1]]}, "damaged"),
        (
            {"seeds": [{"revealedServerSeed": None}, {"revealedServerSeed": "a" * 64}]},
            "secret_seed",
        ),
        ({"meta": {"schema": "housebets-road-capture-sp1"}}, "unknown_game"),
    ],
)
def test_what_is_not_where_it_is_expected_is_unchecked(audit, change, code):
    answer = audit(KENO | change)
    assert (answer["verdict"], answer["unverified"], codes(answer)) == ("incomplete", 1, [code])


def test_a_data_set_that_is_cut_short_keeps_its_bets_and_says_so(audit):
    answer = audit(json.dumps(KENO)[:-2])
    assert (answer["verified"], codes(answer)) == (1, ["cut_short"])


def test_a_roll_may_lack_its_commas_or_its_seed(audit):
    assert audit(json.dumps(ROLL, indent=1).replace(",\n", "\n"))["verdict"] == "verified"
    assert codes(audit(ROLL | {"server_seed": "****", "secret_salt": "****"})) == ["secret_seed"]


def dicebot(roll, then=""):
    seed = "035b8940188140dcbbd39ddd9644978a5a208b73b435ae653cf1fde6e3445c3a"
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"""
            CREATE TABLE bet (betid, stake, profit, lucky, hash, nonce, uid, Client, site);
            CREATE TABLE seed (hash, server);
            INSERT INTO seed VALUES ('{sha(seed)}', '{seed}'), ('', NULL);
            INSERT INTO bet VALUES
                (1, 1e-8, -1e-8, {roll}, '{sha(seed)}', 2705, 'PERSONAL', 'yguityuityuiy', 'PrimeDice');
            {then}""")
        return database.serialize()


def test_a_dicebot_history_has_its_rolls_checked(audit):
    honest = audit(dicebot(26.24))
    assert (honest["coverage"]["outcomes"]["matched"], codes(honest)) == (1, [])
    doctored = audit(dicebot(62.24))
    assert codes(doctored) == ["outcome"]
    assert "PERSONAL" not in repr(doctored)


@pytest.mark.parametrize(("divisor", "failed"), [(100, 0), (1, 1)])
def test_dicebot_keeps_a_freebitcoin_roll_divided_by_a_hundred(audit, divisor, failed):
    message = b"2705:035b8940188140dcbbd39ddd9644978a5a208b73b435ae653cf1fde6e3445c3a:2705"
    digest = hmac.digest(b"2705:yguityuityuiy:2705", message, "sha512")
    roll = round(int.from_bytes(digest[:4]) / 429_496.7295)
    answer = audit(dicebot(roll / divisor, "UPDATE bet SET site = 'FreeBitcoin'"))
    outcomes = answer["coverage"]["outcomes"]
    assert (outcomes["matched"], outcomes["failed"]) == (1 - failed, failed)


@pytest.mark.parametrize(
    "content",
    [
        dicebot(1, "DROP TABLE seed; CREATE VIEW seed AS SELECT 'a' AS server"),
        dicebot(1, "ALTER TABLE seed ADD COLUMN made AS (zeroblob(9))"),
        dicebot(1, "DROP TABLE bet"),
        dicebot(1)[:200],
    ],
    ids=["view", "generated column", "no bets", "cut"],
)
def test_another_database_is_refused(audit, content):
    assert "not a DiceBot history" in audit(content)["errors"]["file"]


def test_rolls_that_dicebot_computed_are_no_evidence(audit):
    assert "no evidence" in audit("betnumber,luckynumber\n1,26.24\n")["errors"]["file"]
