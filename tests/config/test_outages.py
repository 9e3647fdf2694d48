import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction

from games.accounts.services import create_guest
from games.rounds import play
from tests.support.known import balance
from tests.support.pages import Visitor
from tests.support.postgres import Cluster
from tests.support.site import POSTGRES, Site, wait_until

on_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="SQLite's own faults")


@pytest.fixture
def seated(committed_db):
    player = create_guest()
    visitor = Visitor.signed_in(player)
    visitor.client.raise_request_exception = False
    return player, visitor, visitor.get("/rps/").form("start")


def assert_refused_then_recovered(seated, mend):
    player, visitor, form = seated
    page = visitor.post(*form)
    mend()
    assert (page.status, "Nothing was charged" in page.text, balance(player)) == (503, True, 10**9)
    assert visitor.post(*form).read("#balance") == "999.00"


def test_a_locked_database_charges_nothing_and_recovers(seated, monkeypatch):
    if POSTGRES:
        other = connection.copy()
        other.cursor().execute("BEGIN; SELECT * FROM accounts_wallet FOR UPDATE")
        monkeypatch.setattr("config.postgres.base.DatabaseWrapper.lock_timeout", "50ms")
        assert_refused_then_recovered(
            seated, lambda: (other.cursor().execute("ROLLBACK"), other.close())
        )
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("config.sqlite.base.LOCK_WAIT_SECONDS", 0.05)
        assert_refused_then_recovered(seated, other.rollback)


@on_sqlite
def test_a_writer_can_drop_the_old_cursor_of_a_thread_that_waits_for_it(committed_db):
    """As the garbage collector does, in whichever thread it happens to run."""
    old_cursors, about_to_wait = [], threading.Event()

    def waiter():
        with closing(connection):
            old_cursors.append(connection.cursor().execute("SELECT 1 UNION SELECT 2"))
            about_to_wait.set()
            with transaction.atomic():
                return "wrote"

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            waiting = pool.submit(waiter)
            about_to_wait.wait()
            time.sleep(0.2)
            old_cursors.clear()
        assert waiting.result() == "wrote"


@on_sqlite
def test_a_full_database_gives_503_and_recovers(seated):
    player, visitor, _ = seated
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count = 1")  # which means: no more than it has
    visitor.get("/dice/")
    while (
        (form := visitor.page.form("start"))
        and (before := balance(player))
        and visitor.post(*form).status == 200
    ):
        pass
    assert (visitor.page.status, balance(player)) == (503, before)
    connection.close()
    assert visitor.post(*form).status == 200


def test_a_failure_after_the_commit_does_not_claim_that_nothing_was_charged(seated, monkeypatch):
    def fail(*_):
        raise OperationalError("the connection is lost")

    player, visitor, form = seated
    monkeypatch.setattr(play, "_scene", fail)
    response = visitor.client.post(*form, headers={"HX-Request": "true"})
    assert (response.status_code, balance(player)) == (503, 999 * 10**6)
    assert b"may or may not" in response.content
    assert b"Nothing was charged" in visitor.client.get("/rps/").content  # which wrote nothing


@pytest.mark.skipif(not POSTGRES, reason="make test-postgres runs this")
def test_a_database_that_is_down_gives_503_and_the_site_recovers_by_itself(tmp_path):
    with Cluster() as cluster, Site(tmp_path, workers=1, database_url=cluster.url) as site:
        visitor = site.guest("/rps/")
        form = visitor.page.form("start")
        cluster.crash()
        page = visitor.post(*form)
        assert (page.status, "Nothing was charged" in page.text) == (503, True)
        cluster.start()
        wait_until(lambda: visitor.get("/healthz").status == 200)
        assert visitor.post(*form).read("#balance") == "999.00"
