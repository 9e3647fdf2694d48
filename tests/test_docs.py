"""The manual is run: its terminal sessions, its known answers, its links and the names it gives.

The nginx block is run by `config/test_proxy.py`, and the operator's commands by `config/`.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import get_commands
from django.utils.text import slugify

from config.cli import WITHOUT_THE_SITE
from games.fair.notes import Signer
from tests.support.known import COMMITMENT, SEED
from tests.support.site import ROOT, Site, clean_environment
from verifier import api
from verifier.schemes import OPERATORS

PAGES = {
    page: page.read_text() for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)


def sessions():
    for block in blocks("console"):
        for session in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            command, *printed = [line for line in session.splitlines() if line.strip() != "…"]
            yield pytest.param(command, printed, id=" ".join(command.split()[1:4]))


def known_answers():
    section = (
        PAGES[ROOT / "docs/reference/fairness.md"]
        .partition("## Known answers")[2]
        .partition("```")[0]
    )
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in row] for row in rows[1:]]


def test_there_are_examples_to_run():
    assert len(list(sessions())) >= 6
    assert len(known_answers()) >= 5
    assert COMMITMENT in PAGES[ROOT / "docs/reference/fairness.md"]


@pytest.mark.parametrize(("command", "printed"), list(sessions()))
def test_a_terminal_session_prints_the_lines_shown(tmp_path, command, printed):
    (tmp_path / "export.jsonl").write_text(*blocks("jsonl"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        shlex.split(command.removeprefix(".venv/bin/")),
        cwd=tmp_path,
        env=clean_environment(PATH=path),
        capture_output=True,
        text=True,
    )
    assert printed
    assert [line for line in printed if line not in done.stdout.splitlines()] == [], done.stdout


@pytest.mark.parametrize("row", known_answers(), ids=lambda row: row[0])
def test_a_known_answer_verifies_and_fails_at_some_other_nonce(row):
    game, client_seed, nonce, stake, params, moves, claimed, payout = row
    inputs = dict(each.split("=") for each in params.split())
    inputs |= {"server_seed": SEED, "commitment": COMMITMENT, "client_seed": client_seed}
    inputs |= {"stake": stake, "moves": moves, "claimed": claimed, "payout": payout}
    scheme = OPERATORS["fairhand"].scheme(game)
    assert scheme.verify(inputs | {"nonce": nonce}).verdict == "verified"
    assert "mismatch" in {scheme.verify(inputs | {"nonce": str(n)}).verdict for n in range(10)}


def test_openssl_checks_the_known_receipt_and_refuses_an_altered_one(tmp_path):
    (script,), (known,) = [each for each in blocks("sh") if "pkeyutl" in each], blocks("receipts")
    assert known.startswith(f"{Signer('example', bytes(32)).key}\n")
    for text, code in ((known, 0), (known.replace("1000.00", "9000.00"), 1)):
        (tmp_path / "receipts.txt").write_text(text)
        done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True)
        assert done.returncode == code, done.stderr
        assert api.audit(tmp_path / "receipts.txt")["verdict"] == ("computed", "invalid")[code]


def test_a_chain_is_committed_to_as_the_deployment_page_shows(tmp_path):
    (block,) = [each for each in blocks("sh") if "chain new" in each]
    short = block.replace("10000000", "1000")
    new, salt, status = (shlex.split(line, comments=True)[1:] for line in short.splitlines())
    site = Site(tmp_path)
    (terminating_hash, *_) = re.findall("[0-9a-f]{64}", site.run(*new, check=True).stdout)
    assert "96 hex digits" in site.run(*salt).stderr  # the round is a day away
    assert terminating_hash in site.run(*status).stdout


def test_every_command_target_and_setting_named_exists():
    code = "\n".join([*blocks("sh"), *re.findall(r"`([^`\n]+)`", MANUAL)])
    commands = set(re.findall(r"(?:^|bin/)fairhand ([a-z_]+)", code, re.M))
    assert {"serve", "restore"} <= commands <= {*get_commands(), *WITHOUT_THE_SITE}
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.M))
    assert set(re.findall(r"^make ([a-z-]+)", code, re.M)) == targets
    source = "".join(file.read_text() for file in ROOT.glob("config/*.py"))
    documented, read = (
        set(re.findall(r"FAIRHAND_(?!EDGE)[A-Z_]+", text)) for text in (MANUAL, source)
    )
    assert documented == read


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", PAGES[page]):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), link
        if anchor:
            assert anchor in map(slugify, re.findall(r"^#+ (.*)", PAGES[target], re.M)), link
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[ROOT / "README.md"]
