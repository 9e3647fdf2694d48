"""What a server does before it serves."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from config import health, secret_key, storage
from config.sqlite.files import is_backup
from games.accounts import signing
from games.accounts.command_checks import CannotRun, require_site, site_place
from games.crash import tables
from games.maintenance import keys, older_copies

_OWN_CONNECTIONS = "fairhand alone"
_STARTING = 0x_FA12_4A4D  # any number that no other user of the database locks


def prepare() -> None:
    with _one_at_a_time():
        _refuse_backup()
        call_command("migrate", verbosity=0)
        health.probe()
        refuse_older_copy()
        settings.SECRET_KEY = secret_key.shared()
        if derived := keys.derived_signer(secret_key.known()):
            keys.take_over(derived)
        refuse_other_key()
        tables.prepare()
        older_copies.start_marking()
        storage.collect()
    connection.close()  # the workers must not inherit a connection, or a pool's threads
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


def _refuse_backup() -> None:
    """Before anything connects, since that would put the file in a site's journal mode."""
    if connection.vendor == "sqlite" and is_backup(Path(site_place())):
        raise CannotRun(
            f"{site_place()} is a backup, or was moved to PostgreSQL, so its seeds may have been "
            "revealed since. To go on from a backup, run `fairhand restore FILE` on it."
        )


def refuse_older_copy() -> None:
    if older_copies.is_older_copy():
        raise CannotRun(
            f"The site has gone further than {site_place()}, which is an older copy: its seeds may "
            "have been revealed since. Put the newest database back, or make this one safe with "
            "`fairhand restore`."
        )


def refuse_other_key() -> None:
    if (in_force := signing.key_in_force()) != str(signing.signer().key):
        raise CannotRun(
            f"This site signs with the key {in_force}, and another is set here. Set "
            "FAIRHAND_SIGNING_KEY as on its other servers, or to what the file signing_key holds in "
            "the data folder that first served it. To change the key on purpose, or if it is lost, "
            "run `fairhand replace_key`."
        )


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.starting").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.alone(_STARTING):  # type: ignore[attr-defined]
        yield


@contextmanager
def claim(database: Path, *, alone: bool) -> Iterator[None]:
    """Servers share a SQLite file; restoring or moving it needs it alone."""
    with Path(f"{database}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            busy = (
                "A server is using this database. Stop it first."
                if alone
                else "This database is being restored or moved."
            )
            raise CannotRun(busy) from None
        yield


@contextmanager
def with_servers_stopped(*, despite_connections: bool) -> Iterator[None]:
    """On PostgreSQL any other connection may be a server."""
    if connection.vendor == "sqlite":
        require_site(migrated=False)
        with claim(Path(site_place()), alone=True):
            yield
        return
    connection.settings_dict["OPTIONS"]["application_name"] = _OWN_CONNECTIONS
    require_site(migrated=False)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND usename IS NOT NULL AND application_name <> %s",
            [_OWN_CONNECTIONS],
        )
        (others,) = cursor.fetchone()
    if others and not despite_connections:
        raise CannotRun(
            f"A server may be using this database (other connections: {others}). Stop it first. "
            "If they are only a pooler's or a monitor's, add --yes. Nothing was changed."
        )
    yield
