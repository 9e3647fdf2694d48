import os
import sqlite3
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.sqlite.files import copy_database, live_database
from games.accounts.command_checks import CannotRun, require_site


class Command(BaseCommand):
    help = "Copy the SQLite database, whole and consistent, while the site goes on serving."
    requires_system_checks = ()  # they import every page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        live = live_database("Back up PostgreSQL with pg_dump.")
        require_site(migrated=False)
        if file.exists():
            raise CannotRun(f"{file} exists, and a backup never overwrites. Choose another name.")
        try:
            # Named only once it is whole, so that a half-made copy is never taken for a backup.
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
                try:
                    copy_database(live, Path(draft.name))
                    os.fsync(draft.fileno())
                    Path(draft.name).rename(file)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise CannotRun(f"Cannot write {file}: {error}") from None
        self.stdout.write(
            f"Backed up to {file}. It holds unrevealed seeds: keep it secret. "
            "It does not hold the signing key: keep a copy of that elsewhere."
        )
