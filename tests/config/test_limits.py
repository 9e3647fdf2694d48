"""Published limits that cross several apps. The others are tested beside their code."""

import pytest

from tests.bench.figures import bare_walk
from tests.bench.histories import export_records
from tests.support.history import as_file, audited


def test_a_client_seed_may_be_64_characters_and_no_more(visitor):
    assert "at most 64" in visitor.rotate("é" * 65).text
    assert visitor.rotate("é" * 64).read("code.seed") == "é" * 64


@pytest.mark.parametrize(("game", "field"), [("dice", "stake"), ("dice", "target")])
def test_a_number_in_a_form_may_be_24_characters_and_no_more(visitor, game, field):
    visitor.get(f"/{game}/")
    assert "24 characters" in visitor.press("start", **{field: "20.".ljust(25, "0")}).text
    assert visitor.press("start", **{field: "20.".ljust(24, "0")}).status == 200


def test_an_amount_in_an_export_may_be_24_characters_and_no_more():
    header, grant, *rest = export_records(1_000)

    def audit(length):
        padded = grant | {"amount": grant["amount"].ljust(length, "0")}
        return audited(as_file([header, padded, *rest]))

    assert audit(24).verdict == "verified"
    assert "24 characters" in audit(25).errors["file"]


def test_one_request_walks_a_million_links_and_no_more(stranger):
    start = "ab" * 32
    million = bare_walk(start, 1_000_000)

    def walk(to):
        inputs = {"hash": start, "salt": "cd" * 32, "commitment": to, "format": "json"}
        return stranger.client.get("/verify/fairhand/crash/", inputs).json()

    assert walk(million)["verdict"] == "computed"
    beyond = walk(bare_walk(million, 1))
    assert (beyond["verdict"], "walk_on" in beyond) == ("incomplete", True)
