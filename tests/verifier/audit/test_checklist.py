"""Each check holds on an honest history, and does not on its twin."""

import json
from itertools import pairwise
from random import Random

import pytest

from games.fair import budget, stream
from games.history import signed
from games.rounds import seeds
from tests.support.history import as_file, audited
from tests.support.players import audit_of, honest, picked, row
from tests.support.stake import SEED as STAKE_SEED
from tests.support.stake import bet
from tests.verifier.audit import test_crash_history as crash
from tests.verifier.audit.test_across_rounds import (
    export_records,
    is_won,
    json_table,
    newest_first,
    sheet,
    without,
)
from tests.verifier.audit.test_crash_history import short_stretch  # noqa: F401
from tests.verifier.audit.test_stake_archive import audited as archive
from tests.verifier.house import test_honest_receipts as house
from verifier.audit.across.links import Links

SEEDS = [f"{number:064x}" for number in range(1, 5)]
STATISTICS = ("return", "distribution", "independence")
formats = pytest.mark.parametrize("read", [sheet, json_table, newest_first, audit_of])


def checks(audit):
    return {each["code"]: each for each in audit.as_json()["checks"]}


def having(status, audit):
    return {code for code, each in checks(audit).items() if each["status"] == status}


def three_pairs():
    return [
        row("dice", 50, seed, f"mine{pair}", nonce) | {"next_commitment": stream.commit(following)}
        for pair, (seed, following) in enumerate(pairwise(SEEDS))
        for nonce in range(1, 21)
    ]


def changed(rows, places, **cells):
    return [each | cells if at in places else each for at, each in enumerate(rows)]


@formats
def test_an_honest_table_holds_what_could_be_checked_and_says_why_not_the_rest(read):
    listed = checks(read(three_pairs()))
    assert [(code, each["status"], each["counts"]["checked"]) for code, each in listed.items()] == [
        ("commitments", "held", 60),
        ("announced_seeds", "held", 2),
        ("client_seeds", "held", 3),
        ("nonces", "held", 60),
        ("results", "held", 60),
        ("payouts", "held", 60),
        *((code, "not_possible", 0) for code in STATISTICS),
        ("seed_choice", "held", 60),
        ("record", "not_possible", 0),
    ]
    assert all("every result was recomputed" in listed[code]["reason"] for code in STATISTICS)


@formats
@pytest.mark.parametrize(
    ("code", "status", "twin"),
    [
        ("commitments", "failed", lambda r: changed(r, range(20), commitment="ab" * 32)),
        ("announced_seeds", "doubtful", lambda r: changed(r, range(20), next_commitment="ab" * 32)),
        (
            "client_seeds",
            "doubtful",
            lambda r: changed(r, [19], **row("dice", 50, SEEDS[0], "theirs", 20)),
        ),
        ("nonces", "failed", lambda r: [*r, r[3] | row("dice", 50, SEEDS[0], "mine0", 4, 2)]),
        ("results", "failed", lambda r: changed(r, [30], claimed="77.77")),
        ("payouts", "failed", lambda r: changed(r, [30], payout="0.5")),
    ],
)
def test_a_table_with_one_fault_loses_that_check(read, code, status, twin):
    audit = read(twin(three_pairs()))
    assert code in having(status, audit)
    follows = {"results"} if code == "commitments" else {"payouts"} if code == "results" else set()
    assert (having("failed", audit) | having("doubtful", audit)) - follows == {code}


@pytest.mark.one_in(2)
@formats
def test_picked_seeds_and_skipped_wins_are_doubts(read):
    assert having("doubtful", read(picked(0))) == {"seed_choice"}
    rows = [row("dice", 50, SEEDS[0], "mine", nonce) for nonce in range(1, 101)]
    assert having("doubtful", read([each for each in rows if not is_won(each)])) == {"nonces"}


def test_a_check_that_could_not_have_failed_is_not_held():
    one = [row("dice", 50, SEEDS[0], "mine", 1)]
    assert having("held", sheet(one)) == {"commitments", "results", "payouts"}
    assert having("held", sheet(without(one, "commitment", "payout"))) == {"results"}
    # Ten even bets are all lost once in 1,024, and sixty at 2% three times in ten.
    for level, bets in (50, 10), (2, 60):
        rows = [row("dice", level, SEEDS[0], "mine", nonce) for nonce in range(1, bets + 1)]
        assert "seed_choice" in having("not_possible", sheet(rows))


def test_missing_nonces_are_counted_beside_a_check_that_held():
    nonces = checks(archive([bet("dice", nonce) for nonce in (1, 2, 6)]))["nonces"]
    assert (nonces["status"], "lack: 3." in nonces["reason"]) == ("held", True)


def secret(rolls):
    """Even bets whose seed is not revealed, with the rolls that the house says it drew."""
    told = without([row("dice", 50, SEEDS[0], "mine", 1)], "server_seed")[0]
    return [
        told
        | {"nonce": str(n), "claimed": f"{roll / 100:.2f}", "payout": str(1.98 * (roll < 5_000))}
        for n, roll in enumerate(rolls, 1)
    ]


@pytest.mark.one_in(4)
@formats
def test_each_test_of_secret_results_sees_its_own_cheat(read):
    rng = Random(1)
    fair = [rng.randrange(10_001) for _ in range(300)]
    assert having("held", read(secret(fair))) >= {*STATISTICS}
    assert "return" in having("doubtful", read(secret(min(10_000, x + 3_000) for x in fair)))
    at_the_edges = [x // 10 if x < 5_000 else 9_000 + x // 10 for x in fair]
    assert having("doubtful", read(secret(at_the_edges))) == {"distribution"}
    in_runs = [x for at in range(0, 300, 20) for x in sorted(fair[at : at + 20])]
    assert having("doubtful", read(secret(in_runs))) == {"independence"}
    assert having("not_possible", read(secret(fair[:29]))) >= {*STATISTICS}


def test_a_player_who_bets_by_the_last_result_is_not_doubted_with_the_newest_first():
    rows = [row("dice", 50, SEEDS[0], "mine", 1)]
    for nonce in range(2, 600):
        rows.append(row("dice", 90 if is_won(rows[-1]) else 10, SEEDS[0], "mine", nonce))
    assert "independence" in having("held", newest_first(without(rows, "server_seed")))


@pytest.mark.slow
def test_honest_players_have_nothing_doubtful():
    assert not any(having("doubtful", audit_of(honest(number))) for number in range(15, 25))


def test_our_export_is_counted_though_the_shortcut_confirms_it():
    listed = checks(audited(as_file(export_records("flip", {}, ["heads", "cashout"], 1, True))))
    assert {
        code: each["counts"]["checked"] for code, each in listed.items() if each["status"] == "held"
    } == {
        "commitments": 200,
        "announced_seeds": 9,
        "client_seeds": 10,
        "nonces": 200,
        "results": 200,
        "payouts": 200,
        "seed_choice": 160,
        "record": 1,
    }


@pytest.mark.parametrize(
    ("code", "status", "place", "change"),
    [
        ("commitments", "failed", 2, {"server_seed": "ab" * 32}),
        ("announced_seeds", "failed", 2, {"next_commitment": "ab" * 32}),
        ("client_seeds", "doubtful", 2, {"client_seed_source": "house"}),
        ("nonces", "failed", 4, {"nonce": 0}),
        ("results", "failed", 4, {"outcomes": ["heads", "tails", "tails"]}),
        ("payouts", "failed", 4, {"payout": "0.50"}),
        ("record", "failed", -1, {"balance": "1.00"}),
    ],
)
def test_our_export_with_one_fault_loses_that_check(code, status, place, change):
    records = export_records("flip", {}, ["heads", "cashout"], 1, True)
    records[place] |= change
    assert code in having(status, audited(as_file(records)))


def test_picked_seeds_are_a_doubt_in_our_export_and_one_cut_short_has_no_whole_record():
    records = export_records("flip", {}, ["heads", "cashout"], 50, True)
    assert having("doubtful", audited(as_file(records))) == {"seed_choice"}
    assert "record" in having("not_possible", audited(as_file(records[:-1])))


def test_receipts_alone_hold_the_checks_that_they_allow(player, pit):
    house.play(player, pit, Random(2))
    seeds.rotate(player=player, client_seed="another")
    audit = audited("".join([*signed.key_lines(), *house.receipts(player)]).encode())
    assert having("held", audit) == {
        *("commitments", "announced_seeds", "client_seeds", "nonces", "results", "payouts")
    }


def test_a_crash_history_holds_by_its_chain_and_a_forged_row_does_not():
    def read(at=0, link="", point=""):
        rows = [list(each) for each in crash.ROUNDS]
        rows[at][1:] = link or rows[at][1], point or rows[at][2]
        return crash.audited("{},{},{}".format(*each) for each in rows)

    assert having("held", read()) == {"commitments", "results"}
    assert having("failed", read(9, point="77.77")) == {"results"}
    assert "commitments" in having("failed", read(9, link="ab" * 32))


def test_crash_points_on_no_chain_get_only_the_statistics():
    rng = Random(2)
    fair = [max(1, 0.99 / (1 - rng.random())) for _ in range(400)]

    def read(points):
        return audited(json.dumps([int(each * 100) / 100 for each in points]).encode())

    assert having("held", read(fair)) == {*STATISTICS}
    assert "return" in having("doubtful", read(rng.choice((x, x, 1)) for x in fair))
    assert having("doubtful", read(min(x, 2.5) for x in fair)) == {"distribution"}
    assert having("doubtful", read(sorted(fair[:100]) + fair[100:])) == {"independence"}
    assert having("held", read(fair[:12])) == set()


def test_an_audit_that_stops_early_holds_nothing_that_needs_all_rounds(monkeypatch):
    def stop(_):
        raise budget.Spent

    monkeypatch.setattr(Links, "finish", stop)
    audit = archive([bet("dice", nonce) for nonce in range(40)], seeds=STAKE_SEED)
    assert having("held", audit) == {"commitments", "results", "payouts"}
    assert "stopped" in checks(audit)["seed_choice"]["reason"]


def test_nothing_holds_in_files_that_cannot_be_read():
    assert len(having("not_possible", audited(b"hello"))) == 11
