from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.utils import timezone

from config.sqlite.files import check_sound, copy_database, live_database
from config.startup import claim
from games.accounts.commands import confirm, require_site, site_place
from games.maintenance.restoring import make_safe

OWN_CONNECTIONS = "fairhand restore"


class Command(BaseCommand):
    help = (
        "Put a SQLite backup back, or with no FILE make safe a database that was just restored. "
        "Either voids and refunds what was open, and retires every seed and chain."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?")
        parser.add_argument(
            "--yes",
            action="store_true",
            help="with no FILE: do not ask, and go on though others are connected to PostgreSQL",
        )

    def handle(self, *, file: Path | None, yes: bool, **_: Any) -> None:
        if file is None and connection.vendor != "sqlite":
            connection.settings_dict["OPTIONS"]["application_name"] = OWN_CONNECTIONS
            require_site(migrated=False)
            if not yes:
                _require_nobody_connected()
            refunded = _in_place(yes)
        else:
            live = live_database(
                "Restore it with pg_restore, then run `fairhand restore` with no file."
            )
            if file is None:
                require_site(migrated=False)
            with claim(live, alone=True):
                refunded = self._put_back(file, live) if file else _in_place(yes)
        self.stdout.write(
            f"Refunded {refunded:,} open rounds and bets, and retired every seed and chain, "
            f"in {site_place()}."
        )

    def _put_back(self, backup: Path, live: Path) -> int:
        check_sound(backup)
        # Made safe beside the live file, so that an interruption cannot leave spent secrets in play.
        draft = Path(f"{live}.restoring")
        for leftover in live.parent.glob(f"{draft.name}*"):
            leftover.unlink()
        copy_database(backup, draft)
        connection.close()
        connection.settings_dict["NAME"] = draft
        refunded = _made_safe()
        connection.close()
        connection.settings_dict["NAME"] = live

        aside = Path(f"{live}.before-{timezone.now():%Y%m%dT%H%M%S.%f}")
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{live}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        draft.rename(live)
        if aside.exists():
            self.stdout.write(f"The database that it replaces is kept as {aside}.")
        return refunded


def _in_place(yes: bool) -> int:
    if not yes:
        confirm(
            f"This voids every open round in {site_place()}, and retires every seed and chain. "
            "It is only for a database that was just restored from a backup."
        )
    return _made_safe()


def _made_safe() -> int:
    call_command("migrate", verbosity=0)
    return make_safe()


def _require_nobody_connected() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND usename IS NOT NULL AND application_name <> %s",
            [OWN_CONNECTIONS],
        )
        (others,) = cursor.fetchone()
    if others:
        raise CommandError(
            f"A server may be using this database (other connections: {others}). Stop it first. "
            "If they are only a pooler's or a monitor's, add --yes. Nothing was changed.",
            returncode=2,
        )
