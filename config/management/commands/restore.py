from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection
from django.utils import timezone

from config.sqlite.files import check_sound, copy_database, live_database
from config.startup import claim
from games.maintenance.restoring import make_safe


class Command(BaseCommand):
    help = (
        "Put a SQLite backup back, or with no FILE make safe a database that was just restored. "
        "Either voids and refunds what was open, and retires every seed and chain."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?")

    def handle(self, *, file: Path | None, **_: Any) -> None:
        if file is None and connection.vendor != "sqlite":
            self._make_safe()
            return
        live = live_database(
            "Restore it with pg_restore, then run `fairhand restore` with no file."
        )
        with claim(live, alone=True):
            self._put_back(file, live) if file else self._make_safe()

    def _make_safe(self) -> None:
        call_command("migrate", verbosity=0)
        self.stdout.write(
            f"Refunded {make_safe():,} open rounds and bets, and retired every seed and chain."
        )

    def _put_back(self, backup: Path, live: Path) -> None:
        check_sound(backup)
        # Made safe beside the live file, so that an interruption cannot leave spent secrets in play.
        draft = Path(f"{live}.restoring")
        for leftover in live.parent.glob(f"{draft.name}*"):
            leftover.unlink()
        copy_database(backup, draft)
        connection.close()
        connection.settings_dict["NAME"] = draft
        self._make_safe()
        connection.close()

        aside = f"{live}.before-{timezone.now():%Y%m%dT%H%M%S.%f}"
        if live.exists():
            self.stdout.write(f"The database that it replaces is kept as {aside}.")
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{live}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        draft.rename(live)
