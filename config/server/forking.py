"""A worker's fork server. It is forked before the worker has a thread or a database connection, so
its children inherit neither.

Each child has a lifeline, a pipe that only the worker holds open. When that closes, on purpose or
with the worker's death, the child is killed, whatever it is doing.
"""

import logging
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import NoReturn

log = logging.getLogger("fairhand.children")

Serve = Callable[[Connection], None]

_FORKED, _FAILED = b"y", b"n"


class Child:
    def __init__(self, channel: Connection, lifeline: Connection) -> None:
        self.channel, self.lifeline = channel, lifeline

    def kill(self) -> None:
        self.lifeline.close()
        self.channel.close()


class ForkServer:
    def __init__(
        self, prepare: Callable[[], None], serve: Serve, listeners: Iterable[socket.socket]
    ) -> None:
        """It runs `prepare` once, and each child runs `serve` on its end of a channel."""
        self.asking = threading.Lock()
        self.requests, theirs = socket.socketpair()

        def run() -> None:
            for inherited in (self.requests, *listeners):
                inherited.close()
            # A terminal or systemd signals every process, and requests under way may still finish.
            for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
                signal.signal(number, signal.SIG_IGN)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            if theirs.recv(1, socket.MSG_PEEK):  # not before it is needed, so that a start is quick
                prepare()
                _fork_on_request(theirs, serve)

        self.pid = os.fork() or _run_and_exit(run)
        theirs.close()

    def has_died(self) -> bool:
        try:
            return os.waitpid(self.pid, os.WNOHANG)[0] != 0
        except ChildProcessError:
            return True

    def stop(self) -> None:
        """Returns once no child is left to hold the database open."""
        self.requests.close()
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)

    def fork(self) -> Child:
        """Raises `OSError` if there is no process to be had."""
        (channel, their_channel), (their_lifeline, lifeline) = Pipe(), Pipe(duplex=False)
        with self.asking, their_channel, their_lifeline:
            socket.send_fds(
                self.requests, [b"?"], [their_channel.fileno(), their_lifeline.fileno()]
            )
            if self.requests.recv(1) != _FORKED:
                raise ChildProcessError("no process could be forked")
        return Child(channel, lifeline)


def _fork_on_request(requests: socket.socket, serve: Serve) -> None:
    children: dict[int, int] = {}  # by lifeline

    def end(lifeline: int) -> None:
        os.close(lifeline)
        os.kill(pid := children.pop(lifeline), signal.SIGKILL)  # ours until it is waited for
        os.waitpid(pid, 0)

    def start(channel: int, lifeline: int) -> bytes:
        def run() -> None:
            requests.close()
            serve(Connection(channel))

        try:
            children[lifeline] = os.fork() or _run_and_exit(run)
        except OSError:
            os.close(lifeline)
            return _FAILED
        finally:
            os.close(channel)
        return _FORKED

    try:
        while True:
            for ready in wait([requests, *children]):
                if isinstance(ready, int):
                    end(ready)
                elif descriptors := socket.recv_fds(requests, 1, 2)[1]:
                    requests.send(start(*descriptors))
                else:
                    return
    finally:
        for lifeline in list(children):
            end(lifeline)


def _run_and_exit(run: Callable[[], None]) -> NoReturn:
    """A forked process must never return into its parent's code."""
    try:
        with suppress(EOFError, ConnectionError):  # the worker has gone
            run()
    except Exception:
        log.exception("a child process failed")
    finally:
        os._exit(0)
