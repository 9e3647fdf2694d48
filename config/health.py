"""Whether the database can serve a site."""

import sqlite3

from django.db import InterfaceError, OperationalError, connection

from games.accounts import patience
from games.accounts.models import Wallet

# PostgreSQL's codes for: read-only, a transaction left idle, and no rights.
_REFUSING = ("25006", "25P03", "42501")


def probe() -> None:
    """Raises a `DatabaseError` unless it can."""
    with patience.at_most(3):
        if connection.vendor == "sqlite":
            Wallet.objects.exists()  # a write would queue for the one lock
        else:
            Wallet.objects.filter(pk=-1).update(balance=0)  # no row, but it needs leave to write


def is_outage(error: BaseException | None) -> bool:
    code = getattr(error and error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or code in _REFUSING


def has_wal_reset_bug(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> bool:
    """See https://sqlite.org/wal.html#walresetbug. Two older series have the fix too."""
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))
