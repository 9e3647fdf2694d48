"""The manual's example operator still runs, and gives the answers printed beside it."""

import json
import re
import subprocess
import sys
from urllib.parse import parse_qsl

from tests.support.site import ROOT

PAGE = (ROOT / "docs/adding-an-operator.md").read_text()


def test_the_example_operator_gives_its_known_answers_and_fails_another():
    module = {}
    exec(re.search(r"^```python\n(.*?)^```", PAGE, re.M | re.S)[1], module)
    commitment = re.search(r"--commitment (\w+)", PAGE)[1]
    known = re.findall(r"^ +example-dice (\w+) \| (\S+) \| (\S+)$", PAGE, re.M)
    assert [game for game, *_ in known] == ["dice", "limbo"]
    for game, query, result in known:
        verify = module["OPERATOR"].scheme(game).verify
        pair = dict(parse_qsl(query), commitment=commitment)
        assert verify(pair | {"claimed": result}).verdict == "verified"
        assert verify(pair | {"claimed": "20.02"}).verdict == "mismatch"


AUDIT = """import sys, verifier.schemes
verifier.schemes.__path__.append(sys.argv[1])
from verifier import api
print(*(api.audit(path)["verdict"] for path in sys.argv[2:]))"""


def test_an_operator_with_a_file_reader_is_one_folder_and_nothing_else(tmp_path):
    declaration, reader = re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)
    (folder := tmp_path / "example_dice").mkdir()
    (folder / "records.py").write_text(reader)
    (folder / "__init__.py").write_text(
        "from verifier.schemes.example_dice import records\n"
        + declaration.removesuffix(")\n")
        + "readers=[records])"
    )
    pair = [re.search(rf"--{flag} (\w+)", PAGE)[1] for flag in ("server-seed", "commitment")]
    for roll in ("20.01", "20.02"):
        bet = {"exampleId": 7, "pair": [*pair, "lucky"], "n": 1, "lucky": float(roll)}
        (tmp_path / roll).write_text(json.dumps([bet]))
    command = [sys.executable, "-c", AUDIT, tmp_path, tmp_path / "20.01", tmp_path / "20.02"]
    assert subprocess.check_output(command, text=True).split() == ["verified", "mismatch"]
