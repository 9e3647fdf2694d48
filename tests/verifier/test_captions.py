"""A caption means the same in a paste, a sheet and a JSON list."""

import csv
import io
import json

import pytest

from tests.support import stake
from tests.support.history import audited


def bet(nonce=1, **captions):
    state, multiplier = stake.played("dice", nonce)
    return {
        **{"Casino": "Stake", "Game": "Dice", "Secret seed": stake.SEED},
        **{"Server seed hash": stake.HASH, "Your seed": stake.CLIENT, "Nonce": nonce},
        **{"Dice roll": f"{state['result']:.2f}", "Target": "50.50", "Condition": "above"},
        **{"Bet amount": "1.00", "Payout": f"{multiplier}.00", "Date": "2026-03-01"},
    } | captions


def as_sheet(*rows):
    out = io.StringIO()
    csv.writer(out).writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue().encode()


@pytest.fixture(params=["paste", "sheet", "list"])
def verdict(request, stranger):
    def of(row):
        if request.param == "paste":
            text = "\n".join(f"{caption}: {value}" for caption, value in row.items())
            return stranger.client.post("/verify/", {"q": text, "format": "json"}).json()["verdict"]
        data = as_sheet(row) if request.param == "sheet" else json.dumps([row]).encode()
        return audited(data).verdict

    return of


def test_an_honest_bet_is_verified(verdict):
    assert verdict(bet()) == "verified"


def test_a_false_roll_fails_though_its_payout_fits(verdict):
    roll = float(bet()["Dice roll"])
    assert verdict(bet(**{"Dice roll": f"{roll + 0.07:.2f}"})) == "mismatch"


def test_a_false_payout_fails(verdict):
    assert verdict(bet(Payout="0.50")) == "mismatch"


def test_a_payout_that_fits_is_no_pass_while_the_result_may_be_unread(verdict):
    row = bet()
    roll = float(row.pop("Dice roll"))
    assert verdict(row) == "verified"
    assert verdict(row | {"Lucky": f"{roll + 0.07:.2f}"}) in ("incomplete", "computed")


def test_a_payout_written_as_a_multiplier_is_no_amount(stranger):
    text = "\n".join(f"{k}: {v}" for k, v in bet(Payout="1.98x").items())
    answer = stranger.client.post("/verify/", {"q": text, "format": "json"}).json()
    assert (answer["verdict"], answer["read"]["multiplier"]) == ("computed", "1.98")
    assert "payout" not in answer["read"]


@pytest.mark.parametrize(
    "written",
    [
        json.dumps,
        lambda rows: "\n".join(map(json.dumps, rows)),
        lambda rows: json.dumps({"bets": rows}),
        lambda rows: json.dumps({"page": 1, "data": rows}, indent=1),
    ],
)
def test_a_list_of_objects_is_a_table_however_it_is_laid_out(written):
    rows = [bet(nonce) for nonce in range(3)]
    rows[1] = dict(reversed(rows[1].items()))
    assert audited(written(rows).encode()).verified == 3


def test_a_finding_names_the_line_of_its_object():
    text = json.dumps([bet(1), bet(2, Payout="0.50")], indent=1)
    (finding,) = audited(text.encode()).findings
    assert finding.line == 2 + len(bet()) + 2


def test_a_key_that_only_a_late_object_has_is_not_passed_over():
    rows = [bet(nonce) for nonce in range(300)]
    for row in rows[:-1]:
        del row["Dice roll"]
    audit = audited(json.dumps(rows).encode())
    assert (audit.verdict, audit.unverified) == ("incomplete", 1)


def test_a_list_that_is_cut_short_keeps_its_bets_and_says_so():
    audit = audited(json.dumps([bet(1), bet(2)])[:-9].encode())
    assert (audit.verified, [each.code for each in audit.findings]) == (1, ["cut_short"])


def test_a_list_in_an_object_is_one_cell():
    drawn = [n + 1 for n in stake.played("keno", 1)[0]["drawnNumbers"]]
    row = {"casino": "stake", "gameName": "keno", "serverSeed": stake.SEED, "nonce": 1}
    row |= {"serverSeedHash": stake.HASH, "clientSeed": stake.CLIENT, "result": drawn}
    assert audited(json.dumps([row]).encode()).verdict == "verified"
