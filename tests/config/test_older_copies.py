"""A site that is started on an older copy of its database."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.db import OperationalError, transaction

from games.crash import chains, records, tables
from games.crash.models import CrashRound
from games.history import signed
from games.maintenance import older_copies
from games.rounds import reveal_mark, seeds
from games.rounds.witness_facts import facts
from tests.support.postgres import binaries
from tests.support.site import Site, wait_until


def copy_by_hand(site, file):
    if site.database_url:
        subprocess.run([binaries() / "pg_dump", "-Fc", "-f", file, site.database_url], check=True)
        return
    live = sqlite3.connect(site.folder / "data/db.sqlite3")
    with closing(live), closing(sqlite3.connect(file)) as copy:
        live.backup(copy)


def put_back_by_hand(site, file):
    if site.database_url:
        restore = [binaries() / "pg_restore", "--clean", "-d", site.database_url, file]
        subprocess.run(restore, check=True)
        return
    for part in site.folder.glob("data/db.sqlite3*"):
        part.unlink()
    shutil.copy(file, site.folder / "data/db.sqlite3")


def refusal(site):
    done = site.run("serve", f"--port={site.port}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done
    assert "`fairhand restore" in done.stderr
    return done.stderr


def rotate(site, visitor):
    assert "Rotated" in visitor.rotate().text


def watch_a_crash(site, visitor):
    crashed = "SELECT 1 FROM crash_crashround WHERE stage = 'crashed'"
    wait_until(lambda: visitor.get("/crash/chain/") and site.sql(crashed))
    visitor.get("/crash/chain/")


@pytest.mark.slow
@pytest.mark.parametrize("reveal", [rotate, watch_a_crash])
def test_a_copy_from_before_a_reveal_is_refused_until_it_is_restored(tmp_path, reveal):
    with Site(tmp_path, workers=1, FAIRHAND_CRASH_SPEED="200") as site:
        visitor = site.guest("/dice/")
        visitor.press("start")
        copy_by_hand(site, tmp_path / "copy")
        reveal(site, visitor)
        site.kill()
        site.start()  # its own database, after a kill
        site.kill()
        put_back_by_hand(site, tmp_path / "copy")
        assert "older copy" in refusal(site)
        assert site.run("restore", "--yes").returncode == 0
        site.start()
        assert visitor.get("/dice/").actions == ["start"]


@pytest.mark.slow
def test_a_backup_is_refused_with_no_mark_to_go_by_and_after_a_command_has_opened_it(tmp_path):
    site = Site(tmp_path, workers=1, database_url=None)
    site.run("backup", tmp_path / "copy")
    put_back_by_hand(site, tmp_path / "copy")
    for file in tmp_path.glob("data/mark-*"):
        file.unlink()
    assert site.run("reconcile").returncode == 0
    assert "is a backup" in refusal(site)
    site.sql("PRAGMA user_version=0", "PRAGMA journal_mode=DELETE")  # as earlier releases made them
    assert "is a backup" in refusal(site)
    assert site.run("restore", "--yes").returncode == 0
    with site:
        assert site.guest().page.actions == ["start"]


@pytest.mark.slow
def test_a_backup_copied_over_a_killed_sites_file_is_not_mixed_with_its_log(tmp_path):
    with Site(tmp_path, workers=1, database_url=None) as site:
        site.run("backup", tmp_path / "copy")
        site.guest()
    shutil.copy(tmp_path / "copy", tmp_path / "data/db.sqlite3")
    assert "is a backup" in refusal(site)
    assert "would damage it" in site.run("restore", "--yes").stderr
    assert site.run("restore", tmp_path / "copy").returncode == 0
    with site:
        assert site.sql("SELECT COUNT(*) FROM accounts_wallet") == [(0,)]


@pytest.mark.slow
def test_a_site_begun_afresh_in_the_same_folder_starts_and_leaves_the_old_mark_alone(tmp_path):
    site = Site(tmp_path, workers=1, database_url=None)
    (old,) = tmp_path.glob("data/mark-*")
    old.write_text("00000000000000000099")
    for part in tmp_path.glob("data/db.sqlite3*"):
        part.unlink()
    with site:
        assert int(old.read_text()) == 99


@pytest.fixture
def saved(committed_db, monkeypatch):
    monkeypatch.setattr(chains, "DEFAULT_LENGTH", 50)
    tables.prepare()
    older_copies.start_marking()
    site = reveal_mark.Mark.objects.get().site
    return lambda: reveal_mark.saved_count(site)


def test_the_mark_moves_after_a_reveal_is_committed_and_never_before(saved, player):
    seeds.rotate(player=player, client_seed="a")
    with transaction.atomic():
        seeds.rotate(player=player, client_seed="b")
        assert saved() == 1
        transaction.set_rollback(True)
    assert (saved(), older_copies.is_older_copy()) == (1, False)
    seeds.rotate(player=player, client_seed="c")
    assert saved() == 2


def its_page(player):
    return player.wallet.pairs.exclude(revealed_at=None).get().public()


def its_receipt(player):
    return facts(player)


def the_file_of_receipts(player):
    return list(signed.receipts(player.wallet.pk, None))


@pytest.mark.parametrize("show", [its_page, its_receipt, the_file_of_receipts])
def test_whoever_shows_a_seed_moves_the_mark_if_its_revealer_did_not(
    saved, player, monkeypatch, show
):
    seeds.rotate(player=player, client_seed="a")
    with monkeypatch.context() as died:
        died.setattr(reveal_mark, "save", lambda: None)
        seeds.rotate(player=player, client_seed="b")
    assert saved() == 1
    show(player)
    assert saved() == 2


@pytest.mark.parametrize("show", [records.proof, records.crash_point])
def test_whoever_shows_a_crash_moves_the_mark(saved, show):
    round_ = CrashRound.objects.get(table="crowd")
    round_.point = 150
    with transaction.atomic():
        tables.end_flight(round_)
    assert saved() == 1
    assert show(round_)
    assert saved() == 2


def test_no_seed_leaves_while_the_mark_cannot_be_written(saved, player):
    seeds.rotate(player=player, client_seed="a")
    file = reveal_mark.file_of(reveal_mark.Mark.objects.get().site)
    file.unlink()
    file.mkdir()
    with pytest.raises(OperationalError, match="Cannot write"):
        seeds.rotate(player=player, client_seed="b")
    with pytest.raises(OperationalError, match="Cannot write"):
        its_page(player)


def test_play_moves_the_mark_now_and_then(saved, player, monkeypatch):
    monkeypatch.setattr(reveal_mark, "_raised_at", -reveal_mark.PLAY_SECONDS)
    for _ in range(3):
        facts(player, receipts=["a note"])
    assert saved() == 2


@pytest.mark.parametrize("left", [b"", bytes(20), b"0" * 20])
def test_what_a_power_cut_leaves_of_the_file_refuses_nothing(saved, left):
    reveal_mark.file_of(reveal_mark.Mark.objects.get().site).write_bytes(left)
    assert not older_copies.is_older_copy()


def test_a_copy_from_before_there_were_marks_is_older(saved):
    reveal_mark.Mark.objects.all().delete()
    assert older_copies.is_older_copy()
