"""An audit's page and its report follow the language. Its files and its data do not."""

import base64
import json

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import translation

from tests.support.pages import Visitor
from tests.support.stake import SEED, bet
from tests.verifier.audit.test_spreadsheet import dice, sheet
from verifier.cli import audit as audit_command

RIGGED = json.dumps([bet(drawn_at=3, id="1,204.50")])


@pytest.fixture
def upload(db):
    def post(files, language="nl", **more):
        given = [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]
        visitor = Visitor(Client(headers={"Accept-Language": language}))
        return visitor.post("/verify/audit/", {"file": given, "seeds": SEED, **more})

    yield post
    translation.deactivate()


def test_the_report_comes_in_the_pages_language(upload):
    page = upload({"a.json": RIGGED})
    carried = base64.b64decode(page.soup.select_one("#report a")["href"].split(",")[1]).decode()
    assert carried == upload({"a.json": RIGGED}, format="report").html
    report = BeautifulSoup(carried, "html.parser")
    assert report.html["lang"] == "nl"
    assert report.select_one("section h3").text.endswith("1,204.50, bestand 1, regel 1")
    english = upload({"a.json": RIGGED}, "en", format="report").soup
    assert [each.text for each in report("pre")] == [each.text for each in english("pre")]


def test_the_command_writes_english_whatever_language_is_active(tmp_path, capsys):
    (history := tmp_path / "a.json").write_text(RIGGED)
    with translation.override("nl"):
        audit_command.main([str(history), f"--report={tmp_path / 'r.html'}"])
    report = BeautifulSoup((tmp_path / "r.html").read_text(), "html.parser")
    assert (report.html["lang"], report.h1.text) == ("en", "Audit of a betting history")


@pytest.mark.parametrize("wanted", ["json", "findings"])
def test_data_is_the_same_in_every_language(upload, wanted):
    files = {"a.json": RIGGED, "b.csv": sheet([dice(0, stake="1,975")])}
    assert upload(files, format=wanted).html == upload(files, "en", format=wanted).html


def test_a_files_name_and_cells_are_not_respelled(upload):
    assert upload({"b": "", "1.5": ""}).read("#verdict p").startswith("Bestand 1.5: ")
    rows = [dice(1_204), dice(1, game="high")]
    rows[0] |= {"nonce": "1,204", "claimed": "1.00"}
    found = upload({"a.csv": sheet(rows)}).read("#answer")
    assert "Nonce 1,204: " in found
    assert " 1.00" in found
    assert "“high”" in found


def test_advice_on_a_cell_is_spelled_as_the_file_must_be(upload):
    rows = [dice(0, stake="1,975", condition=""), dice(1, stake="1", condition="schuin")]
    found = upload({"a.csv": sheet(rows)}).read("#answer")
    assert all(each in found for each in ("“1,975”", "1975 of 1.975", "above, below"))
