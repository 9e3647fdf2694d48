"""One budget for a request's work. A loop that may run long calls `draw()` each time round.

That is also where work takes turns: whichever has used least goes next, so a small job passes large
ones. Outside a `Budget`, as on the command line, there is no limit and no waiting.

>>> with Budget(seconds=0):
...     is_spent()
True
>>> is_spent()
False
"""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Condition
from time import monotonic, thread_time

SMALL_SECONDS = 0.1
TURN_SECONDS = 0.05
LONGEST_WAIT = 2  # for a turn, so that nothing starves

_current: ContextVar["Budget | None"] = ContextVar("budget", default=None)
_turns = Condition()
_used: dict["Budget", float] = {}  # the CPU seconds of all work under way, oldest first


class Spent(Exception):
    """The work must stop. That says nothing about what it was checking."""


class Budget:
    """So many seconds of this thread's CPU, for as long as somebody waits for the answer."""

    def __init__(self, seconds: float, has_gone: Callable[[], bool] = bool) -> None:
        self.seconds, self.has_gone = seconds, has_gone
        self.turn_ends = 0.0

    def __enter__(self) -> None:
        self.began, self.token = thread_time(), _current.set(self)
        self.take_turn(0)

    def __exit__(self, *_: object) -> None:
        with _turns:
            del _used[self]
            _turns.notify_all()
        _current.reset(self.token)

    def take_turn(self, used: float) -> bool:
        """Waits for one, unless nothing is left."""
        with _turns:
            _used[self] = used
            if used >= self.seconds or self.has_gone():
                return False
            _turns.notify_all()
            _turns.wait_for(self._may_go, LONGEST_WAIT)
        self.turn_ends = monotonic() + TURN_SECONDS
        return True

    def _may_go(self) -> bool:
        # Each busy thread slows play, so two run only while the first is small: it may be
        # waiting for the database.
        queue = sorted(_used, key=_used.__getitem__)
        at_once = 2 if _used[queue[0]] < SMALL_SECONDS else 1
        return self.has_gone() or self in queue[:at_once]


def is_spent() -> bool:
    """For a loop that ends by itself, with what it has. Once true, it stays true."""
    budget = _current.get()
    if budget is None or monotonic() < budget.turn_ends:  # the CPU's clock costs a system call
        return False
    return not budget.take_turn(thread_time() - budget.began)


def draw() -> None:
    if is_spent():
        raise Spent
