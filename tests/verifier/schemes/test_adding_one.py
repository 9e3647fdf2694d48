"""The manual's example operator still runs, and gives the answers printed beside it."""

import re
from urllib.parse import parse_qsl

from tests.support.site import ROOT

PAGE = (ROOT / "docs/operators.md").read_text()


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
