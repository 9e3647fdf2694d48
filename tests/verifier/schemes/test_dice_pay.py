"""What Duel's dice, limbo and mines pay, and what the dice sites are said to."""

import json

import pytest

from tests.support.history import audited
from tests.verifier.schemes.test_duel import BETS
from verifier import api

ROLLED = {"dice": "42.34", "limbo": "2.221402", "mines": "8,17,21"}


def named(text):
    return dict(each.split("=") for each in text.split())


def payout_check(operator, game, given):
    """While the seed is secret, the pay is held against the result that was shown."""
    pair = {"commitment": "ab" * 32, "client_seed": "c", "nonce": "1"}
    checks = api.verify(operator, game, **pair, **named(given))["checks"]
    return next((check["ok"] for check in checks if check["name"] == "payout"), None)


# Real bets, recorded by github.com/ProvablyFair-org.
@pytest.mark.parametrize(
    ("game", "bet", "payout"),
    [
        ("dice", "claimed=99.80 target=97 condition=over stake=0.01", "0.3330333"),
        ("dice", "claimed=90.84 target=97 condition=over stake=0.01", "0"),
        ("limbo", "claimed=7.166712 target=6.29 stake=0.0125", "0.078625"),
        ("limbo", "claimed=1.224602 target=1.01 stake=0.011", "0.01111"),
        ("limbo", "claimed=1.048385 target=1.13 stake=0.0125", "0"),
        ("mines", "claimed=1,3,12 mines=3 opened=5,6,7,8,9 stake=0.01", "0.020155263157894855"),
        ("mines", "claimed=12,17,22 mines=3 opened=10,11,12 stake=0.01", "0"),
    ],
)
def test_duel_paid_real_bets_by_the_rule(game, bet, payout):
    assert payout_check("duel", game, f"{bet} payout={payout}") is True
    assert payout_check("duel", game, f"{bet} payout={0.02 if payout == '0' else 0}") is False


@pytest.mark.parametrize(
    ("game", "bet", "verdict"),
    [
        # Above 20.00 pays 0.999 × 10001 / 8000 = 1.248874875.
        ("dice", "target=20 condition=above stake=8 payout=9.990999", "verified"),
        ("dice", "target=2000 condition=over stake=8 payout=9.990999", "verified"),
        ("dice", "target=20 condition=above stake=8 payout=0", "mismatch"),
        ("dice", "target=20 condition=above stake=8 payout=9.95", "mismatch"),
        ("dice", "target=42.34 condition=above stake=1 payout=0", "verified"),
        ("dice", "target=50 condition=under stake=1 payout=1.9981998", "verified"),
        ("dice", "target=50 condition=under stake=1 payout=0", "computed"),
        # A very large win may have an edge of up to 1%, and no more.
        ("dice", "target=20 condition=above stake=800000 payout=995000", "computed"),
        ("dice", "target=20 condition=above stake=800000 payout=980000", "mismatch"),
        ("dice", "target=20 condition=above stake=800000 payout=0", "mismatch"),
        # Duel lists a loss with the multiplier that was played for.
        ("dice", "target=50 condition=above stake=1 payout=0 multiplier=1.9981998", "verified"),
        ("dice", "target=50 condition=above stake=1 multiplier=1.9981998", "computed"),
        # 2.21 / 0.999 is below the result, and 2.22 / 0.999 is above it.
        ("limbo", "target=2.21 stake=1 payout=2.21", "verified"),
        ("limbo", "target=2.21 stake=1 payout=0", "mismatch"),
        ("limbo", "target=2.22 stake=1 payout=0", "verified"),
        ("limbo", "target=2.22 stake=0.1 payout=0.222", "mismatch"),
        ("limbo", "target=2.21 stake=100000 payout=0", "computed"),
        ("limbo", "target=2.10 stake=100000 payout=0", "mismatch"),
        # One tile of 22 safe ones pays 0.999 × 25 / 22, and is listed without the edge.
        ("mines", "opened=0 stake=22 payout=24.975", "verified"),
        ("mines", "opened=0 stake=22 payout=24.975 multiplier=1.136363636", "verified"),
        ("mines", "opened=0 stake=22 payout=0", "mismatch"),
        ("mines", "opened=0,8 stake=22 payout=0", "verified"),
    ],
)
def test_a_duel_payout_has_one_verdict_alone_and_in_a_sheet(game, bet, verdict):
    given = BETS[game] | {"claimed": ROLLED[game]} | named(bet)
    assert api.verify("duel", game, **given)["verdict"] == verdict
    row = {"operator": "duel", "game": game, **given}
    assert audited(f"{';'.join(row)}\n{';'.join(row.values())}\n".encode()).verdict == verdict


def test_a_duel_loss_that_is_listed_with_another_multiplier_fails():
    bet = named("target=50 condition=above stake=1 payout=0 multiplier=3")
    given = BETS["dice"] | {"claimed": ROLLED["dice"]} | bet
    assert api.verify("duel", "dice", **given)["verdict"] == "mismatch"


@pytest.mark.parametrize("heading", ["bet_type", "Direction", "Side"])
@pytest.mark.parametrize(("payout", "verdict"), [("9.990999", "verified"), ("0", "mismatch")])
def test_a_sheet_in_duels_own_units_has_its_pay_checked(heading, payout, verdict):
    row = {"casino": "Duel", "game": "dice", **BETS["dice"], "result": "4234", "target": "2000"}
    row |= {heading: "over", "amount": "8", "payout": payout}
    assert audited(f"{','.join(row)}\n{','.join(row.values())}\n".encode()).verdict == verdict


def test_a_wrong_roll_is_not_excused_where_rolls_have_no_decimal_mark_to_lose():
    row = {"casino": "FreeBitco.in", "game": "dice", "server_seed": "ab" * 32, "client_seed": "c"}
    row |= {"nonce": "1", "result": "8800"}
    assert audited(f"{','.join(row)}\n{','.join(row.values())}\n".encode()).verdict == "mismatch"


RECORDS = {
    "dice": ({"result": 4234, "target": 2000, "bet_type": "over"}, "1.248874875"),
    "limbo": ({"result": "2.221402", "target": "2.00"}, "2"),
    "mines": (
        {"mines_count": 3, "mines_positions": [8, 17, 21], "revealed_positions": [0, 1, 2, 3, 4]},
        "2.015526315789485531",
    ),
}


@pytest.mark.parametrize("game", RECORDS)
@pytest.mark.parametrize(("is_paid", "verdict"), [(True, "verified"), (False, "mismatch")])
def test_a_win_in_a_duel_data_set_must_be_paid(game, is_paid, verdict):
    (told, due), pair = RECORDS[game], BETS[game]
    seed = {"serverSeedHashed": pair["commitment"], "clientSeed": pair["client_seed"], "nonce": 0}
    told = told | {"server_seed_hashed": pair["commitment"], "client_seed": pair["client_seed"]}
    told |= {"nonce": 0, "amount_currency": "1", "amount_won": due if is_paid else "0"}
    capture = {
        "meta": {"platform": "duel.com", "game": game},
        "seeds": [{"seed": {"serverSeed": pair["server_seed"]}}],
        "bets": [{"seed": seed, "response": told}],
    }
    assert audited(json.dumps(capture).encode()).verdict == verdict


@pytest.mark.parametrize(
    ("operator", "game", "bet", "payout"),
    [
        ("primedice", "dice", "claimed=60.00 target=50.49 condition=above", "2"),
        ("bitvest", "dice", "claimed=10.0000 target=49.5 condition=below", "2"),
        ("crypto-games", "dice", "claimed=10.000 target=49.6 condition=below", "2"),
        ("freebitco-in", "dice", "claimed=6000 target=5250 condition=above", "2"),
        # The highest pay on BC.Game's help page.
        ("bcgame", "hash-dice", "claimed=99999 target=99998 condition=above", "99000"),
    ],
)
def test_a_rule_that_no_real_bet_confirms_passes_a_payout_and_fails_none(
    operator, game, bet, payout
):
    assert payout_check(operator, game, f"{bet} stake=1 payout={payout}") is True
    assert payout_check(operator, game, f"{bet} stake=1 payout=0") is None
