"""A worker's child processes, as a WSGI application that passes each request on to one of them."""

import logging
import socket
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from typing import Any

from django.utils import translation

from config import middleware
from config.server import child
from config.server.bridge import HAS_GONE
from config.server.child import ChildMessage
from config.server.forking import Child, ForkServer
from games.ui import progress
from games.ui.pools import Limits

log = logging.getLogger("fairhand.children")

LOOK_EVERY_SECONDS = 0.25
SMALL_JOB_SECONDS = 1  # it may finish without its client, since a new child would cost more

Environ = dict[str, Any]


class Children:
    """A child is kept for later requests, with its caches and its database connection."""

    def __init__(self, django: Any, listeners: Iterable[socket.socket]) -> None:
        self.django = django
        self.fork_server = ForkServer(child.prepare, partial(child.serve, django), listeners)
        self.idle: list[Child] = []

    def answer(self, limits: Limits, environ: Environ, start_response: Any) -> Iterator[bytes]:
        if environ[HAS_GONE]():
            return
        try:
            taken = self._take()
        except OSError as error:
            log.warning("no child process could be started: %s", error)
            yield from self._refuse(middleware.NO_PROCESS, environ, start_response)
            return
        is_fit = False
        try:
            is_fit = yield from self._relay(taken, limits, environ, start_response)
        finally:
            if is_fit:
                self.idle.append(taken)
            else:
                taken.kill()

    def _take(self) -> Child:
        with suppress(IndexError):
            while (latest := self.idle.pop()).channel.poll():  # it has died meanwhile
                latest.kill()
            return latest
        return self.fork_server.fork()

    def _relay(
        self, taken: Child, limits: Limits, environ: Environ, start_response: Any
    ) -> Generator[bytes, None, bool]:
        """Returns whether the child can take another request."""
        head: Any = None
        has_begun = False
        try:
            for kind, value in _listen(taken, limits, environ):
                if kind is ChildMessage.FAULT:
                    raise RuntimeError("a child process failed in the middle of its answer")
                if kind is ChildMessage.HEAD:
                    head = value  # held back while a refusal could still take its place
                    continue
                if not has_begun:
                    start_response(*head)
                    has_begun = True
                if kind is ChildMessage.DONE:
                    return bool(value)
                yield value
        except (EOFError, OSError):
            log.warning("a child process was stopped before it had answered")
            if not has_begun:
                yield from self._refuse(middleware.AT_THE_LIMIT, environ, start_response)
            elif "Content-Length" not in (headers := dict(head[1])):  # else the client sees the cut
                with translation.override(headers.get("Content-Language")):
                    ending = progress.stopped(*middleware.AT_THE_LIMIT[1:])
                yield ending.encode()
        return False

    def _refuse(
        self, refusal: middleware.ErrorPage, environ: Environ, start_response: Any
    ) -> Iterator[bytes]:
        """Django words and dresses it, but is not shown the input that stopped a child."""
        query = "format=json" if "format=json" in environ["QUERY_STRING"].split("&") else ""
        emptied = {"wsgi.input": BytesIO(), "CONTENT_LENGTH": "0", "QUERY_STRING": query}
        environ = {**environ, **emptied, middleware.REFUSED: refusal}
        with closing(self.django(environ, start_response)) as response:
            yield from response


def _listen(taken: Child, limits: Limits, environ: Environ) -> Iterator[tuple[ChildMessage, Any]]:
    """Hands over the request, and gives what the child says for as long as the client waits."""
    channel, is_large_at = taken.channel, time.monotonic() + SMALL_JOB_SECONDS
    channel.send(({name: v for name, v in environ.items() if isinstance(v, str)}, limits))
    while not (environ[HAS_GONE]() and time.monotonic() > is_large_at):
        if channel.poll(LOOK_EVERY_SECONDS):
            kind, value = channel.recv()
            if kind is ChildMessage.READ:
                channel.send_bytes(environ["wsgi.input"].read(value))
            else:
                yield kind, value
