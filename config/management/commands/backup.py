import os
import sqlite3
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.sqlite.files import copy_database, live_database
from games.accounts.commands import require_site


class Command(BaseCommand):
    help = "Copy the SQLite database, whole and consistent, while the site goes on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        live = live_database("Back up PostgreSQL with pg_dump.")
        require_site(migrated=False)
        if file.exists():
            raise CommandError(
                f"{file} exists, and a backup never overwrites. Choose another name.", returncode=2
            )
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
            raise CommandError(f"Cannot write {file}: {error}", returncode=2) from None
        self.stdout.write(f"Backed up to {file}. It holds unrevealed seeds: keep it secret.")
