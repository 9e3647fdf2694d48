"""What a server does before it serves."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from config import health, secret, storage
from config.models import SiteKey
from games.accounts import signing
from games.crash import tables

_STARTING = 0x_FA12_4A4D  # any number that no other user of the database locks


def prepare() -> None:
    with _one_at_a_time():
        call_command("migrate", verbosity=0)
        health.probe()
        tables.prepare()
        settings.SECRET_KEY = secret.shared()
        if connection.vendor == "sqlite" and not os.environ.get("FAIRHAND_SECRET_KEY"):
            # The file rules here; the copy goes along if the site moves to PostgreSQL.
            SiteKey.objects.update_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
        signing.publish_key()
        storage.collect()
    connection.close()  # the workers must not inherit a connection, or a pool's threads
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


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
            raise CommandError(busy, returncode=2) from None
        yield
