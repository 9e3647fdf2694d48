"""The tables' one clock: the database's, so that every server agrees on it."""

from datetime import UTC, datetime, timedelta

from django.db import connection

_EPOCH = datetime.fromtimestamp(0, UTC)
_NOW = {
    "sqlite": "SELECT CAST(ROUND((julianday('now') - 2440587.5) * 86400000) AS INTEGER)",
    "postgresql": "SELECT FLOOR(EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::bigint",
}


def now() -> int:
    """Milliseconds since 1970."""
    with connection.cursor() as cursor:
        cursor.execute(_NOW[connection.vendor])
        return int(cursor.fetchone()[0])


def moment(ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=ms)
