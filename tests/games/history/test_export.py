import csv
import io
import json
import threading
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from msgspec import to_builtins

from games.accounts.services import create_guest
from games.accounts.snapshot import snapshot
from games.history import export
from tests.support.known import COMMITMENT, SEED, known, seat
from tests.support.play import play_at_random


def exported(visitor):
    return [json.loads(line) for line in visitor.download("/account/export.jsonl").splitlines()]


def assert_adds_up(records):
    def total(name):
        return sum(Decimal(record.get(name) or 0) for record in records)

    assert records[-1]["records"] == len(records) - 1
    assert Decimal(records[-1]["balance"]) == total("amount") - total("stake") + total("payout")


def test_a_known_round_is_exported_field_for_field(player, visitor):
    seat(player, nonce=11, client_seed="café 7")
    visitor.get("/rps/")
    visitor.press("start", stake="2.5")
    for move in known(11).moves.split(","):
        visitor.press(move)
    assert exported(visitor)[2]["server_seed"] is None
    visitor.rotate()
    header, grant, pair, played, following, end = exported(visitor)
    assert (header["format"], header["version"], grant["amount"]) == (
        "fairhand-export",
        1,
        "1000.00",
    )
    assert (pair["server_seed"], pair["next_commitment"]) == (SEED, following["commitment"])
    assert played.pop("at").endswith("Z")
    assert len(played.pop("id")) == 32
    assert played == {
        "type": "round",
        "commitment": COMMITMENT,
        "nonce": 11,
        "game": "rps",
        "terms": {"rules": 1, "edge": "1.00", "max_profit": "1000000.00"},
        "params": {},
        "stake": "2.50",
        "moves": ["rock", "paper", "rock", "rock", "cashout"],
        "outcomes": ["rock", "paper", "scissors", "scissors"],
        "status": "won",
        "multiplier": "3.88",
        "payout": "9.70",
    }
    assert end.pop("signature").startswith("fairhand-receipt/1\n")
    assert end == {"type": "end", "records": 5, "balance": "1007.20"}


def test_each_csv_row_verifies_alone(player, visitor):
    play_at_random(player, Random(1), rounds=15)
    rows = list(csv.DictReader(io.StringIO(visitor.download("/account/export.csv").decode())))
    assert len(rows) == 15
    for row in rows:
        answer = visitor.client.get(f"/verify/fairhand/{row['game']}/", {**row, "format": "json"})
        assert answer.json()["verdict"] == "verified"


@pytest.mark.parametrize(
    ("seed", "cell"), [("=1+1", "'=1+1"), ("<script>x</script>", "<script>x</script>")]
)
def test_a_hostile_client_seed_stays_text_and_still_verifies(visitor, seed, cell):
    visitor.get("/rps/")
    visitor.press("start", client_seed=seed)
    link = visitor.finish_run().soup.select_one(".strip a")["href"]
    pages = [visitor.rotate(), visitor.get(link)]
    pages.append(visitor.get(visitor.page.soup.select_one("a[href^='/verify/fairhand/']")["href"]))
    assert all(seed in page.text and "<script>x" not in page.html for page in pages)
    assert [page.read("#verdict h2") for page in pages[1:]] == ["Verified"] * 2
    (row,) = csv.DictReader(io.StringIO(visitor.download("/account/export.csv").decode()))
    assert row["client_seed"] == cell


def test_an_export_adds_up_and_blocks_no_one_while_play_goes_on(committed_db):
    player = create_guest()
    play_at_random(player, Random(2), rounds=3)

    def play_on():
        play_at_random(player, Random(3), rounds=3)
        connection.close()

    with snapshot():
        stream = map(to_builtins, export.records(player.wallet.pk))
        records = [next(stream), next(stream)]
        (meanwhile := threading.Thread(target=play_on)).start()
        meanwhile.join()
        records += stream
    assert player.wallet.rounds.count() == 6
    assert sum(record["type"] == "round" for record in records) == 3
    assert_adds_up(records)
