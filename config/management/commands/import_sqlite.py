from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction

from config.sqlite.files import BACKUP, check_sound, is_backup
from config.startup import claim
from games.accounts.command_checks import CannotRun
from games.accounts.models import Player
from games.crash.models import CrashRound

BATCH = 2_000
OLD = "old"


class Command(BaseCommand):
    help = "Copy a stopped SQLite site, open rounds and sessions included, into an unused PostgreSQL database."
    requires_system_checks = ()  # they import every page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the site's own db.sqlite3, not a backup")

    def handle(self, *, file: Path, **_: Any) -> None:
        if connection.vendor != "postgresql":
            raise CannotRun("Set DATABASE_URL to the PostgreSQL database to move into.")
        check_sound(file)
        if is_backup(file):
            raise CannotRun(
                f"{file} is a backup, or has been moved already, so its seeds may have been revealed "
                "since. Put it through `fairhand restore FILE` on SQLite, and import that site's "
                "db.sqlite3. Nothing was changed."
            )
        source = {"default": {"ENGINE": "config.sqlite", "NAME": file}}
        connections.settings[OLD] = connections.configure_settings(source)["default"]
        with claim(file.resolve(), alone=True):
            for database in (OLD, "default"):
                call_command("migrate", database=database, verbosity=0)
            if Player.objects.exists() or CrashRound.objects.exists():
                raise CannotRun("The PostgreSQL database has been used. Move into a new one.")
            copied = _copy_everything()
            with connections[OLD].cursor() as cursor:
                cursor.execute(f"PRAGMA user_version={BACKUP}")  # from now on it is only a backup
                cursor.execute("PRAGMA journal_mode=DELETE")
            self.stdout.write(
                f"Copied {copied:,} rows. Every server needs the old site's signing key: "
                "FAIRHAND_SIGNING_KEY, or the file signing_key from its data folder."
            )


@transaction.atomic
def _copy_everything() -> int:
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    copied = 0
    for model in models:  # what migrating put there, so that the ids can be kept
        model._base_manager.all().delete()
    for model in models:
        rows = model._base_manager.using(OLD).order_by("pk").iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            copied += len(model._base_manager.using("default").bulk_create(batch))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied
