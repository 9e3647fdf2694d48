"""What the operator's commands ask before they act."""

import sys
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.accounts.models import Player


class CannotRun(CommandError):
    """Exits 2, since 1 is the code of a check that failed."""

    def __init__(self, why: str) -> None:
        super().__init__(why, returncode=2)


def site_place() -> str:
    name = connection.settings_dict["NAME"]
    return str(name) if connection.vendor == "sqlite" else f"the PostgreSQL database {name}"


def site_exists() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # connecting would make the file
    return Player._meta.db_table in connection.introspection.table_names()


def require_site(*, migrated: bool = True) -> None:
    if not site_exists():
        raise CannotRun(
            f"There is no site at {site_place()}. Check FAIRHAND_DATA_DIR and DATABASE_URL, "
            "or make one with `fairhand serve`."
        )
    if migrated:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CannotRun(
                "The database is from an earlier release. `fairhand serve` brings it up to date."
            )


def confirm(question: str) -> None:
    """Asks a person at a terminal. A script has nobody to ask, so it must say `--yes` itself."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotRun(
            f"{question} There is no terminal to ask at: add --yes to go on. Nothing was changed."
        )
    print(f"{question} Type yes to go on: ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() != "yes":
        raise CannotRun("Nothing was changed.")
