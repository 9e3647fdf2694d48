"""Django's SQLite backend, but waiting for the write lock in Python.

A thread that waits inside SQLite holds its connection's mutex. Should the thread with the write
lock then collect one of that connection's old cursors as garbage, it needs the same mutex, and every
writer stands still until the wait times out. Each timeout leaves more such garbage.
"""

import sqlite3
import time
from typing import Any

from django.db.backends.sqlite3 import base

from games.accounts import patience

PATIENCE_SECONDS = 10.0
SHORTEST_PAUSE, LONGEST_PAUSE = 0.001, 0.02
# Not SQLITE_BUSY_SNAPSHOT, which no waiting mends.
PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)


class PatientCursor(base.SQLiteCursorWrapper):
    def execute(self, query: str, params: Any = None) -> Any:
        deadline = time.monotonic() + min(PATIENCE_SECONDS, patience.seconds.get())
        pause = SHORTEST_PAUSE
        while True:
            try:
                return super().execute(query, params)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode not in PASSING or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        opened.execute("PRAGMA busy_timeout = 0")
        return opened

    def create_cursor(self, name: Any = None) -> PatientCursor:
        cursor: PatientCursor = self.connection.cursor(factory=PatientCursor)
        return cursor
