"""Columns as people mean them. Each sheet has twelve Stake dice bets that pay double over 50.50."""

import hashlib
from decimal import Decimal

import pytest

from tests.support import stake
from tests.verifier.audit.test_spreadsheet import HASH, audited, codes, dice, sheet

OTHER = hashlib.sha256(b"another").hexdigest()
STAKES = [Decimal(each) for each in ("3", "0.5", "5") * 4]
ROLLS = [dice(nonce, target="50.50", condition="above") for nonce in range(12)]
WON = [Decimal(row["claimed"]) > Decimal("50.50") for row in ROLLS]
PAID = [2 * bet * won for bet, won in zip(STAKES, WON, strict=True)]
A_WIN = WON.index(True)


def bets(columns, *, robbed=False, seeds=True):
    """`columns` makes a row's money from its stake and its payout."""
    paid = [0 if robbed and at == A_WIN else each for at, each in enumerate(PAID)]
    starts = ROLLS if seeds else [{"game": "dice"}] * len(ROLLS)
    return [row | columns(*each) for row, *each in zip(starts, STAKES, paid, strict=True)]


def plain(bet, paid):
    return {"Stake": bet, "Payout": paid}


def totals(audit):
    statement = audit.as_json()["statement"]
    return Decimal(statement["staked"]), Decimal(statement["paid"])


LAYOUTS = {
    "bet for stake": lambda bet, paid: {"Bet": bet, "Payout": paid},
    "only a profit": lambda bet, paid: {"Stake": bet, "P/L": f"{paid - bet:+}"},
    "a profit in dollars": lambda bet, paid: {
        "Stake": f"${bet}",
        "Profit": f"${bet}" if paid else f"-${bet}",
    },
    "winnings for profit": lambda bet, paid: {"Stake": bet, "Gewinn": paid - bet},
    "a trailing minus": lambda bet, paid: {"Stake": bet, "Profit": bet if paid else f"{bet}-"},
    "a profit too": lambda bet, paid: plain(bet, paid) | {"Profit": paid - bet},
    "the multiplier played for": lambda bet, paid: plain(bet, paid) | {"Multiplier": 2},
    "payout for that multiplier": lambda bet, paid: plain(bet, 2) | {"Profit": paid - bet},
    "payout for the one paid": lambda bet, paid: plain(bet, paid / bet) | {"Profit": paid - bet},
    "losses left empty": lambda bet, paid: plain(bet, paid or ""),
    "losses as dashes": lambda bet, paid: plain(bet, paid or "-"),
    "net winnings too": lambda bet, paid: plain(bet, paid) | {"Winnings": paid - bet},
}


@pytest.mark.parametrize("columns", LAYOUTS.values(), ids=LAYOUTS)
def test_each_way_to_write_the_money_gives_the_same_totals_and_misses_no_theft(columns):
    honest = audited(sheet(bets(columns)))
    assert (honest.verdict, totals(honest)) == ("verified", (sum(STAKES), sum(PAID)))
    assert totals(audited(sheet(bets(columns, seeds=False)))) == (sum(STAKES), sum(PAID))
    robbed = audited(sheet(bets(columns, robbed=True)))
    assert robbed.verdict in ("mismatch", "incomplete")
    assert [each.line for each in robbed.findings if each.level != "note"] == [A_WIN + 2]


def test_a_running_total_or_a_bet_number_is_no_amount():
    running = [sum(PAID[: at + 1]) - sum(STAKES[: at + 1]) - 20 for at in range(12)]
    rows = [row | {"Profit": each} for row, each in zip(bets(plain), running, strict=True)]
    assert (audited(sheet(rows)).verdict, codes(audited(sheet(rows)))) == ("verified", [])
    assert audited(sheet(rows[::-1])).verdict == "verified"
    numbered = [{"game": "dice", "Bet": 70_001 + at, "Payout": p} for at, p in enumerate(PAID)]
    assert audited(sheet(numbered)).as_json()["statement"] is None


def test_losses_below_zero_are_added_up_by_their_multiplier_and_accuse_no_one():
    rows = bets(lambda bet, paid: plain(bet, paid - bet) | {"Multiplier": f"{paid / bet}x"})
    audit = audited(sheet(rows))
    assert (audit.failed, totals(audit)) == (0, (sum(STAKES), sum(PAID)))


@pytest.mark.parametrize(("mark", "delimiter"), [(".", ";"), (",", ",")])
def test_thousands_are_told_by_the_hundreds_beside_them(mark, delimiter):
    def grouped(*amounts):
        return plain(*(f"{int(1_000 * each):,}".replace(",", mark) for each in amounts))

    audit = audited(sheet(bets(grouped, seeds=False), delimiter=delimiter))
    assert totals(audit) == (1_000 * sum(STAKES), 1_000 * sum(PAID))


@pytest.mark.parametrize("label", ["Toplam", "Dice Total", "Average", "Deposit", "Withdrawal"])
@pytest.mark.parametrize("seeds", [True, False])
def test_a_sum_or_a_transfer_is_no_bet(label, seeds):
    rows = bets(plain, seeds=seeds)
    sums = {"nonce": 66, "claimed": "601.20"} if seeds else {}
    rows.append(dict.fromkeys(rows[0], "") | {"game": label, **sums, **plain(100, 80)})
    audit = audited(sheet(rows))
    assert (audit.rounds, totals(audit)) == (12, (sum(STAKES), sum(PAID)))


@pytest.mark.parametrize(
    ("heading", "field", "other"),
    [
        ("Profit", None, "-3"),
        ("Actually received", "Payout", "0.1"),
        ("Shown on site", "claimed", "1.11"),
        ("Hash before betting", "commitment", OTHER),
        ("Client seed I entered", "client_seed", "tulip"),
    ],
)
def test_a_second_column_that_differs_is_no_pass(heading, field, other):
    rows = [r | {heading: r[field] if field else r["Payout"] - r["Stake"]} for r in bets(plain)]
    assert audited(sheet(rows)).verdict == "verified"
    rows[A_WIN][heading] = other
    audit = audited(sheet(rows))
    gaps = [(each.code, each.line) for each in audit.findings if each.level == "gap"]
    assert (audit.verdict, gaps) == ("incomplete", [("unsure_column", A_WIN + 2)])


@pytest.mark.parametrize(
    ("heading", "cell", "verdict"),
    [
        ("Won", lambda bet, paid: "yes" if paid else "no", "verified"),
        ("Win/Loss", lambda bet, paid: "L", "incomplete"),
        ("Max payout", lambda bet, paid: 1_000, "verified"),
        ("Roll type", lambda bet, paid: "manual", "verified"),
        ("Profit", lambda bet, paid: bet / 2 if paid else -bet, "incomplete"),
        ("Received", lambda bet, paid: paid - bet if paid else 0, "incomplete"),
    ],
)
def test_another_column_counts_by_what_it_holds(heading, cell, verdict):
    rows = bets(lambda bet, paid: plain(bet, paid) | {heading: cell(bet, paid)})
    assert audited(sheet(rows)).verdict == verdict


def test_an_empty_payout_is_never_a_rows_only_claim():
    rows = bets(lambda bet, paid: plain(bet, paid or ""))
    rows[WON.index(False)]["claimed"] = ""
    assert audited(sheet(rows)).verified == 11


def test_a_point_that_one_amount_has_for_decimals_marks_no_thousands():
    rows = [{"game": "dice", **plain(*each)} for each in [("500", "0.125"), ("2.500", "0")]]
    assert totals(audited(sheet(rows))) == (Decimal("502.5"), Decimal("0.125"))


def test_a_profit_that_never_shows_a_loss_is_not_added_up():
    rows = bets(lambda bet, paid: {"Stake": bet, "Winst": paid}, seeds=False)
    assert audited(sheet(rows)).as_json()["statement"] is None


@pytest.mark.parametrize(("name", "cell"), [("Payout", 2), ("claimed", 2)])
def test_rows_that_bear_a_column_out_leave_a_later_one_no_excuse(name, cell):
    rows = bets(plain) + [dice(n, target="50.50", condition="above") for n in range(12, 40)]
    for row in rows[12:]:
        row |= plain(5, 10 * (Decimal(row["claimed"]) > Decimal("50.50")))
    next(row for row in rows[::-1] if row["Payout"])[name] = cell
    assert audited(sheet(rows)).failed == 1


@pytest.mark.parametrize(("above", "verdict"), [(HASH, "verified"), (OTHER, "incomplete")])
def test_a_hash_above_the_table_must_be_its_rows(above, verdict):
    assert audited(f"Saved before playing,{above}\n\n{sheet(ROLLS)}").verdict == verdict


SHARED = ("server_seed", "commitment", "client_seed")


def in_the_first_row(rows):
    merged = dict.fromkeys(("operator", "game", *SHARED), "")
    return sheet([rows[0], *(row | merged for row in rows[1:])])


def above_the_header(rows):
    captions = zip(("Server seed", "Server seed (hashed)", "My seed"), SHARED, strict=True)
    above = "".join(f"{caption},{rows[0][name]}\n" for caption, name in captions)
    return above + sheet([{n: v for n, v in row.items() if n not in SHARED} for row in rows])


@pytest.mark.parametrize("written", [in_the_first_row, above_the_header])
def test_seeds_that_are_written_once_hold_for_the_rows_below_and_accuse_no_one(written):
    assert audited(written(ROLLS)).verified == audited(written(ROLLS[::-1])).verified == 12
    for nonces in ([50, 51], [0, 1]):  # of a pair whose seeds were not written down
        rows = ROLLS + [dice(n, "other", target="50.50", condition="above") for n in nonces]
        audit = audited(written(rows))
        assert (audit.verdict, audit.verified, audit.failed) == ("incomplete", 12, 0)
    assert audited(written([row | {"commitment": OTHER} for row in ROLLS])).verdict == "mismatch"


def test_a_side_may_be_written_in_another_language():
    rows = [row | {"condition": "больше"} for row in bets(plain, robbed=True)]
    assert audited(sheet(rows).replace("condition", "Условие")).failed == 1


def _as_result(amount):
    return [
        {name: text for name, text in row.items() if name != "Payout"} | {"claimed": amount(row)}
        for row in bets(plain)
    ]


def _of_stake(game, cells):
    pair = {"server_seed": stake.SEED, "commitment": stake.HASH, "client_seed": stake.CLIENT}
    return [
        {"operator": "stake", "game": game, **pair, "nonce": nonce}
        | cells(*stake.played(game, nonce, stake.SEED, stake.CLIENT))
        for nonce in range(12)
    ]


MEANT_OTHERWISE = {
    "result is the payout": _as_result(lambda row: row["Payout"]),
    "result is the profit": _as_result(lambda row: row["Payout"] - row["Stake"]),
    "payout is the multiplier": bets(lambda bet, paid: plain(bet, paid / bet)),
    "payout is the one played for": bets(lambda bet, _: plain(bet, 2)),
    "only the multiplier played for": bets(lambda bet, _: {"Stake": bet, "Multiplier": 2}),
    "two currencies": bets(lambda bet, paid: {"Stake (BTC)": bet, "Payout (USD)": 9 * paid}),
    "multiplier is the result": _of_stake(
        "limbo", lambda state, _: {"target": 2, "Multiplier": f"{state['result']:.6f}"[:-4]}
    ),
    "tiles from 1": _of_stake(
        "mines",
        lambda state, _: {
            "mines": state["minesCount"],
            "Result": " ".join(str(tile + 1) for tile in state["_mines"]),
        },
    ),
    "result is the multiplier": _of_stake(
        "plinko",
        lambda state, times: {
            **{"rows": state["rows"], "risk": state["risk"], "Result": f"{times:g}"},
            **plain(1, times),
        },
    ),
}


@pytest.mark.parametrize("rows", MEANT_OTHERWISE.values(), ids=MEANT_OTHERWISE)
def test_a_column_that_fits_with_another_meaning_accuses_no_one(rows):
    audit = audited(sheet(rows))
    assert (audit.verdict, audit.failed) == ("incomplete", 0)
    assert "unsure_column" in codes(audit)
