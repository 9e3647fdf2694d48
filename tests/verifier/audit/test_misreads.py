"""Honest histories, as programs and people save them, are read right and accuse no one."""

import hashlib
import hmac
import io
import json
import zipfile
from itertools import count

import pytest

from tests.support.history import audited
from tests.verifier.audit.test_containers import as_csv, xlsx, zipped
from verifier.intake import files
from verifier.intake.opening import Allowance, open_text

SEED = "5e" * 32
HASH = hashlib.sha256(SEED.encode()).hexdigest()


def roll(nonce, client="me"):
    digest = hmac.digest(SEED.encode(), f"{client}:{nonce}:0".encode(), "sha256")
    return int.from_bytes(digest[:4]) * 10_001 >> 32


WON = next(nonce for nonce in count(1) if 200 < roll(nonce) < 4_950)


def bet(nonce=WON, client="me", **changes):
    """Under 49.50, which pays double."""
    pair = {"server_seed": SEED, "commitment": HASH, "client_seed": client, "nonce": nonce}
    terms = {"claimed": roll(nonce, client) / 100, "target": 49.5, "condition": "below"}
    money = {"stake": 1, "payout": 2 * (roll(nonce, client) < 4_950)}
    return {"operator": "stake", "game": "dice"} | pair | terms | money | changes


def sheet(*bets):
    return as_csv(bets[0], *([f'"{cell}"' for cell in each.values()] for each in bets))


def workbook(*bets, replacing=None):
    book = zipfile.ZipFile(io.BytesIO(xlsx(bets[0], *(each.values() for each in bets))))
    parts = {name: book.read(name).decode() for name in book.namelist()}
    for old, new in (replacing or {}).items():
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def totals(audit):
    amounts = audit.as_json()["amounts"]
    return {name: (each["staked"], each["returned"]) for name, each in amounts.items()}


@pytest.mark.parametrize(
    ("stake", "payout", "total"),
    [
        ("$1.00", "$2.00", {"dollar": ("1.00", "2.00")}),
        ("1,00\xa0€", "2,00 €", {"eur": ("1.00", "2.00")}),
        ("R$ 1.000,50", "R$ 2.001,00", {"brl": ("1000.50", "2001.00")}),
        ("0.5 BTC", "1 btc", {"btc": ("0.50", "1.00")}),
        ("1e-08", "2e-08", {"unnamed currency": ("0.00000001", "0.00000002")}),
        ("1.0E-7 BTC", "2,0E-07 BTC", {"btc": ("0.0000001", "0.0000002")}),
        ("1E+2", "2e2", {"unnamed currency": ("100.00", "200.00")}),
    ],
)
def test_amounts_with_a_currency_or_an_exponent_are_read_exactly(stake, payout, total):
    audit = audited(sheet(bet(stake=stake, payout=payout)))
    assert (audit.verdict, totals(audit)) == ("verified", total)
    assert audited(sheet(bet(stake=stake, payout=stake))).failed == 1


@pytest.mark.parametrize("client", ["€100", "n°7", "½×¾", "§±§", "Ã©", "😀", "ключ"])
def test_valid_utf_8_is_read_as_that(client):
    bets = [bet(n, client) for n in range(3)]
    for data in (sheet(*bets), json.dumps(bets, ensure_ascii=False).encode()):
        assert open_text(io.BytesIO(data), Allowance())[0].read() == data.decode()
        audit = audited(data)
        assert (audit.verdict, audit.findings) == ("verified", [])


@pytest.mark.parametrize("before", range(2**17 - 3, 2**17 + 1))
def test_utf_8_is_read_wherever_its_first_sign_stands(before):
    text = "a" * before + "€100"
    assert open_text(io.BytesIO(text.encode()), Allowance())[0].read() == text


def test_an_exponent_in_a_json_table_is_read():
    audit = audited(json.dumps([bet(stake=1e-8, payout=2e-8)]).encode())
    assert audit.coverage["payouts"]["matched"] == 1


def test_a_payout_written_as_times_is_the_multiplier():
    assert audited(sheet(bet(stake=5, payout="2.00x"))).verdict == "verified"


@pytest.mark.parametrize(
    "changes",
    [
        {"stake": "1e-999999999"},
        {"stake": "1.23457E+11"},
        {"stake": "5 mil"},
        {"payout": "####"},
        {"target": "half"},
        {"stake": "$1", "payout": "0.00002 BTC"},
    ],
)
def test_a_cell_that_cannot_be_read_is_named_and_the_roll_is_still_checked(changes):
    audit = audited(sheet(bet(**changes)))
    [finding] = audit.findings
    assert (audit.verdict, finding.code) == ("incomplete", "damaged")
    assert f"`{[*changes][-1]}`" in finding.message
    assert [audit.coverage[what]["matched"] for what in ("outcomes", "payouts")] == [1, 0]
    assert audited(sheet(bet(**changes, claimed=99.99))).verdict == "mismatch"


def test_a_result_that_cannot_be_read_leaves_the_payout_checked():
    assert audited(sheet(bet(claimed="#REF!"))).verdict == "incomplete"
    assert audited(sheet(bet(claimed="#REF!", payout=0))).verdict == "mismatch"


def test_a_repaired_client_seed_does_not_hide_an_unread_cell():
    audit = audited(sheet(*(bet(n, client_seed="me ", payout="?") for n in range(3))))
    assert (audit.verdict, audit.coverage["outcomes"]["matched"]) == ("incomplete", 3)


def test_a_roll_on_its_target_is_a_loss_and_is_not_failed_if_it_was_paid():
    target = roll(WON) / 100
    assert audited(sheet(bet(target=target, payout=0))).verdict == "verified"
    assert audited(sheet(bet(target=target, payout=3))).verdict == "computed"


@pytest.mark.parametrize("columns", [["claimed"], ["target"], ["claimed", "target"]])
def test_percentages_in_a_workbook_accuse_no_one(columns):
    bets = [bet(n) for n in range(12)]
    audit = audited(workbook(*(b | {name: b[name] / 100 for name in columns} for b in bets)))
    assert audit.verdict == "incomplete"
    in_text = sheet(*(b | {name: f"{b[name]}%" for name in columns} for b in bets))
    assert audited(in_text).verdict == "verified"


STYLES = {
    "<c><v>46082</v>": '<c t="d"><v>2026-03-01T00:00:00</v>',
    "<c><v>46083</v>": '<c t="b"><v>1</v>',
}


@pytest.mark.parametrize(
    ("typed", "kept", "verdict"),
    [
        ("TRUE", 46083, "verified"),
        ("true", 46083, "verified"),
        ("1-3", 46082, "incomplete"),
        ("1e5", 100_000, "incomplete"),
    ],
)
def test_a_client_seed_that_a_workbook_converted_accuses_no_one(typed, kept, verdict):
    bets = [bet(n, typed, client_seed=kept) for n in range(3)]
    replacing = {old: new for old, new in STYLES.items() if str(kept) in old}
    assert audited(workbook(*bets, replacing=replacing)).verdict == verdict


@pytest.mark.parametrize("column", ["payout", "stake", "claimed", "nonce", "client_seed"])
@pytest.mark.parametrize("stored", ["", "<v>0</v>"])
def test_a_formula_that_was_never_worked_out_is_named(column, stored):
    replacing = {"<v>777</v>": f"<f>A1*2</f>{stored}"}
    if stored:
        replacing["</sheets>"] = '</sheets><calcPr fullCalcOnLoad="1"/>'
    audit = audited(workbook(bet(**{column: 777}), replacing=replacing))
    assert audit.verdict == "incomplete"
    assert column in audit.findings[0].message


def test_a_formula_that_came_to_nothing_is_held_to_that_and_an_error_is_named():
    def paid(cell):
        return audited(workbook(bet(payout=777), replacing={"<c><v>777</v>": cell})).verdict

    assert paid("<c><f>A1*2</f><v>0</v>") == "mismatch"
    assert paid('<c t="e"><f>A1*2</f><v>#REF!</v>') == "incomplete"


@pytest.mark.parametrize("has_payout", [True, False])
@pytest.mark.parametrize("told", [{}, {"operator": "stake"}])
def test_bets_with_no_seeds_are_added_up_by_currency(has_payout, told):
    rows = [["Game", "Currency", "Amount", "Multiplier", "Payout"]]
    rows += [["Limbo", "USD", "1.00", times, times] for times in (1.98, 0, 2.5, 0, 3.1)] * 10
    rows += [
        ["Dice", "BTC", "1e-08", 2, "2e-08"],
        ["", "", 50, 75.8, 75.8],
        ["Total", "", 50, 75.8, 75.8],
    ]
    audit = audited(as_csv(*(row[: 4 + has_payout] for row in rows)), **told)
    assert totals(audit) == {"usd": ("50.00", "75.80"), "btc": ("0.00000001", "0.00000002")}
    assert (audit.verdict, audit.rounds, audit.statistics) == ("incomplete", 51, [])
    assert [each.code for each in audit.findings] == ["no_seeds", "not_a_bet", "not_a_bet"]


def test_an_amount_that_is_left_out_of_the_totals_is_named():
    audit = audited(as_csv(["Amount", "Payout"], [1, 2], ["n/a", 5]))
    assert totals(audit) == {"unnamed currency": ("1.00", "2.00")}
    assert [(each.code, each.line) for each in audit.findings] == [("no_seeds", 2), ("damaged", 3)]


def test_a_roll_may_have_an_exponent():
    assert audited(sheet(bet(claimed=f"{roll(WON) / 100:E}"))).verdict == "verified"


@pytest.mark.parametrize("mark", [",", ".", "\xa0"])
def test_a_crash_history_may_group_its_round_numbers_and_respell_its_points(mark):
    points = ["1.50", "2.25", "1.234E+01", "\uff11.\uff10\uff17"]
    rows = [f"2{mark}345{mark}67{n};{point}\n" for n, point in enumerate(points)]
    [history] = files.read(io.BytesIO("".join(["Round;Bust\n", *rows]).encode()), Allowance())
    assert history.named_numbers == [2_345_670, 2_345_671, 2_345_672, 2_345_673]
    assert history.results[0].points == [150, 225, 1_234, 107]


def test_multipliers_that_are_often_zero_are_no_crash_points():
    data = as_csv(["Multiplier"], *[[times] for times in (1.98, 0, 2.5, 0, 3.1)] * 10)
    assert audited(data).errors["file"].code == "unknown_file"


def together(is_zipped, named):
    return audited(zipped(named)) if is_zipped else audited(*named.values(), names=list(named))


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("text", [SEED, f"{SEED}\n{'77' * 32}\n", f"Server seed: {SEED}\r\n"])
def test_a_file_of_seeds_beside_a_history_is_used(is_zipped, text):
    named = {"a.csv": sheet(bet(server_seed="")), "Seeds.txt": text.encode("utf-16")}
    audit = together(is_zipped, named)
    assert (audit.verdict, audit.rounds) == ("verified", 1)


def test_a_history_that_is_named_for_seeds_is_still_checked():
    assert together(True, {"a.csv": sheet(bet()), "seeds.txt": sheet(bet(0, claimed=1.5))}).failed


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("stray", [b"Hello", b"", b"\x89PNG\r\n", b'{"theme": "dark"}'])
def test_a_stray_file_is_skipped_and_named_but_alone_is_refused(is_zipped, stray):
    audit = together(is_zipped, {"a": stray, "b.csv": sheet(bet())})
    [finding] = audit.findings
    assert (audit.verified, finding.code, finding.file) == (1, "unreadable", 1)
    assert together(is_zipped, {"a": stray}).verdict == "invalid"
    assert together(is_zipped, {"a": stray, "b": stray}).verdict == "invalid"
