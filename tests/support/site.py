"""A real `fairhand serve` on a loopback port, with a database of its own."""

import atexit
import fcntl
import os
import shutil
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import httpx
import psycopg

from tests.support.pages import Visitor
from tests.support.postgres import URL_VARIABLE, free_port, new_database

ROOT = Path(__file__).resolve().parents[2]
FAIRHAND = (sys.executable, str(ROOT / "manage.py"))
POSTGRES = os.environ.get(URL_VARIABLE)
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or each client would load every root certificate
PATIENT = {"DJANGO_SETTINGS_MODULE": "tests.support.patient_settings"}


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.03)
    return found


def children_of(*pids):
    lists = (Path(f"/proc/{pid}/task/{pid}/children") for pid in pids)
    return [child for each in lists for child in each.read_text().split()]


def is_alive(group):
    """Whether a process of the group still holds its files and locks. A zombie holds none."""
    for stat in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _parent, its_group = (stat / "stat").read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                return True
    return False


def clean_environment(**settings):
    """With no setting of ours, and with bytecode kept: the suite starts Python often."""
    dropped = ("FAIRHAND_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    return {k: v for k, v in os.environ.items() if not k.startswith(dropped)} | settings


def fairhand(*arguments, command=FAIRHAND, env=None, **options):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=env or clean_environment(),
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )


@cache
def started_once():
    """The data folder of one first start for the whole run. Copying it saves each site seconds."""
    if not (shared := os.environ.get("TEST_RUN_DIR")):  # as in the soak and the benchmark
        shared = tempfile.mkdtemp(prefix="fairhand-first-")
        atexit.register(shutil.rmtree, shared)
    folder = Path(shared, "first")
    with Path(shared, "first.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            with Site(folder, workers=1, database_url=None, fresh=True) as site:
                site.signal_all(signal.SIGTERM)
                site.process.wait()
            (folder / "done").touch()
    return folder / "data"


class Site:
    def __init__(
        self, folder, *, workers=2, command=FAIRHAND, database_url=..., fresh=False, **settings
    ):
        """By default it has a new database of the suite's kind. A `database_url` of None is SQLite."""
        self.database_url = (
            POSTGRES and new_database(POSTGRES) if database_url is ... else database_url
        )
        if self.database_url:
            settings["DATABASE_URL"] = self.database_url
        self.folder, self.workers, self.command = Path(folder), workers, command
        self.folder.mkdir(exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        own = {"FAIRHAND_DATA_DIR": str(self.folder / "data"), "FAIRHAND_RATE_LIMITS": "off"}
        self.env = clean_environment(**own | settings)
        if not (fresh or Path(self.env["FAIRHAND_DATA_DIR"]).exists()):
            unused = shutil.ignore_patterns("db.*", "secret_key") if self.database_url else None
            shutil.copytree(started_once(), self.env["FAIRHAND_DATA_DIR"], ignore=unused)
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", f"--port={self.port}", f"--workers={self.workers}"],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(self.answers, 90)

    def answers(self):
        assert self.process.poll() is None, self.log
        with suppress(ConnectionError, httpx.TransportError):
            socket.create_connection(("127.0.0.1", self.port)).close()  # far cheaper than a client
            with self.client() as client:
                return client.get("/healthz").is_success

    def workers_now(self):
        return children_of(self.process.pid)

    def fork_servers_now(self):
        return children_of(*self.workers_now())

    def children_now(self):
        """The processes that do the heavy work."""
        return children_of(*self.fork_servers_now())

    def signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        """`kill -9` the server and its workers."""
        self.signal_all(signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not is_alive(self.process.pid) and self.port_is_free())

    def port_is_free(self):
        with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
            return True

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, *arguments, **options):
        return fairhand(*arguments, command=self.command, env=self.env, **options)

    def sql(self, *statements):
        """Runs them in one transaction, and returns the last one's rows."""
        file = Path(self.env["FAIRHAND_DATA_DIR"]) / "db.sqlite3"
        db = (
            psycopg.connect(self.database_url)
            if self.database_url
            else sqlite3.connect(file, timeout=20)
        )
        with closing(db), db:
            *_, last = [db.execute(statement) for statement in statements]
            return last.fetchall() if last.description else []

    def client(self):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=TLS)

    def guest(self, path="/hilo/"):
        visitor = Visitor(self.client())
        visitor.get(path)
        visitor.press("guest")
        return visitor

    def assert_wallets_equal_ledgers(self):
        wallets = self.sql(
            "SELECT balance, (SELECT SUM(amount) FROM accounts_entry WHERE wallet_id = w.id)"
            " FROM accounts_wallet w"
        )
        assert wallets
        assert [balance for balance, _ in wallets] == [ledger for _, ledger in wallets]
