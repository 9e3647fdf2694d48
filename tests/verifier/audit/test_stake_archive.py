import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.history import audited as audit_of
from tests.support.stake import GAMES, HASH, SEED, bet
from verifier import api
from verifier.audit.seeds import revealed_seeds
from verifier.schemes import OPERATORS


def audited(*files, seeds=SEED):
    texts = [file if isinstance(file, str) else json.dumps(file) for file in files]
    return audit_of(*(text.encode() for text in texts), seeds=revealed_seeds(seeds))


def followed(finding):
    address = urlsplit(finding.link)
    scheme = OPERATORS["stake"].scheme(address.path.split("/")[3])
    return scheme.verify(dict(parse_qsl(address.query))).verdict


@pytest.mark.one_in(3)
@pytest.mark.parametrize("game", GAMES)
def test_honest_bets_verify_in_both_layouts_and_as_floats(game):
    bets = [bet(game, nonce) for nonce in range(120)]
    wrapped = [{"id": n, "user_id": "someone", "data": each} for n, each in enumerate(bets)]
    for file in (bets, wrapped, "\n".join(map(json.dumps, bets))):
        audit = audited(file)
        assert (audit.verdict, audit.verified, audit.findings) == ("verified", 120, [])


@pytest.mark.parametrize("game", GAMES)
def test_another_nonces_result_fails_here_and_at_its_link(game):
    (finding,) = audited([bet(game, 1, drawn_at=3)]).findings
    assert (finding.level, finding.code, followed(finding)) == ("failure", "outcome", "mismatch")


@pytest.mark.parametrize("game", GAMES)
def test_a_second_bet_on_a_nonce_fails_though_its_draw_is_right(game):
    audit = audited([bet()], [bet(game, id="other")])
    (finding,) = audit.findings
    assert (audit.failed, finding.code, finding.file, followed(finding)) == (
        1,
        "nonce",
        2,
        "verified",
    )


def test_overlaps_are_dropped_and_missing_nonces_are_a_note():
    audit = audited([bet(nonce=5), bet(nonce=6)], [bet(nonce=6), bet(nonce=9)])
    (note,) = audit.findings
    assert (audit.verdict, audit.rounds, note.level, note.file) == ("verified", 3, "note", 1)
    assert "lack 2" in note.message


def test_a_missing_seed_is_listed():
    audit = audited([bet(nonce=1), bet(nonce=2)], seeds="")
    assert (audit.verdict, audit.missing_seeds) == ("incomplete", {HASH: 2})


def test_other_types_and_games_get_one_finding_a_kind():
    sports = [{"id": n, "type": "sportsbook"} for n in range(3)]
    audit = audited([*sports, bet(nonce=1), bet(nonce=2, gameName="slots"), bet(nonce=3)])
    assert (audit.verdict, audit.verified, audit.unverified) == ("incomplete", 2, 4)
    assert [each.code for each in audit.findings] == ["other_type", "unknown_game"]


@pytest.mark.one_in(4)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [SEED, ""], ids=["revealed", "secret"])
def test_a_win_must_be_paid_in_full(game, seeds):
    win = next(each for n in range(50) if (each := bet(game, n))["payout"])
    for name in ("payout", "payoutMultiplier"):
        for share in (0, 0.5, 0.991, 0.99999):
            audit = audited([win | {name: win[name] * share}], seeds=seeds)
            assert [each.code for each in audit.findings] == ["payout"], (name, share)


def test_the_start_card_is_the_players_choice_and_no_draw():
    for card in range(52):
        chosen = bet("hilo")
        chosen["stateHilo"]["startCard"] = card
        assert audited([chosen]).verdict == "verified"


def test_a_row_chip_that_disagrees_is_not_checked():
    spin = bet("roulette", payout=0.7, payoutMultiplier=7)
    spin["stateRoulette"]["rows"] = [{"value": "row1", "amount": 1}]
    audit = audited([spin])
    assert (audit.verdict, "row chip" in audit.findings[0].message) == ("computed", True)


def test_amounts_add_up_by_currency_and_only_known_odds_are_priced():
    unknown = bet("keno", 4, gameName="slots")
    bets = [bet(), bet("wheel", 2), bet("limbo", 3, currency="eth"), unknown]
    money = audited(bets).as_json()["amounts"]
    # 0.1 × (9,900 / 10,001 - 1) for the dice, and 1% of 0.1 for the wheel.
    assert (money["btc"]["staked"], money["btc"]["expected_result"]) == ("0.30", "-0.002009899")
    assert (money["btc"]["rounds_priced"], money["eth"]["rounds"]) == (2, 1)


@pytest.mark.one_in(7)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "junk", [None, True, -1, 1e300, float("nan"), [[]], {"ip": "192.0.2.9"}, ""]
)
def test_a_malformed_field_is_never_a_failure_and_nothing_personal_is_shown(game, junk):
    honest, key = bet(game, 2), f"state{game.capitalize()}"
    broken = [honest | {name: junk} for name in honest]
    broken += [honest | {key: honest[key] | {name: junk}} for name in honest[key]]
    for each in broken:
        audit = audited([bet(), each])
        assert (audit.rounds, audit.failed, audit.errors) == (2, 0, {})
        assert "192.0.2.9" not in repr(audit)
        assert "someone" not in repr(audit)
    assert [each.code for each in audited([honest | {key: junk}]).findings] == ["damaged"]


def test_one_id_with_two_results_fails_and_with_one_is_counted_once():
    assert audited([bet(), bet()]).rounds == 1
    assert audited([bet(), bet(nonce=1, drawn_at=3)], seeds="").findings[0].code == "repeated_bet"


def test_holes_that_hide_the_wins_are_not_excused():
    bets = [bet(nonce=nonce) for nonce in range(61)]
    inner = bets[1:-1]
    hidden = audited([bets[0], *(each for each in inner if not each["payout"]), bets[-1]])
    wins = sum(bool(each["payout"]) for each in inner)
    assert (hidden.verdict, hidden.findings[0].code) == ("incomplete", "missing_wins")
    wins += next(n for n in range(20) if not bet(nonce=61 + n)["payout"])  # after the last bet
    assert f"{wins} of {wins + 1} would have won" in hidden.findings[0].message
    assert audited(bets[::2]).verdict == "verified"


def test_coverage_and_totals_count_every_bet():
    others = [{"id": "s", "type": "softswiss", "amount": 5, "payout": 1, "currency": "btc"}]
    answer = audited([bet(), bet(nonce=2, gameName="slots", payout=0), *others], seeds="").as_json()
    assert answer["coverage"] == {
        "outcomes": {"matched": 0, "failed": 0, "unchecked": 3},
        "payouts": {"matched": 1, "failed": 0, "unchecked": 2},
    }
    assert (answer["amounts"]["btc"]["rounds"], answer["amounts"]["btc"]["staked"]) == (3, "5.20")
    assert "nothing to check" in audited([]).summary


def test_an_off_by_one_nonce_gets_the_hint_that_its_own_page_gives():
    (finding,) = audited([bet("dice", 4, drawn_at=5)]).findings
    given = dict(parse_qsl(urlsplit(finding.link).query))
    hint = api.verify("stake", "dice", **given)["hints"][0]
    assert "nonce" in hint
    assert finding.message.endswith(hint)
