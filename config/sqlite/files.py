"""Handling a SQLite database as a file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def live_database(otherwise: str) -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(f"This site is on PostgreSQL. {otherwise}", returncode=2)
    return Path(connection.settings_dict["NAME"])


def _existing(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


def copy_database(source: Path, target: Path) -> None:
    """In one step, which reads one snapshot and holds up no writer."""
    with _existing(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file


def is_backup(path: Path) -> bool:
    """A site keeps its own file in WAL mode, and `copy_database` takes a copy out of it."""
    with _existing(path) as database:
        return bool(database.execute("PRAGMA journal_mode").fetchone() != ("wal",))


def check_sound(path: Path) -> None:
    try:
        with _existing(path) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            database.execute("SELECT 1 FROM rounds_pair LIMIT 1")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(
            f"{path} is not a sound Fairhand database ({verdict}). Nothing was changed.",
            returncode=2,
        )
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(
            f"{path} is from a newer release of Fairhand. Nothing was changed.", returncode=2
        )
