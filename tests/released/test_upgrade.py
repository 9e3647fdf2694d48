"""A site of the first release, with its database and a game of its own, runs on today's code."""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.pages import Visitor
from tests.support.site import ROOT, Site, fairhand

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    checkout, folder = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("site")
    for part in ("config", "games", "verifier", "templates", "static"):
        shutil.copytree(ROOT / part, checkout / part)
    shutil.copy(ROOT / "manage.py", checkout)
    shutil.copytree(STORED.with_name("own_game"), checkout, dirs_exist_ok=True)
    catalogue = checkout / "games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("SLUGS = (", 'SLUGS = ("coin", '))

    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data/db.sqlite3")) as db:
        db.executescript((STORED / "db.sql").read_text())
        db.execute("PRAGMA journal_mode=WAL")  # as that release kept it, which a dump does not say
    command = (sys.executable, str(checkout / "manage.py"))
    with Site(folder, workers=1, command=command, database_url=None) as running:
        yield running


def audit(*arguments, run=fairhand):
    answer = json.loads(run("audit", *arguments, "--json").stdout)
    return answer, [answer[key] for key in ("verdict", "verified", "unverified", "failed")]


def undated(export):
    """And without the two fields that signing has added."""
    added = rb',"keys":\["[^"]+"\]|,"signature":"fairhand-receipt/1.+"'
    return re.sub(rb'"exported_at":"[^"]+"|' + added, b"", export)


@pytest.mark.parametrize(
    "arguments", [["export.jsonl", "--witness", "witness.json"], ["export.csv"]], ids=" ".join
)
def test_a_stored_export_gets_the_answer_that_it_got_then(arguments, monkeypatch):
    monkeypatch.chdir(STORED)
    answer, counts = audit(*arguments)
    assert counts == ["incomplete", 12, 1, 0]
    found = [(finding["level"], finding["code"]) for finding in answer["findings"]]
    assert found == [("gap", "secret_seed"), ("note", "salt_unchecked")]  # a Bitcoin block's
    chips = answer["amounts"]["chips"]
    assert (chips["staked"], chips["returned"]) == ("12.00", "9.12")
    if "--witness" in arguments:
        assert answer["witness"] == {"seen": 13, "not_seen": 0, "unanswered": 0}


def test_the_stored_log_still_catches_an_export_that_differs_from_it(tmp_path):
    # A lost round with a smaller stake is sound by itself. Only the log knows better.
    records = [json.loads(line) for line in (STORED / "export.jsonl").read_text().splitlines()]
    next(record for record in records if record.get("status") == "lost")["stake"] = "0.50"
    records[-1]["balance"] = "996.62"
    doctored = tmp_path / "export.jsonl"
    doctored.write_text("".join(json.dumps(record) + "\n" for record in records))
    assert audit(doctored)[0]["verdict"] == "incomplete"
    assert audit(doctored, "--witness", STORED / "witness.json")[0]["verdict"] == "mismatch"


def test_the_stored_database_exports_the_same_plays_on_and_reconciles(site):
    ada = Visitor(site.client())
    token = ada.get("/account/sign-in/").soup.select_one("[name=csrfmiddlewaretoken]")["value"]
    form = {"username": "ada", "password": "a made-up password", "csrfmiddlewaretoken": token}
    assert ada.post("/account/sign-in/", form).read("#balance") == "996.12"
    stored = (STORED / "export.jsonl").read_bytes()
    assert undated(ada.download("/account/export.jsonl")) == undated(stored)
    heading, *rows = (STORED / "export.csv").read_bytes().splitlines()
    with_last_column = [heading + b",salt_signature", *(row + b"," for row in rows)]
    assert ada.download("/account/export.csv").splitlines() == with_last_column

    # The open round stands on a seven: floor2(floor2(13/7) × 0.99) either way.
    assert [price.text for price in ada.get("/hilo/").soup.select(".move b")] == ["×1.83"] * 2
    ada.finish_run()
    ada.rotate()
    answer = ada.get("/account/history/audit/?format=json").response.json()
    assert (answer["verdict"], answer["verified"]) == ("verified", 13)
    # Its first receipt is for the next move of that round, and the older rounds have none.
    first = json.loads(ada.download("/account/receipts.txt").splitlines()[2])
    assert (first["serial"], first["record"]["game"]) == (1, "hilo")
    done = site.run("reconcile")
    assert (done.returncode, done.stdout.rstrip().endswith(" 0 faults")) == (0, True), done


def test_a_game_from_the_released_manual_runs_unchanged(site, tmp_path):
    guest = site.guest("/coin/")
    assert "Own coin" in guest.get("/").read('a[href="/coin/"]')
    assert "Own coin" in guest.get("/odds/").text
    assert "multiplies the run by ×1.96" in guest.get("/odds/coin/").text

    guest.get("/coin/")
    assert guest.press("start", stake="2").read(".move b") == "×1.96"
    assert guest.finish_run().read("#balance") in ("998.00", "1,001.92")
    guest.rotate()
    (link,) = guest.get("/account/history/?game=coin").soup.select(".history a")
    record = guest.get(link["href"] + "?format=json").response.json()
    assert (link.text, record["game"], record["verdict"]) == ("Own coin", "coin", "verified")
    assert guest.get(record["verifier"]).read("#verdict h2") == "Verified"
    other_face = {"heads": "tails", "tails": "heads"}[record["outcomes"][0]]
    doctored = re.sub(r"claimed=\w+", f"claimed={other_face}", record["verifier"])
    assert guest.get(doctored + "&format=json").response.json()["verdict"] == "mismatch"

    exports = [tmp_path / name for name in ("export.jsonl", "export.csv")]
    for file in exports:
        file.write_bytes(guest.download(f"/account/{file.name}"))
        assert audit(file, run=site.run)[1] == ["verified", 1, 0, 0]

    sent = {
        "action": "start",
        "stake": "2",
        "csrfmiddlewaretoken": guest.client.cookies["csrftoken"],
    }
    moves = guest.client.post("/coin/?format=json", data=sent).json()["moves"]
    assert (moves["heads"]["chance"], moves["tails"]["payout"]) == ("1/2", "3.92")
