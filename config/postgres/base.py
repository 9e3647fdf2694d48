"""Django's PostgreSQL backend, but keeping nothing in a session, which a pooler may hand to others."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db.backends.postgresql import base
from psycopg import IsolationLevel

from config.postgres.connection import Connection
from games.accounts import db_timeouts

CONNECT_SECONDS = 3.0


class DatabaseWrapper(base.DatabaseWrapper):
    lock_timeout = "10s"

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (pool := self.pool):
            return super().get_new_connection(conn_params)
        self.isolation_level = IsolationLevel.READ_COMMITTED
        pool.open()
        with db_timeouts.at_most(CONNECT_SECONDS):  # the pool's check has no deadline of its own
            return pool.getconn(db_timeouts.seconds.get())

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit:
            # So that a server that freezes while it holds a table's lock cannot stop the others.
            with self.wrap_database_errors:
                self.connection.execute(
                    f"SET LOCAL lock_timeout = '{self.lock_timeout}';"
                    "SET LOCAL idle_in_transaction_session_timeout = '60s'"
                )

    def chunked_cursor(self) -> Any:
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    @contextmanager
    def alone(self, key: int) -> Iterator[None]:
        """Holds an advisory lock in a transaction of its own, so that it ends with this process."""
        with self.wrap_database_errors:
            holder = Connection.connect(**self.get_connection_params())
        with closing(holder):
            with self.wrap_database_errors, db_timeouts.at_most(CONNECT_SECONDS):
                asking = "SELECT 1 WHERE pg_try_advisory_xact_lock(%s)"
                while not holder.execute(asking, [key]).fetchone():
                    holder.rollback()  # those who wait must leave a pooler's connections free
                    time.sleep(0.2)
                holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            self.lock_timeout = "0"  # a migration may be long
            try:
                yield
            finally:
                del self.lock_timeout
