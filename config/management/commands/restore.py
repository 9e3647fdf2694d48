from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection, transaction
from django.utils import timezone

from config import secret_key
from config.sqlite.files import (
    check_sound,
    copy_database,
    live_database,
    refuse_foreign_log,
    unstamp,
)
from config.startup import claim, with_servers_stopped
from games.accounts import signing
from games.accounts.command_checks import confirm, site_place
from games.maintenance import keys
from games.maintenance.restoring import make_safe
from games.rounds import reveal_mark


class Command(BaseCommand):
    help = (
        "Put a SQLite backup back, or with no FILE make safe a database that was just restored. "
        "Either voids and refunds what was open, and retires every seed and chain."
    )
    requires_system_checks = ()  # they import every page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=_named_file, nargs="?")
        parser.add_argument(
            "--yes",
            action="store_true",
            help="with no FILE: do not ask, and go on though others are connected to PostgreSQL",
        )

    def handle(self, *, file: Path | None, yes: bool, **_: Any) -> None:
        if connection.vendor == "sqlite":
            refuse_foreign_log(file or Path(site_place()))
        if file is None:
            with with_servers_stopped(despite_connections=yes):
                if not yes:
                    confirm(
                        f"This voids every open round in {site_place()}, and retires every seed and "
                        "chain. It is only for a database that was just restored from a backup."
                    )
                refunded = self._make_safe()
        else:
            live = live_database(
                "Restore it with pg_restore, then run `fairhand restore` with no file."
            )
            with claim(live, alone=True):
                refunded = self._put_back(file, live)
        reveal_mark.save()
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
        refunded = self._make_safe()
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

    def _make_safe(self) -> int:
        call_command("migrate", verbosity=0)
        before, new = signing.key_in_force(), str(signing.signer().key)
        derived = keys.derived_signer(secret_key.known())
        with transaction.atomic():
            refunded = make_safe()
            if before != new:  # in the new epoch, since the old one's next serials may be spent
                keys.take_over(derived)
        unstamp()
        if before != new and not derived:
            self.stdout.write(
                f"The backup's signing key, {before}, is not set here, so the site now signs with "
                f"{new}. Announce that: a witness that has not had a hand-over will report it. If you "
                "still have the right key, put it in place and restore the backup again before serving."
            )
        return refunded


def _named_file(name: str) -> Path:
    if not name.strip():
        raise ArgumentTypeError(
            "the name is empty, as from an unset variable. Nothing was changed."
        )
    return Path(name)
