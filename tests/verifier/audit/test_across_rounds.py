import csv
import io
import json
from functools import cache
from itertools import count, pairwise, takewhile
from random import Random

import pytest

from games.catalogue import GAMES as OURS
from games.fair import stream
from games.fair.amounts import chips_text, multiplier_text
from games.fair.rules import Bet, Terms
from tests.support.history import as_file, audited
from tests.support.players import GAMES, audit_of, doubts_in, honest, picked, row
from verifier.audit.across import bad_luck, kinds_of_bet

SEED = "ab" * 32


def sheet(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return audited(text.getvalue().encode())


def json_table(rows):
    return audited(json.dumps(rows).encode())


def newest_first(rows):
    return sheet(rows[::-1])


def codes(audit, level="gap"):
    return [each.code for each in audit.findings if each.level == level]


def without(rows, *names):
    return [{name: text for name, text in each.items() if name not in names} for each in rows]


def is_won(bet):
    return float(bet["payout"]) > 1


@cache
def picked_dice():
    return picked(0)


formats = pytest.mark.parametrize("read", [sheet, json_table, newest_first, audit_of])


@formats
def test_picked_seeds_are_a_gap_in_the_headline(read):
    audit = read(rows := picked_dice())
    assert (audit.verdict, audit.failed, codes(audit)) == ("incomplete", 0, ["picked_seeds"])
    assert f"{sum(map(is_won, rows))} wins in 200" in audit.answer.grounds[0]
    assert audit.summary == "The casino may have picked its seeds to make you lose."
    assert "fresh client seed" in audit.answer.step
    assert not read(picked(0, among=1)).doubts


@pytest.mark.one_in(4)
@pytest.mark.parametrize("game", GAMES[1:])
def test_picked_seeds_show_in_other_games(game):
    assert doubts_in(picked(1, game, among=40, pairs=14)) == {"picked_seeds"}


def test_picked_seeds_show_while_secret_and_where_only_the_rolls_are_told():
    assert "picked_seeds" in doubts_in(without(picked_dice(), "server_seed"))
    assert doubts_in(without(picked_dice(), "target", "payout")) == {"picked_seeds"}


def test_later_fair_bets_do_not_hide_a_picked_opening():
    assert doubts_in(picked(2, played=150)) == {"picked_seeds"}


@formats
def test_skipped_wins_are_a_gap_and_blame_no_seed(read):
    rows = [row("dice", 50, SEED, "mine", nonce) for nonce in range(1, 101)]
    audit = read([rows[0], *(each for each in rows[1:-1] if not is_won(each)), rows[-1]])
    wins = sum(map(is_won, rows[1:-1]))
    assert (audit.verdict, codes(audit)) == ("incomplete", ["missing_wins"])
    more = len(list(takewhile(is_won, (row("dice", 50, SEED, "mine", n) for n in count(101)))))
    assert f"{wins + more} of {wins + more + 1} would have won" in audit.answer.grounds[0]
    assert read([each for n, each in enumerate(rows) if n % 4]).verdict == "verified"


def test_a_few_skipped_wins_in_each_of_many_pairs_add_up():
    rows = []
    for pair in range(25):
        bets = [row("dice", 50, f"{pair:064x}", "mine", nonce) for nonce in range(1, 20)]
        skipped = list(filter(is_won, bets[1:-1]))[:3]
        rows += [each for each in bets if each not in skipped]
    assert doubts_in(rows) == {"missing_wins"}


@pytest.mark.parametrize("rotates_at_a_win", [False, True])
def test_a_player_who_rotates_by_the_result_and_leaves_rows_out_is_not_doubted(rotates_at_a_win):
    rng, rows = Random(1), []
    for pair in range(400):
        for nonce in count(1):
            bet = row("dice", 50, f"{pair:064x}", "mine", nonce)
            rows += [bet] * (rng.random() < 0.5)
            if is_won(bet) == rotates_at_a_win:
                break
    assert doubts_in(rows) == set()


def test_losing_streaks_cut_from_the_middle_of_pairs_blame_no_seed():
    rows = []
    for pair in range(10):
        bets = [row("dice", 50, f"{pair:064x}", "mine", nonce) for nonce in range(100, 400)]
        start = "".join("w" if is_won(each) else "l" for each in bets).index("llll")
        rows += bets[start : start + 4]
    assert doubts_in(rows) == set()


def test_missing_nonces_cost_no_more_than_the_audit_affords(monkeypatch):
    drawn = []
    monkeypatch.setattr(bad_luck, "FREE_DRAWS", 50)
    monkeypatch.setattr(kinds_of_bet.KindOfBet, "at", lambda _, __, nonce: drawn.append(nonce))
    audit_of([row("dice", 50, SEED, "mine", 1 + 20 * n) for n in range(200)])
    assert len(drawn) == 50 + 20


@pytest.mark.one_in(4)
@pytest.mark.parametrize("number", range(15))
def test_honest_players_of_every_habit_raise_no_doubt(number):
    assert not doubts_in(honest(number))


def export_records(game, params, moves, among, is_fresh=False):
    """Ten pairs, each the worst of so many seeds. Unless fresh, they share their client seed."""
    rng, rules = Random(3), OURS[game]
    bet = Bet(1_000_000, Terms(100), params)

    def client(seed):
        return seed[:8] if is_fresh else "same"

    def states(seed):
        return [rules.replay(bet, moves, stream.draws(seed, client(seed), n)) for n in range(20)]

    seeds = [
        min(
            (rng.randbytes(32).hex() for _ in range(among)),
            key=lambda seed: sum(each.state.payout for each in states(seed)),
        )
        for _ in range(11)
    ]
    balance = 10**9
    records = [{"type": "header", "format": "fairhand-export", "version": 1}]
    records.append({"type": "grant", "amount": chips_text(balance)})
    for seed, following in pairwise(seeds):
        pair = {"commitment": stream.commit(seed), "next_commitment": stream.commit(following)}
        pair |= {"server_seed": seed, "client_seed": client(seed), "client_seed_source": "player"}
        records.append({"type": "pair", "rounds": 20, **pair})
        for nonce, replay in enumerate(states(seed)):
            state = replay.state
            balance += state.payout - bet.stake
            records.append(
                {"type": "round", "commitment": pair["commitment"], "nonce": nonce, "game": game}
                | {"terms": {"rules": 1, "edge": "1.00", "max_profit": "1000000.00"}}
                | {"stake": "1.00", "params": params, "moves": moves[: replay.played]}
                | {"outcomes": state.outcomes, "status": state.status}
                | {"multiplier": multiplier_text(state.multiplier)}
                | {"payout": chips_text(state.payout)}
            )
    records.append({"type": "end", "records": len(records), "balance": chips_text(balance)})
    return records


def export(*bet, among):
    return audited(as_file(export_records(*bet, among)))


@pytest.mark.parametrize(
    "bet", [("dice", {"target": "49.50", "side": "under"}, []), ("flip", {}, ["heads", "cashout"])]
)
def test_picked_seeds_show_in_our_own_export(bet):
    assert codes(export(*bet, among=50)) == ["picked_seeds"]
    assert export(*bet, among=1).verdict == "verified"


@formats
def test_a_client_seed_that_changes_within_a_pair_is_a_gap(read):
    rows = [row("dice", 50, SEED, "mine" if n < 30 else "theirs", n) for n in range(1, 60)]
    audit = read(rows)
    assert (audit.verdict, codes(audit)) == ("incomplete", ["client_seed_changed"])


def test_where_a_house_allows_a_new_client_seed_that_is_only_a_note():
    told = {"operator": "bitsler", "game": "dice", "server_seed": SEED, "nonce": "1"}
    audit = audit_of([told | {"client_seed": "one"}, told | {"client_seed": "two"}])
    assert (codes(audit), codes(audit, "failure")) == ([], [])
    assert "client_seed_changed" in codes(audit, "note")


@pytest.mark.parametrize("read", [sheet, json_table, newest_first])
@pytest.mark.parametrize("heading", ["Next server seed (hashed)", "nextServerSeedHash"])
def test_a_table_is_held_to_the_next_seeds_that_it_announces(read, heading):
    bets = [row("dice", 50, f"{pair:064x}", f"mine {pair}", 1) for pair in range(5)]
    rows = [bet | {heading: following["commitment"]} for bet, following in pairwise(bets)]
    assert (read(rows).verdict, read(rows).findings) == ("verified", [])
    assert read([*rows[:3], rows[3] | {heading: "n/a"}]).verdict == "verified"
    rows[1][heading] = "c" * 64
    assert (read(rows).verdict, codes(read(rows))) == ("incomplete", ["announced"])


@pytest.mark.parametrize(
    ("chain", "failures"),
    [("ab bc cd", []), ("cd bc ab", []), ("ab ab bc", []), ("ax bc cd", ["announced"])],
)
def test_a_data_set_is_held_to_the_next_seeds_that_it_announces(chain, failures):
    seeds = [
        {"seed": {"serverSeedHashed": own * 64, "nextServerSeedHash": following * 64}}
        for own, following in chain.split()
    ]
    data = {"meta": {"schema": "duel-dice-capture-v3"}, "seeds": seeds, "bets": []}
    assert codes(audited(json.dumps(data).encode()), "failure") == failures
