"""Whether the database can serve a site."""

from django.db import InterfaceError, OperationalError, connection

from games.accounts import db_timeouts
from games.accounts.models import Wallet

# PostgreSQL's codes for: read-only, a transaction left idle, and no rights.
_REFUSING = ("25006", "25P03", "42501")


def probe() -> None:
    """Raises a `DatabaseError` unless it can."""
    with db_timeouts.at_most(3):
        if connection.vendor == "sqlite":
            Wallet.objects.exists()  # a write would queue for the one lock
        else:
            Wallet.objects.filter(pk=-1).update(balance=0)  # no row, but it needs leave to write


def is_outage(error: BaseException | None) -> bool:
    code = getattr(error and error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or code in _REFUSING
