"""Operators and scripts written for the first release. `own_operators/` are copies of its two examples."""

import json
import sys
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.site import fairhand
from verifier.moved import MOVED

FOLDER = str(Path(__file__).with_name("own_operators"))
WITH_THEM = f"""
import pkgutil
found = pkgutil.iter_modules
def also_ours(path):
    path.append({FOLDER!r})
    return found(path)
pkgutil.iter_modules = also_ours
import verifier.schemes
from config.cli import main
main()
"""
# A real bet, recorded by github.com/ProvablyFair-org, and a round by tchopra17/roobetScraper.
BET = (
    "mine,dice,528555039caf67c0219c9537cf6626c63cb0bfa384b72571410e522773270eb5,"
    "91afc2eb50c2c801865a533f7b2a3177fc46bda00fcb500bd290ff73f09e1832,bRNvtSn0hp2uVFRe,0,,,"
)
HASH = "5b2caf79cbf2c7d89e0ea9f5366c2d6140f1d440997dcb09b4bec74118465e83"
ROUND = f"yours,crash,,,,,{HASH},{sha256(HASH.encode()).hexdigest()},"


def run(*arguments, **options):
    done = fairhand(*arguments, "--json", command=(sys.executable, "-c", WITH_THEM), **options)
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("results", "counts"), [(("42.34", "1.00"), (2, 0)), (("42.35", "1.50"), (0, 2))]
)
def test_they_are_found_and_audited(results, counts):
    header = "operator,game,server_seed,commitment,client_seed,nonce,hash,previous_hash,claimed"
    answer = run("audit", "-", input=f"{header}\n{BET}{results[0]}\n{ROUND}{results[1]}\n")
    assert (answer["verified"], answer["failed"]) == counts


def test_their_own_commitment_and_working_are_shown():
    seed, commitment, client = BET.split(",")[2:5]
    pair = (
        "--server-seed",
        seed,
        "--commitment",
        commitment,
        "--client-seed",
        client,
        "--nonce",
        0,
    )
    answer = run("verify", "mine", "dice", *pair, "--claimed", "42.34", "--payout", "1")
    assert answer["steps"][0]["values"] == {"SHA-256 of the server seed's bytes": commitment}
    assert (answer["verdict"], answer["unchecked"][0]["field"]) == ("computed", "payout")


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_answers_to_its_released_name(old):
    assert import_module(old) is import_module(MOVED[old])
