"""How long to wait for the database. Both backends in `config/` obey it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, connection

T = TypeVar("T")

USUAL_SECONDS = 2.0
AFTER_A_FAILURE_SECONDS = 0.25
FAILURE_REMEMBERED_SECONDS = 30.0

seconds: ContextVar[float] = ContextVar("db_timeout", default=inf)
_failed_at = -inf


@contextmanager
def at_most(limit: float) -> Iterator[None]:
    """For each wait inside: for a connection, a lock or an answer."""
    token = seconds.set(min(limit, seconds.get()))
    try:
        yield
    finally:
        seconds.reset(token)


def query_or(ask: Callable[[], T], otherwise: T) -> T:
    """For what a page can do without."""
    global _failed_at
    failed_lately = time.monotonic() - _failed_at < FAILURE_REMEMBERED_SECONDS
    try:
        with at_most(AFTER_A_FAILURE_SECONDS if failed_lately else USUAL_SECONDS):
            return ask()
    except (DatabaseError, InterfaceError):
        _failed_at = time.monotonic()
        if not connection.in_atomic_block:
            connection.close()  # it may be broken, and the rest of the request may need one
        return otherwise
