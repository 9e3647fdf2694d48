"""Moving the write-ahead log into the database without SQLite's WAL-reset race.

Before 3.51.3, a checkpoint that starts just as another connection commits can lose that commit:
https://sqlite.org/wal.html#walresetbug. So no connection checkpoints by itself, and ours is made
while the write lock is held, when nobody can commit. `TRUNCATE` would not do: it falls back to a
passive checkpoint when it cannot get that lock.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

LOG_BYTES = 4 << 20
PRAGMAS = f"""
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {LOG_BYTES};  -- a log that starts afresh is cut back to this
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- macOS's plain fsync leaves the data in the drive's cache
"""


def is_due(database: str) -> bool:
    try:
        return Path(f"{database}-wal").stat().st_size > LOG_BYTES
    except FileNotFoundError:
        return False


def checkpoint(database: str, lock_holder: sqlite3.Connection) -> None:
    """`lock_holder` has the write lock. As with SQLite's own, a failure is left to the next try."""
    assert lock_holder.in_transaction
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(database, timeout=0)) as other:
        other.executescript(f"{PRAGMAS} PRAGMA wal_checkpoint(PASSIVE);")
