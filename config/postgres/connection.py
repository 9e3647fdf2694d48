"""A connection that gives up on a silent server, which no timeout of the server's own can do."""

import time
from collections.abc import Generator
from math import inf
from typing import Any

import psycopg

from games.accounts import db_timeouts

SERVING_SECONDS = 12.0  # a little more than a wait for a lock may take


class Connection(psycopg.Connection[Any]):
    serving = False  # a command's statements, such as a migration's, may take any time

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        seconds = min(db_timeouts.seconds.get(), SERVING_SECONDS if self.serving else inf)
        try:
            return super().wait(self._within(seconds, gen), *args, **kwargs)
        except psycopg.errors.ReadOnlySqlTransaction:
            if self.serving:
                self.pgconn.finish()  # after a failover, only a new one reaches the primary
            raise

    def _within(self, seconds: float, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        deadline = time.monotonic() + seconds
        try:
            wanted = next(steps)
            # psycopg wakes ten times a second, with nothing ready if the server is silent.
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value
        self.pgconn.finish()
        raise psycopg.OperationalError(f"PostgreSQL did not answer within {seconds:g} s")
