"""Handling a SQLite database as a file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.accounts.command_checks import CannotRun

BACKUP = 1  # as `PRAGMA user_version`; a site's own file has 0
ROLLBACK_JOURNAL = b"\x01\x01"  # bytes 18 and 19 of a file that is not in WAL mode


def live_database(otherwise: str) -> Path:
    if connection.vendor != "sqlite":
        raise CannotRun(f"This site is on PostgreSQL. {otherwise}")
    return Path(connection.settings_dict["NAME"])


def _existing(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


def copy_database(source: Path, target: Path) -> None:
    """In one step, which reads one snapshot and holds up no writer."""
    with _existing(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute(f"PRAGMA user_version={BACKUP}")
        copy.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file


def _is_one_file(path: Path) -> bool:
    """By its header, which a log lying beside it cannot hide. A site's own file is in WAL mode."""
    with path.open("rb") as file:
        return file.read(20).endswith(ROLLBACK_JOURNAL)


def is_backup(path: Path) -> bool:
    """Earlier releases did not stamp theirs. Ask before connecting: closing a file drops its locks."""
    try:
        if _is_one_file(path):
            return True
        with _existing(path) as database:
            return bool(database.execute("PRAGMA user_version").fetchone() == (BACKUP,))
    except (OSError, sqlite3.Error):
        return False  # there is none yet, or whoever opens it next names the fault


def refuse_foreign_log(path: Path) -> None:
    """SQLite would write the replaced database's log into a backup that was copied over it."""
    log = Path(f"{path}-wal")
    if path.is_file() and log.exists() and log.stat().st_size and _is_one_file(path):
        raise CannotRun(
            f"{log} belongs to the database that this backup was copied over, and would damage it. "
            "Move it away, and try again. Nothing was changed."
        )


def unstamp() -> None:
    """For the live database, once it has been made safe."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA user_version=0")


def check_sound(path: Path) -> None:
    try:
        with _existing(path) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            database.execute("SELECT 1 FROM rounds_pair LIMIT 1")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CannotRun(
            f"{path} is not a sound Fairhand database ({verdict}). Nothing was changed."
        )
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CannotRun(f"{path} is from a newer release of Fairhand. Nothing was changed.")
