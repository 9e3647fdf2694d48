"""A real site on a database that is locked, silent, read-only or closed to it, or behind PgBouncer."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.support.postgres import Cluster, free_port, new_database
from tests.support.site import Site, wait_until

WITHOUT_A_DATABASE = ["/verify/", "/odds/", "/odds/dice/", "/verify/audit/"]


@pytest.fixture(scope="module")
def cluster():
    with Cluster(durable=False) as running:
        yield running


def sql(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        *_, last = [connection.execute(statement) for statement in statements]
        return last.fetchall() if last.description else []


@contextmanager
def silent(cluster):
    master = (cluster.folder / "data/postmaster.pid").read_text().split()[0]
    os.kill(int(master), signal.SIGSTOP)
    children = Path(f"/proc/{master}/task/{master}/children").read_text().split()

    def tell_all(number):
        for pid in (*children, master):
            with suppress(ProcessLookupError):
                os.kill(int(pid), number)

    try:
        tell_all(signal.SIGSTOP)
        yield
    finally:
        tell_all(signal.SIGCONT)


@contextmanager
def pgbouncer(cluster, url, mode):
    port, folder = free_port(), cluster.folder
    (folder / "users").write_text('"fairhand" ""\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {folder}/users\npool_mode = {mode}\n"
        "server_round_robin = 1\n"  # so that whatever is left in a session is missed
    )
    program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
    pooled = url.replace(f":{cluster.port}/", f":{port}/")

    def answers():
        with suppress(psycopg.OperationalError):
            return sql(pooled, "SELECT 1")

    with subprocess.Popen([program, "-q", folder / "pgbouncer.ini"], user=cluster.user) as process:
        try:
            wait_until(answers)
            yield pooled
        finally:
            process.kill()


def assert_the_verifier_does_not_wait(visitor):
    start = time.monotonic()
    assert [visitor.get(path).status for path in WITHOUT_A_DATABASE] == [200] * 4
    assert time.monotonic() - start < 25  # about 3 s; waiting out each lock would take 40


def assert_refused(visitor, form):
    page = visitor.post(*form)
    assert (page.status, "Nothing was charged" in page.text) == (503, True)
    assert visitor.get("/healthz").status == 503


def assert_recovers(visitor, form):
    wait_until(lambda: visitor.get("/healthz").status == 200)
    wait_until(lambda: visitor.post(*form).status == 200)
    assert visitor.page.read("#balance") == "999.00"


def refusal_to_start(site):
    ended = site.run("serve", f"--port={site.port}")
    assert ended.returncode != 0
    (line,) = ended.stderr.splitlines()
    return line


def test_the_verifier_does_not_wait_for_a_locked_sqlite(tmp_path):
    with Site(tmp_path, workers=1, database_url=None, FAIRHAND_RATE_LIMITS="on") as site:
        visitor = site.guest()
        with closing(sqlite3.connect(tmp_path / "data/db.sqlite3", timeout=20)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert_the_verifier_does_not_wait(visitor)
            assert visitor.page.read("#balance") == "1,000.00"


def test_a_silent_or_read_only_postgresql_gives_503_and_the_site_recovers(cluster, tmp_path):
    url = new_database(cluster.url)
    with Site(tmp_path, workers=1, database_url=url, FAIRHAND_RATE_LIMITS="on") as site:
        visitor = site.guest("/rps/")
        form = visitor.page.form("start")
        with silent(cluster):
            assert_the_verifier_does_not_wait(visitor)
            assert_refused(visitor, form)
        wait_until(lambda: visitor.get("/healthz").status == 200)

        reload = "SELECT pg_reload_conf()"
        sql(url, "ALTER SYSTEM SET default_transaction_read_only = on", reload)
        try:
            wait_until(lambda: sql(url, "SHOW transaction_read_only") == [("on",)])
            assert_refused(visitor, form)
            assert "read-only" in refusal_to_start(Site(tmp_path / "second", database_url=url))
            (line,) = site.run("tidy").stderr.splitlines()
            assert "read-only" in line
        finally:
            sql(url, "ALTER SYSTEM RESET default_transaction_read_only", reload)
            wait_until(lambda: sql(url, "SHOW transaction_read_only") == [("off",)])
        assert_recovers(visitor, form)


def test_a_role_without_rights_is_told_in_one_line_or_by_503(cluster, tmp_path):
    url = new_database(cluster.url)
    sql(url, "CREATE ROLE lodger LOGIN", "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    site = Site(tmp_path, workers=1, database_url=url.replace("fairhand@", "lodger@"))
    assert "permission denied for schema public" in refusal_to_start(site)
    sql(url, "GRANT CREATE ON SCHEMA public TO lodger")
    with site:
        visitor = site.guest("/rps/")
        form = visitor.page.form("start")
        sql(url, "REVOKE UPDATE ON ALL TABLES IN SCHEMA public FROM lodger")
        assert_refused(visitor, form)
        sql(url, "GRANT UPDATE ON ALL TABLES IN SCHEMA public TO lodger")
        assert_recovers(visitor, form)


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_behind_pgbouncer_a_site_keeps_its_timeouts_and_leaves_no_lock(cluster, tmp_path, mode):
    url = new_database(cluster.url)
    with pgbouncer(cluster, url, mode) as pooled:
        with Site(tmp_path, workers=1, database_url=pooled) as site:
            wait_until(lambda: not sql(url, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
            visitor = site.guest("/dice/")
            assert visitor.press("start").status == 200
            # A trigger sees the settings of the very transaction that takes a stake.
            sql(
                url,
                "CREATE TABLE seen (locks text, idle text)",
                """CREATE FUNCTION see() RETURNS trigger AS $$ BEGIN
                   INSERT INTO seen VALUES (current_setting('lock_timeout'),
                       current_setting('idle_in_transaction_session_timeout'));
                   RETURN NEW; END $$ LANGUAGE plpgsql""",
                "CREATE TRIGGER see AFTER INSERT ON accounts_entry EXECUTE FUNCTION see()",
            )
            assert visitor.press("start").status == 200
            assert sql(url, "SELECT DISTINCT * FROM seen") == [("10s", "1min")]
            assert site.run("reconcile").returncode == 0
        with site:
            assert visitor.get("/dice/").status == 200
