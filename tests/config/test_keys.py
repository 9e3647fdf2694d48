"""The signing key of a real site: where it is kept, and how it changes."""

import hmac
import json

import pytest

from games.fair.notes import Signer
from tests.config.test_backups import back_up, restore
from tests.support.history import audited
from tests.support.site import Site

SECRET = "a made-up secret key"
DERIVED = hmac.digest(SECRET.encode(), b"fairhand signing key", "sha256")


def on_a_derived_key(folder):
    """A site that signs as the second release did by default."""
    site = Site(folder, workers=1, FAIRHAND_SIGNING_KEY=DERIVED.hex())
    if not site.database_url:
        site.sql("DELETE FROM accounts_publickey", f"UPDATE config_sitekey SET value = '{SECRET}'")
    (site.folder / "data/secret_key").write_text(SECRET)
    return site


def key_of(site):
    return site.client().get("/fair/key").text.strip()


def judged(visitor, key):
    files = [visitor.download(f"/account/{name}") for name in ("receipts.txt", "export.jsonl")]
    answer = audited(*files, key=key).as_json()
    return answer["verdict"], [
        each["code"] for each in answer["findings"] if each["level"] != "note"
    ]


def play_a_pair(visitor):
    visitor.get("/dice/")
    visitor.press("start")
    assert "Rotated" in visitor.rotate().text


def handovers(visitor):
    lines = visitor.download("/account/receipts.txt").splitlines()
    return [json.loads(line)["record"] for line in lines if b'"handover"' in line]


@pytest.mark.slow
def test_a_derived_key_hands_over_once_to_a_file_that_no_backup_holds(tmp_path):
    with on_a_derived_key(tmp_path) as site:
        visitor, old = site.guest(), key_of(site)
        play_a_pair(visitor)
        del site.env["FAIRHAND_SIGNING_KEY"]
        for _ in range(2):
            site.kill()
            site.start()
        play_a_pair(visitor)
        seed = (tmp_path / "data/signing_key").read_text()
        new = str(Signer("fairhand", bytes.fromhex(seed)).key)
        assert visitor.download("/fair/keys").decode().split() == [new, old]
        assert handovers(visitor) == [{"type": "handover", "old": old, "new": new}] * 2
        assert [judged(visitor, key) for key in ("", old, new)] == [("verified", [])] * 3
        assert site.run("reconcile").returncode == 0
    assert not any(seed.encode() in file.read_bytes() for file in tmp_path.glob("data/db.*"))
    site.env["FAIRHAND_SIGNING_KEY"] = DERIVED.hex()
    assert new in site.run("serve", f"--port={site.port}").stderr


@pytest.mark.slow
def test_a_backup_on_a_derived_key_hands_over_in_its_new_epoch(tmp_path):
    with on_a_derived_key(tmp_path) as site:
        visitor, old = site.guest(), key_of(site)
        play_a_pair(visitor)
        back_up(site, tmp_path / "copy")
        visitor.get("/dice/")
        visitor.press("start")
        lost = visitor.download("/account/receipts.txt")
        site.kill()
        (tmp_path / "data").rename(tmp_path / "lost")
        del site.env["FAIRHAND_SIGNING_KEY"]
        assert "Announce" not in restore(site, tmp_path / "copy").stdout
        site.start()
        assert key_of(site) != old
        answer = audited(lost, visitor.download("/account/receipts.txt"), key=old).as_json()
        assert [f["code"] for f in answer["findings"] if f["level"] != "note"] == ["restored"]


@pytest.mark.slow
def test_a_restore_without_the_key_file_keeps_sessions_and_announces_a_new_key(tmp_path):
    with Site(tmp_path, workers=1) as site:
        visitor, old = site.guest(), key_of(site)
        back_up(site, tmp_path / "copy")
        site.kill()
        (tmp_path / "data").rename(tmp_path / "lost")
        said = restore(site, tmp_path / "copy").stdout
        site.start()
        assert f"now signs with {key_of(site)}. Announce that" in said
        assert visitor.download("/fair/keys").decode().split() == [key_of(site), old]
        assert visitor.get("/hilo/").read("#balance") == "1,000.00"


@pytest.mark.parametrize("hands_over", [True, False])
@pytest.mark.slow
def test_another_key_is_refused_until_the_operator_replaces_it(tmp_path, hands_over):
    with Site(tmp_path, workers=1) as site:
        visitor, old = site.guest(), key_of(site)
        site.env["FAIRHAND_SIGNING_KEY"] = "7" * 64
        for command in (["serve", "--port=0"], ["createsuperuser", "--noinput", "--username=ada"]):
            done = site.run(*command)
            assert (done.returncode, "Set FAIRHAND_SIGNING_KEY" in done.stderr) == (2, True)
        assert "Stop it first" in site.run("replace_key").stderr
        site.kill()
        (tmp_path / "wrong").write_text("8" * 64)
        assert "add --yes" in site.run("replace_key", input="").stderr
        assert "not hold" in site.run("replace_key", "--yes", "--old", tmp_path / "wrong").stderr
        given = ["--old", tmp_path / "data/signing_key"] * hands_over
        assert site.run("replace_key", "--yes", *given).returncode == 0
        site.start()
        play_a_pair(visitor)
        assert judged(visitor, old)[0] == ("verified" if hands_over else "invalid")
