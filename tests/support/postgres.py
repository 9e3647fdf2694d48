"""A throwaway PostgreSQL cluster. `python -m tests.support.postgres COMMAND...` runs a command beside one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

URL_VARIABLE = "TEST_POSTGRES_URL"


def binaries():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if not found:
        sys.exit("PostgreSQL's server is not installed: pg_ctl is not on the PATH.")
    return found[-1].resolve().parent


def free_port():
    """It is left in TIME_WAIT: a server can bind it, but for a minute nobody else is dealt it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()) as caller:
            probe.accept()[0].close()
            caller.recv(1)
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, *, durable=True):
        self.port, self.durable = free_port(), durable
        self.url = f"postgres://fairhand@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="fairhand-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "--username=fairhand",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -N 300 -c fsync={'on' if self.durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def crash(self):
        """Stop without a checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments, check=True):
        command = [binaries() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, check=check, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )


def new_database(cluster_url):
    import psycopg

    name = f"site_{os.urandom(6).hex()}"
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{cluster_url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    with Cluster(durable=False) as cluster:
        code = subprocess.call(sys.argv[1:], env=os.environ | {URL_VARIABLE: cluster.url})
    sys.exit(code)
