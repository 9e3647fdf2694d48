"""The report: always there, true to its inputs, repeatable, and private."""

import base64
import hashlib
import io
import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.history import audited
from tests.support.stake import SEED, bet
from verifier.audit.statement.wording import HELP
from verifier.cli import audit as audit_command

NUMBER, ID = "house:271828182845", "5f0c2a9e-77aa-4c11-9d3b-0123456789ab"
HONEST = json.dumps([bet("dice", nonce) for nonce in range(3)]).encode()
RIGGED = json.dumps([bet("dice", 5, drawn_at=6, id=ID, iid=NUMBER)]).encode()
LOG = b'{"format": "fairhand-witness", "version": 1, "account": "a", "events": []}'


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def soup(html):
    return BeautifulSoup(html, "html.parser")


def post(visitor, data, **more):
    return visitor.post("/verify/audit/", {"file": SimpleUploadedFile("Ada.json", data), **more})


def carried(page):
    return [
        base64.b64decode(a["href"].split(",")[1]).decode()
        for a in page.soup.select("#report a[download='report.html']")
    ]


def run(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "TMPDIR": str(folder.parent)}
    return subprocess.run(
        ["/bin/sh", "-c", script], cwd=folder, env=env, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("data", "seeds", "results"),
    [
        (HONEST, SEED, "held"),
        (HONEST, "", "not_possible"),
        (RIGGED, SEED, "failed"),
        (b"hello", "", "not_possible"),
    ],
    ids=["verified", "incomplete", "mismatch", "invalid"],
)
def test_every_verdict_has_a_report_on_the_page_and_for_a_script(stranger, data, seeds, results):
    page = post(stranger, data, seeds=seeds)
    assert "bet numbers and client seeds can identify you" in page.read("#report")
    assert carried(page) == [
        post(stranger, data, seeds=seeds, format="report", **more).html
        for more in ({}, {"bet_numbers": "no"})
    ]
    report = soup(carried(page)[0])
    assert report.select("#checks > li")[4]["class"] == [results]
    assert report.select_one("#inputs code").text == hashlib.sha256(data).hexdigest()
    assert f"Fairhand {version('fairhand')}" in report.select_one("#facts").text
    assert not report.select("script, link, img, a")
    assert "Ada" not in carried(page)[0]


def test_the_report_names_the_casino_and_the_period(stranger):
    rows = "operator,game,stake,payout,date\nstake,dice,1,0,2026-03-09\nstake,dice,1,2,2026-01-31\n"
    facts = soup(post(stranger, rows.encode(), format="report").html).select("#facts dd")
    assert [each.text for each in facts[:3]] == ["Stake", "2026-01-31 – 2026-03-09", "2"]


def test_the_report_has_the_losses_and_leaves_the_pointer_to_help_on_the_page(stranger):
    rows = b"operator,game,stake,payout,currency\n" + b"stake,dice,9000,0,usd\n" * 3
    page = post(stranger, rows)
    assert HELP[:30] in page.soup.text
    report = soup(carried(page)[0]).text
    assert "27,000" in report
    assert HELP[:30] not in report


def test_bet_numbers_can_be_left_out_even_where_one_is_a_seed(tmp_path, capsys):
    bets = [*json.loads(RIGGED), bet("dice", 7, id="31415926", clientSeed="31415926"), bet(id="Zq")]
    bets[-1]["payout"] = 9
    (history := tmp_path / "a.json").write_text(json.dumps(bets))
    (seeds := tmp_path / "s").write_text(SEED)
    given = [str(history), f"--seeds={seeds}", f"--report={tmp_path / 'r'}"]
    audit_command.main(given)
    assert all(each in (tmp_path / "r").read_text() for each in ("31415926", "Zq"))
    audit_command.main([*given, "--no-bet-numbers"])
    html = (tmp_path / "r").read_text()
    assert not [each for each in ("271828182845", ID, "31415926", "Zq") if each in html]
    assert len(soup(html).select("section")) == 3


def test_inputs_are_hashed_as_given_whether_zipped_or_piped():
    packed, (reading, writing) = zipped(a=HONEST, b=RIGGED), os.pipe()
    os.write(writing, HONEST + b"\r\n")
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        inputs = audited(packed, pipe, log=io.BytesIO(LOG)).as_json()["inputs"]
    given = [("history", packed), ("history", HONEST + b"\r\n"), ("witness", LOG)]
    assert [(each["role"], each["sha256"], each["size"]) for each in inputs] == [
        (role, hashlib.sha256(data).hexdigest(), len(data)) for role, data in given
    ]


def test_an_uploaded_file_of_seeds_is_hashed_as_bytes(stranger):
    data = SEED.encode("utf-16")
    answer = post(stranger, HONEST, seeds=SimpleUploadedFile("s", data), format="json")
    assert json.loads(answer.html)["inputs"][1]["sha256"] == hashlib.sha256(data).hexdigest()


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [["--seeds=./my seeds"], ["./my seeds"]])
def test_the_commands_make_the_same_report_from_files_of_any_name(tmp_path, monkeypatch, seeds):
    (folder := tmp_path / "mine").mkdir()
    files = {"-Ada's $(exit) <b>.zip": zipped(a=HONEST, b=RIGGED), "my seeds": SEED.encode()}
    for name, data in (files | {"log": LOG}).items():
        (folder / name).write_bytes(data)
    monkeypatch.chdir(folder)
    told = ["--witness=log", "--column=claimed=it's $(exit)", "--report=../first.html"]
    assert audit_command.main([f"./{next(iter(files))}", *seeds, *told]) == 1
    first = (tmp_path / "first.html").read_text()
    assert "Ada" not in first
    script = soup(first).select_one("#commands").text
    assert run(script + " >/dev/null; cat report.html", folder).stdout == first
    (folder / "log").write_bytes(LOG + b"\n")
    assert run(script, folder).returncode == 2


@pytest.mark.slow
def test_the_commands_carry_typed_seeds_and_none_of_the_text_around_them(stranger, tmp_path):
    html = post(stranger, HONEST, seeds=f"Ada Lovelace\r\n{SEED}", format="report").html
    assert "Lovelace" not in html
    (folder := tmp_path / "mine").mkdir()
    (folder / "any").write_bytes(HONEST)
    assert run(soup(html).select_one("#commands").text, folder).stdout.startswith("verified")
