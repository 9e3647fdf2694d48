import hashlib
import json
from fractions import Fraction
from random import Random

import pytest

from games.fair.chain import walk
from tests.support.history import audited
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS
from verifier.schemes.stake import chain_games
from verifier.verify import verify

# Gamdom's (github.com/ProvablyFair-org) and BC.Game's are real rounds. The others are from third parties' tests.
GAMDOM = "e44a99c930283c2528502247e5269b3eef1aec3ae804e92cb5b4aeb279ec1079"
BLAZE = "16fcfdf842d6bfef2ad44ad2a24827fe4dff265c8dbf0e2ee720363a1a0480ae"
BCGAME = "50fe7c9b26deb719b1b0db09f13f066c6b35a2ec5a87bdd5fb78635befa7866d"
SLIDE = "03efcc43c56d7a1bf0f77bc13d55f93c50889eca19f29d1acb985fe78fc329eb"
STAKE = "5844bf329a6334074778ab8a5f0960e24f9eec43f83bbd98ac0a9f8bcd87184e"  # 1,126,614: 2.35
SHUFFLE = "2f824ebb9548a4d24d042ecab390acd1dc931048f696dc03c738937852825ac0"
GAMDOM_LATER = "cc8eadfde4f9e4ebe9ea4c0942cd5bf54422753c98d322e3048f2fec9772d39e"  # 10.49


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def check(slug, game="crash", **inputs):
    operator = OPERATORS[slug]
    return verify(operator, operator.scheme(game), inputs, Walker(250_000))


def notes(report):
    return report.as_json()["codes"]["notes"]


@pytest.mark.parametrize(
    ("slug", "game", "round_hash", "number", "result", "verdict", "is_weak"),
    [
        ("gamdom", "crash", GAMDOM, 12_022_932, "1.51", "verified", False),
        ("blaze", "crash", BLAZE, 5_354_430, "652.62", "verified", True),
        ("bcgame", "crash", BCGAME, 9_292_552, "2.10", "computed", False),
        ("stake", "slide", SLIDE, 3_925_485, "21.93", "computed", False),
    ],
)
def test_a_hash_finds_its_game(slug, game, round_hash, number, result, verdict, is_weak):
    found = check("any", hash=round_hash, claimed=result).as_json()
    assert [found[key] for key in ("operator", "game", "round", "verdict")] == [
        slug,
        game,
        number,
        verdict,
    ]
    twin = check(slug, game, hash=round_hash, claimed="7.77")
    assert (twin.verdict, "weak_evidence" in notes(twin)) == ("mismatch", is_weak)


ZOO = {  # from Stake's calculator
    "hash": "8c6ccd93221a2e055e669f1950128dd92ff088683ecf116d7d8276820d45b052",
    "salt": "1d947e6516c7f0fc10cd17931c69daa9",
}


@pytest.mark.parametrize(
    ("slug", "game", "inputs", "result", "twin"),
    [
        ("stake", "zoo", ZOO, "crocodile,rhino,penguin", "rhino,crocodile,penguin"),
        ("gamdom", "crash", {"hash": GAMDOM_LATER}, "10.49", "10.59"),
        # No real round of these three is known: they were worked out with openssl and by hand.
        ("blaze", "double", {"hash": "ab" * 32}, "9", "0"),
        ("stake", "crash", {"hash": "ab" * 32, "era": "us"}, "1.89", "7.77"),
        ("bcgame", "crash", {"hash": "c" + "0" * 63, "era": "v1"}, "3.96", "4.00"),
    ],
)
def test_with_no_anchor_only_the_previous_hash_ties_a_round(slug, game, inputs, result, twin):
    assert check(slug, game, **inputs, claimed=result).verdict == "computed"
    tied = inputs | {"previous_hash": sha(inputs["hash"])}
    assert check(slug, game, **tied, claimed=result).verdict == "verified"
    assert check(slug, game, **tied, claimed=twin).verdict == "mismatch"


def test_a_blaze_double_round_from_before_december_2023_is_drawn_by_its_own_recipe():
    # github.com/flyingwr/blaze-games-finder
    link = "d28341d85a7c182a6a58dfd1d4a21a1fe4fa06f3ba18ae0fe9575ac2fff0d153"
    for number in (0, 4, 8, 10, 1, 7, 3, 13, 0, 13, 8):
        given = {"hash": link, "previous_hash": sha(link), "claimed": str(number)}
        assert check("blaze", "double", **given).verdict == "verified"
        wrong = check("blaze", "double", **given | {"claimed": "14", "era": "earlier"})
        assert (wrong.verdict, "weak_evidence" in notes(wrong)) == ("mismatch", True)
        link = sha(link)


@pytest.mark.parametrize(
    ("slug", "link", "result", "era"),
    [("stake", "ab" * 32, "1.89", "us"), ("bcgame", "c" + "0" * 63, "3.96", "v1")],
)
def test_a_result_that_fits_only_an_era_to_be_named_is_neither_passed_nor_failed(
    slug, link, result, era
):
    report = check(slug, hash=link, previous_hash=sha(link), claimed=result)
    assert (report.verdict, list(report.wanted), report.extra["era"]) == ("computed", ["era"], era)
    assert check(slug, hash=link, previous_hash=sha(link), claimed="777.77").verdict == "mismatch"


def test_stake_us_has_its_salt_but_not_on_stakes_own_chain():
    salt = "000000000000000000066448f2f56069750fc40c718322766b6bdf63fdcf45b8"
    report = check("stake", hash="ab" * 32, salt=salt, claimed="7.77")
    assert {"no_anchor", "weak_evidence"} <= set(notes(report))
    assert check("stake", hash=STAKE, salt=salt).result_of("salt") is False


def test_a_shuffle_hash_is_placed_and_never_verified():
    inputs = {"hash": sha(SHUFFLE), "previous_hash": sha(sha(SHUFFLE))}
    for slug, claim in (("any", {}), ("shuffle", {}), ("shuffle", {"claimed": "2.00"})):
        report = check(slug, **inputs, **claim)
        assert (report.verdict, report.extra["round"], report.outcomes) == (
            "computed",
            1_323_184,
            [],
        )
    assert check("shuffle", hash=SHUFFLE, previous_hash=sha("x")).verdict == "mismatch"


def test_a_number_gives_its_hash_in_any_order():
    chain, hashes = chain_games.SLIDE_CHAIN, [SLIDE]
    for _ in range(16_000):
        hashes.append(sha(hashes[-1]))
    for back in [5_484, 5_485, 5_486, *Random(1).sample(range(16_000), 300)]:
        assert chain.at(3_925_485 - back)[1] == hashes[back]
    assert walk(chain.at(1)[1], 1) == chain.anchor


@pytest.mark.parametrize(
    ("slug", "inputs", "why"),
    [
        ("stake", {"round": "6221091"}, "later_round"),
        ("stake", {"round": "1126614", "salt": "other"}, "no_such_chain"),
        ("stake", {"round": "1126614", "era": "us"}, "no_such_chain"),
        ("gamdom", {"round": "5257547"}, "no_such_chain"),
        ("bustabit", {"round": "3294812"}, "several_chains"),
    ],
)
def test_a_number_that_names_no_one_known_round_is_unchecked(slug, inputs, why):
    report = check(slug, **inputs, claimed="7.77")
    assert (report.verdict, report.summary.code) == ("incomplete", why)


@pytest.mark.parametrize(
    ("bet", "payout"),
    [
        ({"target": "2.35"}, "23.50"),
        ({"target": "2.36"}, "0.00"),
        ({"cashed_at": "1.2345678"}, "12.345678"),
        ({"target": "9", "cashed_at": "2.36"}, "0.00"),
        ({"target": "1.5", "cashed_at": "2"}, "15.00"),
    ],
)
@pytest.mark.parametrize("slug", ["stake", "any"])
def test_a_bet_pays_its_target_or_its_cash_out(slug, bet, payout):
    inputs = {"hash": STAKE, "stake": "10", **bet}
    assert check(slug, **inputs, payout=payout).verdict == "verified"
    assert check(slug, **inputs, payout="11.00").verdict == "mismatch"


def test_an_assumed_pay_rule_fails_no_bet():
    bet = {"hash": GAMDOM, "claimed": "1.51", "target": "1.5", "stake": "2"}
    assert [check("gamdom", **bet, payout=p).verdict for p in "30"] == ["verified", "computed"]


def test_bad_input_names_its_field():
    assert list(check("stake", claimed="2").errors) == ["hash"]
    assert list(check("any", hash=STAKE, cashed_at="0.5").errors) == ["cashed_at"]
    assert list(check("stake", "zoo", hash=STAKE, claimed="lion").errors) == ["claimed", "salt"]


@pytest.mark.parametrize(
    ("slug", "game", "bet", "returns"),
    [
        ("stake", "crash", {}, Fraction(99, 100)),
        ("stake", "slide", {}, Fraction(98, 100)),
        ("bustabit", "crash", {}, Fraction(99, 100)),
        ("bcgame", "crash", {}, Fraction(99, 100)),
        ("gamdom", "crash", {}, 2 * Fraction(99, 100) * Fraction(98, 198)),
        ("blaze", "crash", {}, 2 * Fraction(14, 15) * Fraction(99, 199)),
        ("blaze", "double", {"colour": "white"}, Fraction(14, 15)),
        ("blaze", "double", {"colour": "black"}, Fraction(14, 15)),
    ],
)
def test_the_odds(slug, game, bet, returns):
    cases = list(OPERATORS[slug].scheme(game).cases(bet or {"target": Fraction(2)}))
    assert sum(case.chance for case in cases) == 1
    assert abs(sum(c.chance * c.multiplier for c in cases) - returns) < Fraction(1, 10**8)


@pytest.mark.parametrize(
    ("game", "result", "target", "paid", "verdict"),
    [
        ("crash", "autocashout", 2.35, 2.35, "verified"),
        ("crash", "stopped", 25, 1.0884517, "verified"),
        ("crash", "busted", 2.36, 0, "verified"),
        ("crash", "busted", 2.35, 0, "mismatch"),
        ("crash", "stopped", 25, 2.4, "mismatch"),
        ("crash", "stopped", 25, 0, "mismatch"),
        ("slide", "autocashout", 21.93, 21.93, "computed"),  # its anchor is not Stake's
    ],
)
def test_an_archives_bet_is_checked_by_its_round(game, result, target, paid, verdict):
    def audit(**changes):
        bet = {
            **{"id": "a", "type": game, "gameName": game, "currency": "usdt", "result": result},
            **{"amount": 1, "payout": paid, "payoutMultiplier": paid, "cashoutAt": target},
            "seed": OPERATORS["stake"].scheme(game).eras[0].salt,
            "seedNumber": {"crash": 1_126_614, "slide": 3_925_485}[game],
        }
        return audited(json.dumps([bet | changes]).encode()).verdict

    assert audit() == verdict
    assert audit(payout=paid * 0.991 or 1) == "mismatch"
    assert audit(seedNumber=9_000_000) == audit(seed="other") == "incomplete"
