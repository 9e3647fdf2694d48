"""Files as they really come: overlapping, renumbered, with unsettled bets and stray text."""

import json

import pytest

from tests.support.history import audited
from tests.support.stake import CLIENT, HASH, SEED, bet, played
from tests.verifier.audit.test_layouts import dicebot, sha
from verifier.audit.seeds import revealed_seeds

HEADER = "id,operator,game,server_seed,commitment,client_seed,nonce,result,target,condition,stake,payout\n"


def answer(*files):
    texts = (each if isinstance(each, str | bytes) else json.dumps(each) for each in files)
    data = (each if isinstance(each, bytes) else each.encode() for each in texts)
    return audited(*data, seeds=revealed_seeds(SEED)).as_json()


def codes(told):
    return [each["code"] for each in told["findings"] if each["level"] != "note"]


def totals(told):
    return tuple(float(told["statement"][name]) for name in ("rounds", "staked", "paid"))


def row(number, nonce, client=CLIENT, stake=0.1):
    state, times = played("dice", nonce, client=client)
    terms = f"{state['result']:.2f},50.5,above,{stake},{stake * times}"
    return f"{number},stake,dice,{SEED},{HASH},{client},{nonce},{terms}\n"


def sport(name, **changes):
    told = {"id": name, "type": "sportsbook", "gameName": "sportsbook", "currency": "usdt"}
    return told | {"amount": 10, "payout": 0, "active": False, "status": "settled"} | changes


def test_sheets_that_each_number_their_rows_from_one_accuse_nobody():
    told = answer(HEADER + row(1, 2) + row(2, 1), HEADER + row(1, 3) + row(2, 2))
    assert (told["verdict"], told["rounds"]) == ("verified", 3)


def test_two_numbered_rows_of_one_sheet_on_one_nonce_still_fail():
    assert codes(answer(HEADER + row(1, 1) + row(2, 1))) == ["nonce"]


def test_a_bet_in_both_an_archive_and_a_sheet_accuses_nobody():
    told = answer([bet(nonce=1), bet(nonce=2)], HEADER + row("", 1))
    assert (told["failed"], codes(told)) == (0, ["retold"])


def test_amounts_under_the_same_row_number_are_all_added_up():
    header = "id,game,stake,payout\n"
    assert totals(answer(header + "1,dice,1,0\n", header + "1,limbo,5,20\n")) == (2, 6, 20)


def test_overlapping_downloads_without_ids_count_each_bet_once_and_keep_twins():
    header, twin = "date,game,stake,payout\n", "2024-01-01 10:00:01,dice,1,0\n"
    later = header + twin * 2 + "2024-01-02 10:00:01,dice,1,2\n"
    assert totals(answer(header + twin * 2, later)) == (3, 3, 2)


def test_an_unsettled_bet_is_not_a_lost_one():
    bets = [sport("a"), sport("b", active=True), sport("c", status="cancelled")]
    sheet = "game,stake,payout,status\nx,10,0,lost\nx,50,0,Pending\nx,20,,open\nx,7,0,void\n"
    assert totals(answer(bets)) == totals(answer(sheet)) == (1, 10, 0)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("settled", [sport("a", payout=30), bet("mines")])
def test_a_later_download_settles_an_open_bet(settled, order):
    told = answer(*[[settled | {"active": True, "payout": 0}], [settled]][::order])
    assert told["rounds"] == 1
    assert totals(told)[2] == pytest.approx(settled["payout"])


@pytest.mark.parametrize("junk", ["n/a", None, -1, [], "1e400"])
@pytest.mark.parametrize("name", ["amount", "payout", "payoutMultiplier"])
def test_an_archives_unreadable_amount_leaves_its_roll_checked(name, junk):
    told = answer([bet(**{name: junk})])
    assert (told["verdict"], told["coverage"]["outcomes"]["matched"]) == ("incomplete", 1)
    assert "lost a character" not in repr(told["findings"])
    assert codes(answer([bet(drawn_at=3, **{name: junk})])) == ["outcome"]


def liqd_dice(**changes):
    # A bet of github.com/ProvablyFair-org/liqd-dice.
    seed = "3085a86bd812800c76ae7d81191955b2"
    told = {"id": "a", "hashedServerSeed": sha(seed), "clientSeed": "audit8f7ccfa4326c", "nonce": 0}
    told |= {"roll": 97.67, "params": {"lower": 0, "upper": 2, "inverted": False}}
    told |= {"betAmount": "0.1", "winningAmount": "0", "multiplier": 0} | changes
    meta = {"schema": "liqd-dice-prod-capture-v1"}
    return {"meta": meta, "seeds": [{"serverSeed": seed}], "bets": [told]}


def test_a_capture_of_the_production_site_is_read():
    assert answer(liqd_dice())["verdict"] == "verified"


@pytest.mark.parametrize("name", ["betAmount", "winningAmount"])
def test_a_data_sets_unreadable_amount_leaves_its_roll_checked(name):
    told = answer(liqd_dice(**{name: "n/a"}))
    assert (told["verdict"], told["coverage"]["outcomes"]["matched"]) == ("incomplete", 1)


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ({}, {}, "mismatch"),
        ({"capture": 0}, {"capture": 1}, "verified"),
        ({"chainLinkOk": True}, {}, "incomplete"),
        ({}, {"nextSeedPromotion": {"previousNextHash": "c" * 64}}, "incomplete"),
    ],
)
def test_a_pause_in_a_capture_is_not_a_swapped_seed(first, second, verdict):
    data = liqd_dice()
    data["seeds"][0] |= {"hashedServerSeed": "a" * 64, "nextHashedServerSeed": "b" * 64} | first
    data["seeds"].append({"hashedServerSeed": "c" * 64, "nextHashedServerSeed": "d" * 64} | second)
    assert answer(data)["verdict"] == verdict


def test_a_row_of_units_is_no_bet():
    told = answer(HEADER + "#,-,-,hex,sha256,text,n,0-100,%,,BTC,BTC\n" + row(1, 1))
    assert (told["verdict"], told["rounds"]) == ("verified", 1)
    assert answer(HEADER + "0,stake,dice,,,a,?,,,,?,?\n" + row(1, 1))["verdict"] == "incomplete"
    assert answer("stake,payout\nUSD,USD\n1,2\n")["rounds"] == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[", "```json\n[", "code fence"),
        ("[", "// mine\n[", "comment"),
        ("[", "[ /* mine */", "comment"),
        ('"nonce"', '// mine\n"nonce"', "comment"),
        ("}]", "}] # mine", "comment"),
        ('"above"', '"above", ', "comma before"),
    ],
)
def test_what_json_does_not_allow_is_named(old, new, cause):
    assert cause in answer(json.dumps([bet()]).replace(old, new, 1))["errors"]["file"]


@pytest.mark.parametrize("short", [9_999, 1, 2, 3, 0, -9_999])
def test_an_emoji_is_read_before_across_and_past_the_end_of_the_sample(short):
    line = row(1, 1, "😀")
    blank = "\n" * (2**17 - short - len(HEADER) - line.index("😀"))
    assert answer(HEADER + blank + line)["verdict"] == "verified"


def test_dicebots_dates_are_read_in_the_order_that_one_of_them_shows():
    then = """ALTER TABLE bet ADD date; UPDATE bet SET date = '3/4/2019 1:00:00 PM';
        INSERT INTO bet SELECT 2, stake, profit, lucky, hash, 9, uid, Client, site, '3/14/2019' FROM bet"""
    statement = answer(dicebot(26.24, then))["statement"]
    assert (statement["first"][:13], statement["last"][:10]) == ("2019-03-04T13", "2019-03-14")


def test_a_stake_valued_at_no_dollars_is_left_out_by_name():
    bets = [sport("a", value=10), sport("b", currency="eth", value=0)]
    assert (totals(answer(bets)), answer(bets)["statement"]["rounds_left_out"]) == ((1, 10, 0), 1)


@pytest.mark.parametrize("loss", ["-1", "-$1.00", "$-1", "−1"])
def test_the_wins_in_a_column_of_profits_are_not_added_up_alone(loss):
    told = answer(f"game,stake,payout\nx,1,{loss}\nx,1,2\n")
    assert told["statement"] is None
    assert "may hold profits" in repr(told["findings"])


def test_a_game_column_that_was_left_empty_loses_no_bets():
    assert totals(answer("game,stake,payout\n,1,0\n,2,4\n")) == (2, 3, 4)
