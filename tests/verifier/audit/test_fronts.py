"""The page, the history button and the command, which share one engine."""

import gzip
import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.history import as_file, play_everything
from tests.support.site import fairhand


def upload(visitor, *files, **more):
    return visitor.post(
        "/verify/audit/", {"file": [SimpleUploadedFile("Ada's.txt", f) for f in files], **more}
    )


def test_a_finding_names_its_line_and_opens_its_round_in_the_verifier(records, stranger):
    records[4]["payout"] = "777.00"
    page = upload(stranger, as_file(records))
    assert page.read("#counts") == (
        "1 round did not check out. 30 rounds are right, in result and payout."
    )
    assert "Line 5." in page.read("#lead")
    assert page.soup.select_one(".chart")
    assert "Ada" not in page.html
    assert "777.00 was paid" in stranger.get(page.soup.select_one("#lead a")["href"]).read(
        "#verdict"
    )


def test_findings_are_capped_with_their_total(records, stranger):
    answer = json.loads(
        upload(stranger, as_file([*records[:4], *[records[3]] * 150]), format="json").html
    )
    assert (len(answer["findings"]), answer["findings_total"], answer["failed"]) == (100, 151, 150)


def test_no_file_is_refused(stranger):
    page = upload(stranger)
    assert (page.status, "Choose a file" in page.text) == (400, True)


def test_the_history_button_checks_everything_and_asks_for_a_rotation(pit, player, visitor):
    play_everything(player, pit)
    link = visitor.get("/account/history/").soup.find("a", string="Check all my rounds")["href"]
    assert visitor.get(link).read("#verdict h2") == "Verified"
    visitor.get("/dice/")
    visitor.press("start")
    assert "31 of 32 rounds in full, and they are right" in visitor.get(link).text
    assert "Rotate your seeds" in visitor.page.text


def test_the_command_reads_gzip_and_standard_input(records, tmp_path):
    whole = as_file(records)
    (tmp_path / "a").write_bytes(gzip.compress(whole))
    done = fairhand("audit", tmp_path / "a", "-", "--json", input=whole.decode()[:-30])
    assert (done.returncode, json.loads(done.stdout)["verified"]) == (3, 62)
    missing = fairhand("audit", tmp_path / "none")
    assert (missing.returncode, "No such file" in missing.stdout) == (2, True)
