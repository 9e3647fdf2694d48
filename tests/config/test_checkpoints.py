"""SQLite's WAL-reset race needs a checkpoint that starts while somebody can commit."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from tests.support.site import POSTGRES

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="SQLite's own fault")
MB = 1 << 20


def store(name, megabytes):
    """In commits of a quarter of a megabyte. Returns the log's largest size."""
    log, largest = Path(f"{connection.settings_dict['NAME']}-wal"), 0
    for n in range(4 * megabytes):
        Session.objects.create(
            session_key=f"{name}{n}", session_data="x" * (MB // 4), expire_date=timezone.now()
        )
        largest = max(largest, log.stat().st_size)
    return largest


def test_no_connection_checkpoints_by_itself_and_each_flushes_fully(db):
    with connection.cursor() as cursor:
        asked = ("wal_autocheckpoint", "synchronous", "fullfsync")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in asked] == [0, 2, 1]


def test_every_checkpoint_starts_while_nobody_can_commit(committed_db, monkeypatch):
    connect, could_write = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint(" in statement:
            with closing(connect(connection.settings_dict["NAME"], timeout=0)) as rival:
                try:
                    could_write.append(bool(rival.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def traced(*arguments, **options):
        opened = connect(*arguments, **options)
        opened.set_trace_callback(try_to_write)
        return opened

    monkeypatch.setattr(sqlite3, "connect", traced)
    assert store("a", 14) < 5 * MB
    assert len(could_write) >= 3
    assert not any(could_write)


def test_writers_side_by_side_lose_nothing(committed_db):
    def write(name):
        with closing(connection):
            store(name, 5)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, "abcd"))
    assert Session.objects.count() == 4 * 5 * 4
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_log_that_a_long_reader_held_up_is_cut_back(committed_db):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.executescript("BEGIN; SELECT COUNT(*) FROM django_session;")
        assert store("a", 8) > 8 * MB
    with transaction.atomic():
        Session.objects.filter(pk="a0").update(session_data="")
    assert store("b", 1) <= 4 * MB
