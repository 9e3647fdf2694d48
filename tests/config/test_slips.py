"""An operator's slips at the command line, and requests that meet bad luck."""

import io
import os
import pty
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.accounts.models import Player
from games.accounts.services import create_guest
from games.crash import chains
from games.crash.models import Chain
from games.fair.refusal import Refusal
from games.maintenance.player_removal import delete_account
from tests.support.crash import HEADER, HEADER_HASH
from tests.support.pages import Visitor
from tests.support.site import FAIRHAND, Site, clean_environment, fairhand

linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
NEED_A_SITE = ("restore", "tidy", "reconcile", "createsuperuser", "backup copy", "chain salt 00")


@pytest.fixture
def type_in(monkeypatch):
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "w", buffering=1) as keys, os.fdopen(terminal) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        yield keys.write


@pytest.mark.one_in(3)
@pytest.mark.parametrize("command", NEED_A_SITE)
def test_a_command_that_finds_no_site_says_so_and_makes_none(command, tmp_path):
    env = clean_environment(FAIRHAND_DATA_DIR=str(tmp_path))
    done = fairhand(*command.split(), env=env, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"There is no site at {tmp_path}" in done.stderr
    assert not list(tmp_path.glob("db.*"))


def test_a_database_that_awaits_its_upgrade_is_named(db):
    MigrationRecorder(connection).migration_qs.filter(app="accounts").latest("name").delete()
    with pytest.raises(CommandError, match="earlier release"):
        call_command("tidy")


def test_a_blocks_hash_is_shown_and_taken_only_on_a_yes(db, type_in, capsys):
    chains.make_chain(length=1, source="bitcoin:840000")
    Chain.objects.update(published_at="2024-04-19T00:00:00Z")
    type_in("\nyes\n")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("chain", "salt", HEADER)
    assert f"block 840000 {HEADER_HASH}?" in capsys.readouterr().err
    assert Chain.objects.get().salt is None
    call_command("chain", "salt", HEADER)
    assert Chain.objects.get().salt == HEADER_HASH


@pytest.mark.slow
def test_restoring_in_place_needs_a_yes_at_a_terminal_or_as_a_flag(tmp_path, type_in):
    site, in_play = (
        Site(tmp_path, database_url=None),
        "SELECT 1 FROM crash_chain WHERE retired_at IS NULL",
    )
    type_in("no\n")
    assert "voids every open round" in site.run("restore", stdin=sys.stdin).stderr
    unasked = site.run("restore", input="yes\n")
    assert (unasked.returncode, "add --yes" in unasked.stderr) == (2, True)
    assert "the name is empty" in site.run("restore", "", "--yes").stderr
    assert site.sql(in_play)
    assert site.run("restore", "--yes", stdin=sys.stdin).returncode == 0
    assert not site.sql(in_play)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_gets_no_traceback_and_no_verdict(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [
        "verify",
        "stake",
        "dice",
        "--server-seed",
        "a",
        "--client-seed",
        "b",
        "--nonce",
        "1",
    ]
    env = clean_environment(PYTHONUNBUFFERED=unbuffered)
    done = subprocess.run([*FAIRHAND, *command], env=env, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def deleting(player, before_query):
    """Deletes the account between two queries, as another tab can outside a transaction."""
    depth, queries = len(connection.atomic_blocks), count()

    def wrapper(execute, *query):
        if len(connection.atomic_blocks) == depth and next(queries) == before_query:
            with suppress(Refusal):  # not while a crash bet is open
                delete_account(player=Player.objects.get(pk=player.pk))
        return execute(*query)

    return connection.execute_wrapper(wrapper)


@pytest.mark.parametrize("path", ["/dice/", "/crash/chain/"])
def test_a_move_may_lose_its_account_between_any_two_queries(pit, path):
    statuses = set()
    pit.open(4_321)
    for moment in count():
        player = create_guest()
        visitor = Visitor.signed_in(player)
        visitor.get(path)
        with deleting(player, moment):
            statuses.add(visitor.press("start", stake="1").status)
        if Player.objects.filter(pk=player.pk).exists():
            break
    assert 410 in statuses
    assert max(statuses) < 500


@linux
def test_an_upload_that_the_disk_refuses_is_a_503(tmp_path):
    with Site(tmp_path, workers=1) as site:
        for worker in site.workers_now():
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
        answer = site.client().post("/verify/audit/", files={"file": b"a" * (1 << 20)})
        assert (answer.status_code, "no room" in answer.text) == (503, True)
        assert site.client().get("/healthz").is_success
        assert "Traceback" not in site.log


@linux
def test_a_disk_that_fills_while_an_upload_is_unpacked_is_a_503(db, client, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: Path("/dev/full").open("r+b"))  # noqa: SIM115
    client.raise_request_exception = False
    answer = client.post("/verify/audit/", {"file": io.BytesIO(b"a")})
    assert (answer.status_code, b"disk is full" in answer.content) == (503, True)
