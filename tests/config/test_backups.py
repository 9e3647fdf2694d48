"""Backing up, restoring and moving a real site."""

import json
import subprocess
import threading

import pytest

from tests.support.postgres import binaries
from tests.support.site import POSTGRES, Site, wait_until

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="make test-postgres runs this")


def exported(visitor):
    _, *records, end = map(json.loads, visitor.download("/account/export.jsonl").splitlines())
    return records, end["records"], end["balance"], visitor.download("/account/receipts.txt")


def back_up(site, file):
    if site.database_url:
        subprocess.run([binaries() / "pg_dump", "-Fc", "-f", file, site.database_url], check=True)
    else:
        assert site.run("backup", file).returncode == 0
        assert "never overwrites" in site.run("backup", file).stderr
        assert "Stop it first" in site.run("restore", file).stderr


def restore(site, file):
    if site.database_url:
        subprocess.run(
            [binaries() / "pg_restore", "--clean", "-d", site.database_url, file], check=True
        )
        return site.run("restore", "--yes")
    (site.folder / "junk").write_bytes(file.read_bytes()[:20_000])
    assert "not a sound Fairhand database" in site.run("restore", site.folder / "junk").stderr
    return site.run("restore", file)


@pytest.mark.slow
def test_a_backup_made_under_load_restores_into_a_new_folder_with_its_secrets_retired(tmp_path):
    with Site(tmp_path, workers=1) as site:
        idle, busy = site.guest(), site.guest("/dice/")
        commitment = idle.press("start", stake="5").read(".commitment code")
        statuses, done = [], threading.Event()

        def play():
            while not done.wait(0.02):
                statuses.append(busy.press("start").status)

        (load := threading.Thread(target=play)).start()
        wait_until(lambda: statuses)
        try:
            back_up(site, tmp_path / "copy")
        finally:
            done.set()
            load.join()
        assert set(statuses) == {200}

        assert "Stop it first" in site.run("restore", stdin=subprocess.DEVNULL).stderr
        key = idle.download("/fair/key")
        site.kill()
        (site.folder / "data").rename(site.folder / "lost")
        site.env["FAIRHAND_SIGNING_KEY"] = (site.folder / "lost/signing_key").read_text()
        assert "Refunded 1 open" in restore(site, tmp_path / "copy").stdout
        site.start()
        page = idle.get("/hilo/")
        assert (page.read("#balance"), page.actions) == ("1,000.00", ["start"])
        assert commitment not in page.read(".commitment")
        assert idle.download("/fair/keys") == key
        assert b'"record":{"type":"restore"' in idle.download("/account/receipts.txt?after=99")
        assert site.run("reconcile").returncode == 0


@needs_postgres
def test_a_sqlite_site_moves_to_postgres_with_everything_open(tmp_path):
    with Site(tmp_path / "old", workers=1, database_url=None) as old:
        visitor = old.guest()
        visitor.press("start", stake="5", client_seed="café")
        before = exported(visitor)
    new = Site(tmp_path / "new", workers=1)
    own, backup = old.folder / "data/db.sqlite3", tmp_path / "backup"
    old.run("backup", backup)
    assert "is a backup" in new.run("import_sqlite", backup).stderr
    assert "There is no site" in new.run("restore").stderr
    assert new.run("import_sqlite", own).returncode == 0
    assert "moved already" in new.run("import_sqlite", own).stderr
    assert "moved to PostgreSQL" in old.run("serve", f"--port={old.port}").stderr
    old.run("restore", backup)
    assert "has been used" in new.run("import_sqlite", own).stderr
    with new:
        visitor.client.base_url = new.url
        assert exported(visitor) == before
        visitor.get("/hilo/")
        visitor.finish_run()
        assert "Rotated" in visitor.rotate().text
        assert new.run("reconcile").returncode == 0


@needs_postgres
def test_two_servers_that_share_only_postgres_take_any_request(tmp_path):
    with (
        Site(tmp_path / "a", workers=1) as a,
        Site(tmp_path / "b", workers=1, database_url=a.database_url) as b,
    ):
        visitor = a.guest()
        form = visitor.page.form("start", stake="5")
        visitor.client.base_url = b.url
        assert visitor.post(*form).read("#balance") == "995.00"
        assert b.client().get("/fair/keys").text == a.client().get("/fair/key").text
        assert a.client().get("/crash/chains/").text.count("Chain 1<") == 1
        assert b.sql("SELECT COUNT(*) FROM crash_chain") == [(1,)]
