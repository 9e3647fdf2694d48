"""Duel, HouseBets and LIQD: real bets, the pay rules that are theirs alone, and their returns."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from games.fair.fields import read_all
from verifier.engine.parts.digests import Digest, Draws
from verifier.schemes import OPERATORS, liqd

_, *RECORDS = Path(__file__).with_name("recorded_bets.txt").read_text().split("\n\n")


def named(text):
    return dict(each.split("=") for each in text.split())


BETS = {
    f"{operator} {game}": (outcomes, multiplier, named(inputs))
    for operator, game, outcomes, multiplier, inputs in (r.split(maxsplit=4) for r in RECORDS)
}


def scheme(name):
    operator, game = name.split()
    return OPERATORS[operator].scheme(game)


def verify(name, changes=""):
    outcomes, _, inputs = BETS[name]
    return scheme(name).verify({**inputs, "claimed": outcomes, **named(changes)})


@pytest.mark.parametrize("name", BETS)
def test_a_real_bet_verifies_and_its_doctored_twins_do_not(client, name):
    outcomes, multiplier, inputs = BETS[name]
    report = verify(name)
    assert (report.verdict, report.outcomes) == ("verified", outcomes.split(","))
    assert verify(name, f"commitment={'ab' * 32}").verdict == "mismatch"
    other = f"beacon={'ab' * 48}" if "beacon" in inputs else "client_seed=other"
    assert verify(name, other).verdict == "mismatch"
    if multiplier != "-":
        assert verify(name, f"multiplier={multiplier}").result_of("multiplier") is True
        short = Decimal(multiplier) * Decimal("0.991")
        assert verify(name, f"stake=1 multiplier={short:.8f}").verdict == "mismatch"
    page = client.get(f"/verify/{name.replace(' ', '/')}/", inputs | {"claimed": outcomes})
    assert report.steps[1].rows[1][1] in page.text


@pytest.mark.parametrize(
    ("paid", "verdict"),
    [
        ("stake=10 payout=500", "mismatch"),
        ("stake=100 payout=5000", "computed"),
        ("multiplier=50", "computed"),
        ("stake=100 payout=0", "mismatch"),
        ("stake=100 payout=6000", "mismatch"),
    ],
)
def test_duel_may_pay_a_large_stake_by_a_lower_table(paid, verdict):
    assert verify("duel video-poker", paid).verdict == verdict  # the table's is 58


@pytest.mark.parametrize(
    ("name", "change", "field"),
    [
        ("duel crash", f"beacon={'ab' * 32}", "beacon"),
        ("duel beef", "steps=16", "steps"),
        ("duel castle-roulette", "coin=3", "coin"),
        ("duel video-poker", "held=2C,3C,4C,5C,6C,7C", "held"),
        ("housebets mines", "mines=25", "mines"),
        ("housebets mines", "opened=25", "opened"),
        ("housebets baccarat", "count=7", "count"),
        ("housebets flip", "calls=HX", "calls"),
        ("housebets flip", "target=2", "target"),
        ("housebets flip", "coins= target=5", "target"),
        ("liqd dice", "lower=92.37", "upper"),
        ("liqd dice", "upper=100", "upper"),
        ("liqd dice", "lower=1.005", "lower"),
    ],
)
def test_a_choice_out_of_range_is_named(name, change, field):
    assert list(verify(name, change).errors) == [field]


@pytest.mark.parametrize(
    ("name", "outcomes", "choices", "due"),
    [
        ("liqd dice", "10.00", "lower=10 upper=60 inverted=false", "1.98"),
        ("liqd dice", "60.00", "lower=10 upper=60 inverted=false", "0"),
        ("liqd dice", "90.00", "lower=10 upper=90 inverted=true", "4.95"),
        ("housebets flip", "h,t,t", "calls=HHT coins= target=2", "1.98"),
        ("housebets flip", "h,t,h", "calls=HHT coins= target=2", "0"),
        ("housebets hilo", "2S,2H", "start=5C guesses=lo,lo", "16.731"),
        ("housebets hilo", "AS", "start=AC guesses=hi", "0"),
        ("housebets hilo", "9S", "start=7C guesses=hi", "1.83857142"),
        ("housebets baccarat", "9S,2H,9S,3C", "spot=perfect-pair", "29.59620530"),
        ("housebets baccarat", "9S,2H,9H,3C", "spot=perfect-pair", "0"),
        ("housebets baccarat", "9S,8H,9H,KC", "spot=banker-bonus", "1"),
        ("housebets baccarat", "7S,KH,KD,KC,2D", "spot=player-bonus", "3.04962030"),
        ("duel blackjack", "8H,2S,8D", "side=pairs", "11"),
        ("duel blackjack", "8H,2S,8C", "side=pairs", "7"),
        ("duel blackjack", "QH,AS,KH", "side=21+3", "12"),
        ("duel blackjack", "2H,AS,KH", "side=21+3", "0"),
    ],
)
def test_what_recorded_outcomes_pay(name, outcomes, choices, due):
    report = verify(name, f"server_seed= claimed={outcomes} {choices}")
    assert Fraction(report.multiplier) == Fraction(due)


# As stated beside the tables, or in the operators' rules.
RETURNS = [
    *(
        ("housebets baccarat", f"spot={spot}", "0.99")
        for spot in scheme("housebets baccarat").pay.choices[0].choices
    ),
    ("housebets keno", "risk=classic picks=1,2,3,4,5", "0.99"),
    ("housebets mines", "tiles=64 mines=40 opened=0,63", "0.99"),
    ("housebets road", "", "0.99"),
    ("housebets limbo", "target=2", "0.99"),
    ("housebets hilo", "start=AS guesses=hi,skip,lo", "0.99"),
    ("housebets flip", "", "0.99"),
    ("housebets flip", "coins= target=3", "0.99"),
    ("duel mines", "", "0.999"),
    ("duel plinko", "", "0.999"),
    ("duel keno", "", "0.999"),
    ("duel beef", "", "0.992"),
    ("duel crash", "", "0.998"),
    ("duel castle-roulette", "coin=16", "1"),
    ("duel blackjack", "side=pairs", "1"),
    ("duel blackjack", "side=21+3", "1"),
    ("liqd dice", "inverted=true", "0.99"),
    ("liqd limbo", "target=10", "0.99"),
    ("liqd mines", "opened=1,25", "0.99"),
    ("liqd plinko", "rows=8 risk=high", "0.9906"),
]


@pytest.mark.parametrize(("name", "choices", "stated"), RETURNS)
def test_the_return_is_as_stated(name, choices, stated):
    values, _ = read_all(scheme(name).fields, BETS[name][2] | named(choices))
    cases = list(scheme(name).cases(values))
    assert sum(case.chance for case in cases) == 1
    assert round(sum(case.chance * case.multiplier for case in cases), 4) == Fraction(stated)


def test_liqd_goes_a_million_cursors_on_when_no_word_serves():
    class Rigged(Digest):
        def at(self, values, cursor):
            return {0: b"\xff" * 32, 1_000_000: (7).to_bytes(4), 1: (8).to_bytes(4)}[cursor]

    draws = Draws(Rigged(None, "", one_a_draw=True), {})
    assert [liqd.below(draws, 10_000) for _ in range(2)] == [7, 8]
