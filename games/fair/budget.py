"""One budget for a request's work. A loop that may run long calls `check()` each time round.

That lets it stop with part of an answer, before the system's limits stop it with none. Outside a
`Budget`, as on the command line, there is no limit.

>>> with Budget(seconds=0):
...     is_spent()
True
>>> is_spent()
False
"""

from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic, thread_time

LOOK_EVERY_SECONDS = 0.05  # since a look costs system calls

_current: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Spent(Exception):
    """The work must stop. That says nothing about what it was checking."""


class Budget:
    """So many seconds of this thread's CPU, for as long as there is room in memory."""

    def __init__(self, seconds: float, is_full: Callable[[], bool] = bool) -> None:
        self.seconds, self.is_full = seconds, is_full
        self.next_look = 0.0

    def __enter__(self) -> None:
        self.began, self.token = thread_time(), _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self.token)


def is_spent() -> bool:
    """For a loop that ends by itself, with what it has. Once true, it stays true."""
    budget = _current.get()
    if budget is None or monotonic() < budget.next_look:
        return False
    if thread_time() - budget.began >= budget.seconds or budget.is_full():
        return True
    budget.next_look = monotonic() + LOOK_EVERY_SECONDS
    return False


def check() -> None:
    if is_spent():
        raise Spent
