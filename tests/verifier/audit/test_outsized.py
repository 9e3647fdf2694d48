"""Small files that would take a great deal of memory, and JSON that spells half a character."""

import gzip
import io
import json

import pytest

from games.fair.notes import Signer
from tests.support.history import as_file
from tests.support.history import audited as audit_of
from tests.support.site import fairhand
from tests.verifier.audit.test_containers import zipped
from tests.verifier.audit.test_fronts import upload
from verifier.engine.evidence import Unreadable
from verifier.house import signed_notes
from verifier.house.witness_log import read_log
from verifier.intake import opening
from verifier.intake.opening import MAX_UPLOAD, Allowance
from verifier.intake.tables import TextTable

POINTS = ["1.00", "1.37", "2.05", "1.81", "7.42"]
SHOWN = {"type": "shown", "id": "a", "commitment": "b", "game": "hilo", "nonce": 0, "status": "won"}


def audited(*files, left=MAX_UPLOAD):
    return audit_of(*files, limit=left)


def log(*events):
    return json.dumps({"format": "fairhand-witness", "version": 1, "events": events}).encode()


def receipt(text):
    signer = Signer("house", bytes(32))
    return (f"{signer.key}\n" + signer.sign(f"fairhand-receipt/1\n{text}\n")).encode()


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(opening, "MOST_ROWS", 100)
    monkeypatch.setattr(opening, "MOST_VALUES", 500)


TOO_MUCH = {
    "a point to a line": "\n".join(POINTS * 21).encode(),
    "points on one line": ",".join(POINTS * 21).encode(),
    "points between spaces": " ".join(POINTS * 21).encode(),
    "a JSON list": json.dumps([{"crash": each} for each in POINTS * 21]).encode(),
    "wide rows": "\n".join(each + ",a" * 20 for each in POINTS * 5).encode(),
    "events": log(*[{}] * 101),
    "one long event": log(SHOWN | {"outcomes": ["As"] * 501}),
    "one long receipt": receipt(json.dumps([{}] * 501)),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a": data})])
def test_too_much_to_hold_is_refused_by_its_limit(low_limits, kind, pack):
    summary = audited(pack(TOO_MUCH[kind])).summary
    assert "limited to 1,000,000 entries with 5,000,000 values" in summary


def test_the_limit_is_for_the_whole_upload_and_not_for_the_command_line(low_limits):
    fifty = "\n".join(POINTS * 10).encode()
    assert audited(fifty, fifty).rounds == 100
    assert audited(fifty, fifty, fifty).verdict == "invalid"
    assert audited(fifty, fifty, fifty, left=None).rounds == 150


def test_an_audit_takes_a_hundred_witness_logs():
    assert audited(*[log()] * 100).verdict != "invalid"
    assert "limited to 100 witness logs" in audited(*[log()] * 101).summary


def test_an_event_that_is_not_read_may_be_longer_than_a_record():
    long = ["As"] * 300_000
    assert (
        read_log(io.BytesIO(log({"type": "checked", "evidence": long})), Allowance()).events == []
    )
    assert "limited to 1 MB" in audited(log(SHOWN | {"outcomes": long})).summary


def test_quoted_line_ends_do_not_let_a_row_outgrow_a_record():
    table = TextTable(io.StringIO(('"a\nb",' + "c," * 1_000) * 600))
    with pytest.raises(Unreadable, match="limited to 1 MB"):
        next(table.rows())


def test_a_file_offers_its_first_hundred_different_keys():
    keys = [Signer(f"house{number}", bytes(32)).key for number in range(101)]
    text = "".join(f"{key}\n{key}\n" for key in keys)
    assert signed_notes.in_receipts(io.BytesIO(text.encode()), Allowance()).keys == keys[:100]


def test_rows_of_ever_new_games_are_each_still_named():
    audit = audited(b"operator,game\n" + b"".join(b"stake,game%d\n" % n for n in range(510)))
    assert audit.unverified == audit.found.totals["gap"] == 510


@pytest.mark.parametrize("form", ["", "json", "findings", "report"])
def test_half_a_character_in_any_string_is_shown_as_lost(records, stranger, form):
    rounds = [each for each in records if each["type"] == "round"]
    rounds[0]["game"] = "di\ud800ce"
    rounds[1]["id"] = rounds[1]["status"] = "\udfff"
    answer = upload(stranger, as_file(records), format=form)
    assert ("\\ufffd" if form == "json" else "\ufffd") in answer.html


def test_the_command_writes_half_a_character_too(records, tmp_path):
    next(each for each in records if each["type"] == "round")["game"] = "di\ud800ce"
    (path := tmp_path / "export.jsonl").write_bytes(as_file(records))
    assert "di\ufffdce" in fairhand("audit", str(path)).stdout
