import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection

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


def test_a_locked_database_charges_nothing_and_recovers(seated):
    if POSTGRES:
        other = connection.copy()
        other.cursor().execute("BEGIN; SELECT * FROM accounts_wallet FOR UPDATE")
        connection.cursor().execute("SET lock_timeout = 50")
        assert_refused_then_recovered(
            seated, lambda: (other.cursor().execute("ROLLBACK"), other.close())
        )
        connection.cursor().execute("RESET lock_timeout")
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        connection.cursor().execute("PRAGMA busy_timeout = 50")
        assert_refused_then_recovered(seated, other.rollback)
    connection.close()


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
    monkeypatch.setattr(play, "_context", fail)
    response = visitor.client.post(*form, headers={"HX-Request": "true"})
    assert (response.status_code, balance(player)) == (503, 999 * 10**6)
    assert b"may or may not" in response.content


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
