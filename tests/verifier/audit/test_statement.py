"""The statement. Expected figures are worked out here, from the bets themselves."""

import json
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise

import pytest

from games.fair.messages import Message
from games.fair.rules import Bet, Terms
from games.flip.rules import RULES as FLIP
from tests.support import stake_year
from tests.support.history import as_file
from tests.support.history import audited as audit_of
from tests.support.stake import bet
from tests.verifier.audit.test_stake_archive import audited
from verifier.audit.options import Options
from verifier.audit.statement import curve, timeline
from verifier.audit.statement.currencies import CurrencyUnit
from verifier.audit.statement.luck import Chances, band
from verifier.engine.evidence import Confirmed
from verifier.engine.risks import PayOdds, RiskTaken
from verifier.house import auditing
from verifier.schemes.fairhand import risks

MINUTE = 60_000


def slot(number, amount, payout, cost, **changes):
    return {
        "id": f"slot-{number}", "type": "thirdparty", "gameName": "Big Carp", "currency": "usdt",
        "amount": amount, "value": amount, "payout": payout, "expectedAmount": cost,
        "createdAt": stake_year.START + number * MINUTE,
    } | changes  # fmt: skip


def figures(audit, *names):
    statement = audit.as_json()["statement"]
    return tuple(statement[name] for name in names)


def deepest(results):
    running = [0, *accumulate(results)]
    return max(peak - now for peak, now in zip(accumulate(running, max), running, strict=True))


def test_a_year_in_several_coins_adds_up_in_dollars_in_any_order_of_files():
    bets = list(stake_year.bets(600))
    files = [bets[400:], bets[:150], bets[150:400][::-1]]
    told = audited(*files, seeds="").as_json()["statement"]
    results = [each["value"] * (each["payoutMultiplier"] - 1) for each in bets]
    pauses = [b["createdAt"] - a["createdAt"] for a, b in pairwise(bets)]
    assert (told["currency"], told["rounds"], told["rounds_priced"]) == ("usd", 600, 600)
    assert Fraction(told["staked"]) == sum(Fraction(str(each["value"])) for each in bets)
    assert float(told["paid"]) - float(told["staked"]) == pytest.approx(sum(results), abs=0.01)
    assert float(told["deepest_fall"]) == pytest.approx(deepest(results), abs=0.01)
    assert told["sessions"] == 1 + sum(pause > 30 * MINUTE for pause in pauses)
    assert sum(month["rounds"] for month in told["months"]) == 600
    declared = [b["value"] * b["expectedAmount"] / b["amount"] for b in bets if "nonce" not in b]
    assert float(told["declared_cost"]) == pytest.approx(sum(declared), abs=0.01)
    paid, staked, cost, luck = (
        Fraction(told[name]) for name in ("paid", "staked", "expected_cost", "luck")
    )
    assert paid - staked == luck - cost


def test_an_absurd_edge_is_not_believed_and_the_rest_still_adds_up():
    audit = audited([slot(0, 100, 0, 4), slot(1, 50, 80, 49.5), slot(2, 10, 0, 0.35)])
    assert audit.statement.sentences()[:3] == [
        "You staked 160.00 USDT in 3 bets and lost 80.00 USDT.",
        "The house's edge cost you 4.35 USDT, and bad luck another 105.65 USDT.",
        "The rest, +30.00 USDT, comes from 1 bet with no edge that we know or believe.",
    ]
    assert "4.35 USDT is the casino's own figure" in " ".join(audit.statement.sentences())
    drawn = curve.of(audit.statement.timeline, 10)
    assert (drawn.actual[-1][1], drawn.expected[-1][1]) == pytest.approx((-80, 25.65))


def test_a_bet_without_a_dollar_value_or_still_open_is_left_out_and_named():
    coin = slot(1, 0.001, 0.003, 0.00004, currency="btc", value=80)
    bare = slot(2, 1, 0, 0.04, currency="eth", value=None)
    audit = audited([slot(0, 10, 0, 0.4), coin, bare, bet(active=True, value=5)])
    wanted = ("currency", "staked", "paid", "expected_cost", "rounds_left_out")
    assert figures(audit, *wanted) == ("usd", "90.00", "240.00", "3.60", 2)
    assert any("leaves out 2 bets" in each for each in audit.statement.sentences())


def test_several_currencies_without_dollar_values_have_no_statement():
    sheet = b"game,amount,payout,currency\ndice,1,0,btc\ndice,1,2,eth\n"
    assert audit_of(sheet).as_json()["statement"] is None


def test_a_sheet_without_seeds_has_months_and_says_what_has_no_date():
    sheet = (
        "Date;Game;Bet amount;Payout\n01/03/2026 23:50;Book of Nothing;€ 2,50;€ 0,00\n"
        "28/02/2026 12:00;Dice;€ 10,00;€ 19,80\nsoon;Dice;€ 1,00;€ 0,00\n"
    )
    audit = audit_of(sheet.encode())
    assert figures(audit, "currency", "staked", "expected_cost", "first", "sessions") == (
        "eur", "13.50", None, "2026-02-28T12:00:00Z", 2,
    )  # fmt: skip
    assert figures(audit, "months")[0] == [
        {"month": "2026-02", "rounds": 1, "staked": "10.00", "paid": "19.80"},
        {"month": "2026-03", "rounds": 1, "staked": "2.50", "paid": "0.00"},
    ]
    said = " ".join(audit.statement.sentences())
    assert "won €6.30" in said
    assert "1 bet has no clear date" in said


def test_games_go_by_their_names_however_long():
    name = "Gates of the Made-up Mountain: Super Scatter Edition"
    audit = audited([slot(0, 1, 0, 0.04), slot(1, 5, 0, 0.2, gameName=name), slot(2, 1, 0, 0.04)])
    assert [game for game, _ in audit.statement.games] == [name, "Big Carp"]
    assert "other" not in {each["game"] for each in audit.as_json()["games"]}


def test_one_big_hit_is_named_and_many_small_bets_are_not():
    losses = [slot(n, 1, 0, 0.04) for n in range(30)]
    assert "No single bet explains your luck." in audited(losses).statement.sentences()
    said = " ".join(audited([*losses, slot(31, 1, 201, 0.04)]).statement.sentences())
    assert "+200.00 USDT at Big Carp. Without it your result would be −30.00 USDT." in said


def test_help_is_offered_only_after_a_large_loss_or_a_long_session():
    assert not audited([slot(0, 499, 0, 4)]).statement.calls_for_help
    assert audited([slot(0, 500, 0, 4)]).statement.sentences()[-1].code == "help"
    assert audited([slot(30 * n, 1, 2, 0.04) for n in range(7)]).statement.calls_for_help
    assert not audited([slot(31 * n, 1, 2, 0.04) for n in range(7)]).statement.calls_for_help


def weighed(pays, wins, stakes):
    chance, chances = Fraction(99, 100) / pays, Chances()
    odds = PayOdds({Fraction(0): 1 - chance, Fraction(pays): chance})
    for number, stake in enumerate(stakes):
        chances.add(stake, [RiskTaken(odds, 1, pays * (number < wins))])
    return chances


@pytest.mark.parametrize(
    ("pays", "wins", "bets", "share"),
    [
        (2, 0, 3, "1 player in 8 would do this badly"),  # 0.505^3
        (1_000, 0, 100, "9 players in 10 would do this badly"),  # a normal curve says 4 in 10
        (1_000, 1, 20, "1 player in 50 would do this well"),  # and here 1 in 10^11
        (2, 0, 30, "1 player in 1,000 or fewer"),
    ],
)
def test_luck_is_as_rare_as_the_binomial_says(pays, wins, bets, share):
    assert share in weighed(pays, wins, [100] * bets).how_rare(20_000, 500)


def test_losing_long_shots_at_ever_other_stakes_is_not_called_rare():
    assert "nearly every player" in weighed(10**6, 0, range(100, 3_000)).how_rare(20_000, 500)


def test_the_band_follows_the_real_distribution():
    """Of 200 bets at ×100, none wins for 14% of players, and up to 4 for 94.9% and 5 for 98%."""
    ((low, high),) = band([weighed(100, 0, [1] * 200)])
    assert low == pytest.approx(-198)
    assert 400 - 198 - 0.01 <= high <= 500 - 198 + 0.01


@pytest.mark.parametrize("step", [1, -1])
def test_the_deepest_fall_is_exact_when_bets_share_a_slice(monkeypatch, step):
    monkeypatch.setattr(timeline, "MOST_SLICES", 10)
    rng, line = random.Random(step), timeline.Timeline()
    results = [rng.randint(-10, 10) for _ in range(3_000)]
    for number, result in list(enumerate(results))[::step]:
        line.add(number * 7_000, 10, result, 0, ())
    assert len(line.slices) == math.ceil(3_000 * 7 / 900)
    assert line.deepest_fall().depth == deepest(results)


@pytest.mark.parametrize(
    ("currency", "units", "shown"),
    [
        ("usd", 119_612_345_678, "$11.96"),
        ("btc", 12_000_000, "0.00120000 BTC"),
        ("jpy", 12_004 * 10**9, "¥1,200"),
        ("usdt", 4_000_000, "0.00040000 USDT"),
    ],
)
def test_amounts_have_the_decimals_that_people_use(currency, units, shown):
    assert CurrencyUnit(currency, 10, staked=units).amount(units) == shown


def test_a_long_run_of_flips_has_no_negative_expected_payout():
    state = FLIP.replay(Bet(10**6, Terms(200), {}), ["heads"] * 10, lambda _: 0).state
    assert FLIP.expected(state) < -(10**6)
    run = Confirmed(1, "chips", 6, 10**6, state.payout, FLIP.expected(state), "fairhand", "flip")
    answer = auditing.of_rounds([run], Options()).as_json()
    assert (answer["games"][0]["expected"], answer["statement"]["expected_cost"]) == (
        "0.00", "1.00",
    )  # fmt: skip


def test_each_call_of_a_run_risks_what_the_round_stood_at():
    moves = ["heads", "tails"]
    replay = FLIP.replay(Bet(10**6, Terms(200), {}), moves, lambda _: 0)
    taken = [(r.share, r.odds.chances, r.fell) for r in risks.taken(FLIP, replay, moves)]
    assert taken == [(1, (0.5, 0.5), 1.96), (1.96, (0.5, 0.5), 0)]


def test_a_call_that_passes_the_max_profit_could_win_only_that_much():
    moves = ["heads", "tails"]
    replay = FLIP.replay(Bet(2 * 10**6, Terms(200, 3 * 10**6), {}), moves, lambda _: 0)
    prizes = [each.odds.pays[-1] for each in risks.taken(FLIP, replay, moves)]
    assert prizes == pytest.approx([1.96, 5 / 3.92])


def test_bets_at_ever_other_odds_and_stakes_take_no_more_room_and_keep_their_average_payout():
    rng, chances, staked = random.Random(1), Chances(), 0
    for _ in range(5_000):
        pays, stake = rng.uniform(1.01, 1_000), rng.randint(1, 10**6)
        chances.add(stake, [RiskTaken(PayOdds({0: 1 - 0.99 / pays, pays: 0.99 / pays}), 1, 0)])
        staked += stake
    kinds = chances.kinds.values()
    assert len(kinds) <= 512
    assert sum(each.count for each in kinds) == 5_000
    assert sum(k.count * k.stake * k.odds.mean for k in kinds) == pytest.approx(0.99 * staked)


def test_our_own_export_has_the_same_statement_with_its_seeds_secret(records):
    bets = [each for each in records if "stake" in each]
    shortcut = audit_of(as_file(records))
    secret = json.loads(json.dumps(records))
    for each in secret:
        each.pop("server_seed", None)
    told = shortcut.as_json()["statement"]
    assert told == audit_of(as_file(secret)).as_json()["statement"]
    assert (told["currency"], told["rounds"]) == ("chips", len(bets))
    assert Fraction(told["paid"]) == sum(Fraction(each["payout"]) for each in bets)
    assert told["first"] == min(each["at"] for each in bets)
    assert shortcut.statement.known_odds.rounds == Counter(b["type"] for b in bets)["round"]


def test_bets_of_one_date_are_charted_in_the_order_of_the_file():
    audit = audit_of(b"date,game,amount,payout\n2026-03-04,dice,1,3\n2026-03-04,dice,5,0\n")
    assert curve.of(audit.statement.timeline, 10).actual[1:] == [(1, 2), (2, -3)]
    assert figures(audit, "sessions", "deepest_fall") == (None, "5.00")


def test_an_audit_that_was_stopped_says_that_its_total_is_partial():
    audit = audited([slot(0, 1, 0, 0.04)])
    audit.found.add_stop(Message("limit", "The audit stopped."))
    assert audit.statement.sentences()[1] == "That is only as far as the audit got."
