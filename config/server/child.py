"""Inside a child process: Django's handler, a request at a time, under the system's limits."""

import gc
import io
import os
import resource
import sys
import time
from contextlib import closing, suppress
from enum import Enum, auto
from math import ceil
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from django.db import connection

from games.fair.budget import Budget, Spent
from games.ui.pools import Limits
from verifier.schemes import OPERATORS

NICENESS = 10
ADDRESS_SPACE = 1 << 30  # the system's limit, which macOS does not enforce
BUDGET_BYTES = 600 << 20  # the budget ends here, with room left to give its part of an answer
REPLACED_AT_BYTES = 200 << 20  # replacing a child gives its memory back
READ_AHEAD = 1 << 18


class ChildMessage(Enum):
    """What a child sends to its worker, each with one value."""

    READ = auto()  # the most bytes of the request's body to send it
    HEAD = auto()  # the status and the headers
    BODY = auto()
    DONE = auto()  # whether it is fit for another request
    FAULT = auto()


def prepare() -> None:
    """In the fork server, for all children to inherit."""
    os.nice(NICENESS)
    _limit(resource.RLIMIT_CORE, 0)  # a core dump would keep the upload, and the keys
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would reserve memory for each core
    if pool := connection.settings_dict["OPTIONS"].get("pool"):
        pool.update(max_size=1, num_workers=1)
    list(OPERATORS)
    gc.freeze()  # or each child's collector would copy the pages that they share


def serve(application: Any, worker: Connection) -> None:
    if sys.platform == "linux":
        _limit(resource.RLIMIT_AS, ADDRESS_SPACE)
        with suppress(OSError):  # on a machine that runs out of memory, this goes before play
            Path("/proc/self/oom_score_adj").write_text("1000")
    while True:
        environ, limits = worker.recv()
        try:
            _answer(application, environ, limits, worker)
        except (Spent, MemoryError):
            return  # in mid-stream: the worker ends the page, as it does after a kill
        except Exception:
            worker.send((ChildMessage.FAULT, None))
            raise
        worker.send((ChildMessage.DONE, _peak_memory() < REPLACED_AT_BYTES))


def _answer(application: Any, environ: dict[str, Any], limits: Limits, worker: Connection) -> None:
    def start_response(*head: Any) -> None:
        worker.send((ChildMessage.HEAD, head))

    # SIGXCPU has no handler, so it also ends a process that is stuck inside C code.
    _limit(resource.RLIMIT_CPU, ceil(time.process_time()) + limits.killed_after)
    environ["wsgi.input"] = io.BufferedReader(_Body(worker), READ_AHEAD)
    with (
        Budget(limits.seconds, lambda: _peak_memory() > BUDGET_BYTES),
        closing(application(environ, start_response)) as response,
    ):
        for chunk in response:
            worker.send((ChildMessage.BODY, bytes(chunk)))


class _Body(io.RawIOBase):
    def __init__(self, worker: Connection) -> None:
        self.worker = worker

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.worker.send((ChildMessage.READ, len(buffer)))
        return self.worker.recv_bytes_into(buffer)


def _limit(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    allowed = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(kind, (allowed, ceiling))


def _peak_memory() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
