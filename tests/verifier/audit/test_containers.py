"""Zips, workbooks, many files, and headings as people write them."""

import hashlib
import hmac
import io
import json
import resource
import subprocess
import sys
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.history import audited as audit_of
from verifier import api
from verifier.audit.seeds import revealed_seeds
from verifier.intake.opening import MAX_UPLOAD, Allowance
from verifier.intake.tables import tables

SEED = "5e" * 32
HASH = hashlib.sha256(SEED.encode()).hexdigest()
HEADER = ["Casino", "Game", "Server Seed", "Hash", "Client Seed", "Nonce", "Roll"]


def bet(nonce, seed=SEED, hashed=HASH):
    digest = hmac.digest(SEED.encode(), f"me:{nonce}:0".encode(), "sha256")
    roll = int.from_bytes(digest[:4]) * 10_001 >> 32
    return ["stake.com", "Dice", seed, hashed, "me", nonce, roll / 100]


def as_csv(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def xlsx(*rows, more=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    link = '<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" Target="{}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": '<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Bets" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/s.xml"),
            "xl/worksheets/s.xml": f"<worksheet><sheetData>{cells}{more}</sheetData></worksheet>",
        }
    )


def ods(*rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    cells = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Bets">{cells}</table:table>',
        }
    )


def audited(data, limit=MAX_UPLOAD, seeds=""):
    return audit_of(data, names=["mine"], limit=limit, seeds=revealed_seeds(seeds))


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_a_workbook_is_read_under_its_title_and_a_wrong_roll_fails(saved):
    audit = audited(saved(["My bets"], HEADER, bet(1), bet(2), [*bet(3)[:-1], bet(4)[-1]]))
    assert (audit.verified, audit.failed, audit.findings[0].line) == (2, 1, 5)


def test_a_workbooks_numbers_have_no_float_noise():
    [table] = tables(io.BytesIO(xlsx([0.1 + 0.2, 7, 1e-08, 12345678901234567890])), Allowance())
    assert list(table.rows()) == [(1, ["0.3", "7", "0.00000001", "1.23456789012346E+19"])]


def test_a_tiny_workbook_with_one_far_cell_is_refused_under_the_cap_on_memory():
    data = xlsx(HEADER, more='<row r="999999"><c r="CU999999"><v>1</v></c></row>')
    assert len(data) < 2_000
    assert audited(data).errors["file"].code == "workbook_too_large"


@pytest.mark.parametrize("name", ["bets.csv", "xl/workbook.xml"])
def test_what_would_unpack_past_the_limit_is_refused_unread(name):
    assert audited(zipped({name: "x" * 10_001}), 10_000).errors["file"].code == "too_large"


def test_a_zips_files_are_known_by_name_and_a_stray_one_is_a_gap():
    members = {"a.csv": as_csv(HEADER, bet(1)), "b.txt": "Hello", "__MACOSX/._a.csv": "\0"}
    audit = audited(zipped(members))
    assert (audit.verified, audit.verdict) == (1, "incomplete")
    assert [audit.found.names[each.file - 1] for each in audit.findings] == ["mine/b.txt"]


def test_files_inside_a_zip_count_toward_the_limit():
    audit = audited(zipped({str(n): "" for n in range(5_001)}))
    assert "5,000 files" in audit.errors["file"]


def test_a_hash_that_is_not_the_seeds_accuses_no_one():
    assert audited(as_csv(HEADER, bet(1, hashed="ab" * 32))).verdict == "computed"
    assert audited(as_csv(HEADER, bet(1), bet(2, hashed="ab" * 32))).failed == 1


def test_only_the_seed_that_matches_no_commitment_is_mentioned():
    audit = audited(as_csv(HEADER, bet(1, seed="")), seeds=f"{SEED} {HASH}\nold: {'77' * 32}")
    [note] = audit.findings
    assert (audit.verified, note.code) == (1, "unused_seed")
    assert "for one: 77777777…." in note.message


def post(client, files, **fields):
    files = [SimpleUploadedFile("bets.csv", data) for data in files]
    return client.post("/verify/audit/", {"file": files, **fields})


@pytest.mark.django_db
def test_a_year_of_files_is_taken_and_too_many_are_refused_with_the_limit(client):
    year = post(client, [as_csv(HEADER, bet(n)) for n in range(365)], format="json")
    assert year.json()["verified"] == 365
    assert b"limited to 5,000 files" in post(client, [b"x"] * 5_003).content


@pytest.mark.slow
@pytest.mark.django_db
def test_as_many_files_as_the_limit_allows_are_all_checked(client):
    answer = post(client, [as_csv(HEADER, bet(n)) for n in range(5_000)], format="json")
    assert answer.json()["verified"] == 5_000


@pytest.mark.django_db
def test_the_command_reads_more_files_than_it_may_hold_open(tmp_path):
    for nonce in range(40):
        (tmp_path / f"{nonce}.csv").write_bytes(as_csv(HEADER, bet(nonce)))
    (tmp_path / "40.zip").write_bytes(zipped({"40.csv": as_csv(HEADER, bet(40))}))
    done = subprocess.run(
        [sys.executable, "manage.py", "audit", "--json", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20)),
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["verified"] == 41


def test_the_page_asks_about_a_heading_and_takes_the_answer(client, tmp_path):
    data = as_csv([*HEADER[:-1], "<Zufall>", "User"], [*bet(1), "alice"])
    page = post(client, [data]).content.decode()
    assert 'value="claimed=&lt;Zufall&gt;"' in page
    assert "alice" not in page
    assert post(client, [data], column="claimed=<zufall>", format="json").json()["verified"] == 1
    assert "column" in post(client, [data], column="luck=User", format="json").json()["errors"]
    (path := tmp_path / "bets").write_bytes(data)
    assert api.audit(path, columns={"claimed": "<Zufall>"})["verified"] == 1
