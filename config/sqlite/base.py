"""Django's SQLite backend, but making its own checkpoints, and waiting for the write lock in Python.

A thread that waits inside SQLite holds its connection's mutex. Should the thread with the write
lock then collect one of that connection's old cursors as garbage, it needs the same mutex, and every
writer stands still until the wait times out. Each timeout leaves more such garbage.
"""

import sqlite3
import time
from typing import Any

from django.db.backends.sqlite3 import base

from config.sqlite import checkpoints
from games.accounts import db_timeouts

LOCK_WAIT_SECONDS = 10.0
SHORTEST_PAUSE, LONGEST_PAUSE = 0.001, 0.02
# Not SQLITE_BUSY_SNAPSHOT, which no waiting mends.
RETRIED_ERRORS = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class RetryingCursor(base.SQLiteCursorWrapper):
    database: str

    def execute(self, query: str, params: Any = None) -> Any:
        starts_a_write = not self.connection.in_transaction and query.startswith(WRITES)
        if starts_a_write and checkpoints.is_due(self.database):
            # A transaction of its own, since only one begun afterwards can start the log afresh.
            self._execute_with_retries("BEGIN IMMEDIATE")
            try:
                checkpoints.checkpoint(self.database, self.connection)
            finally:
                self.connection.rollback()
        return self._execute_with_retries(query, params)

    def _execute_with_retries(self, query: str, params: Any = None) -> Any:
        deadline = time.monotonic() + min(LOCK_WAIT_SECONDS, db_timeouts.seconds.get())
        pause = SHORTEST_PAUSE
        while True:
            try:
                return super().execute(query, params)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode not in RETRIED_ERRORS or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        opened.executescript(f"{checkpoints.PRAGMAS} PRAGMA busy_timeout = 0;")
        return opened

    def create_cursor(self, name: Any = None) -> RetryingCursor:
        cursor: RetryingCursor = self.connection.cursor(factory=RetryingCursor)
        cursor.database = str(self.settings_dict["NAME"])
        return cursor
