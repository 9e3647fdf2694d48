"""Hands requests to a WSGI application in a thread pool, without letting a client hold a thread.

A body is read whole before a thread is taken, and a response is spooled as fast as it is made.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from config.server.pool_shares import Shares
from games.accounts.limits import client_address
from games.accounts.tokens import bearer
from games.fair.messages import phrase
from games.ui.json_answers import json_error, wants_json
from games.ui.language import worded
from games.ui.pools import Pool

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HAS_GONE = "fairhand.has_gone"  # in the WSGI environment: tells whether the client has

IDLE_SECONDS = 30
RETRY_SECONDS = 10
LINGER_SECONDS = 5
IN_MEMORY = 1 << 20
CHUNK = 1 << 18
FORM_OVERHEAD = 1 << 18  # room for the other fields of a form, beside the largest body


def _refusal_text(request: ASGIRequest, status: int, why: str) -> tuple[bytes, bytes]:
    """With its content type."""
    if wants_json(request) or bearer(request.headers.get("Authorization", "")) is not None:
        return b"application/json", json_error(status, why).content
    with translation.override(translation.get_language_from_request(request)):
        return b"text/plain; charset=utf-8", worded(why).encode() + b"\n"


async def refuse(
    scope: Message,
    receive: Receive | None,
    send: Send,
    status: int,
    why: str,
    *more: tuple[bytes, bytes],
) -> None:
    """With `receive`, the rest of the body is read away: a close on unread bytes loses the answer."""
    readable = [header for header in scope["headers"] if header[0] != b"content-type"]
    kind, text = _refusal_text(ASGIRequest(scope | {"headers": readable}, BytesIO()), status, why)
    headers = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(text)),
        (b"connection", b"close"),
        *more,
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while receive and (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


async def refuse_as_busy(scope: Message, send: Send, jobs: int) -> None:
    why = phrase("{jobs} jobs like this one are under way. Try again in a moment.", jobs=jobs)
    await refuse(scope, None, send, 503, why, (b"retry-after", b"%d" % RETRY_SECONDS))


class Outbox:
    """Takes a response at once, and passes it on at the client's pace.

    One of a stated length waits for its end, so that the client's next request finds its child idle.
    """

    def __init__(self, spool: IO[bytes]) -> None:
        self.spool = spool
        self.head: Message | None = None
        self.is_streamed = False
        self.written = 0
        self.complete = False
        self.abandoned = False
        self.changed = asyncio.Event()

    async def take(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.head = message
            self.is_streamed = b"content-length" not in dict(message["headers"])
        elif not self.abandoned:
            self.spool.seek(self.written)
            self.written += self.spool.write(message["body"])
            self.complete = not message.get("more_body")
            if self.complete or self.is_streamed:
                self.changed.set()

    async def deliver(self, send: Send) -> None:
        sent, finished = 0, False
        with suppress(TimeoutError):
            while not finished:
                if sent == 0 or sent == self.written:
                    await self.changed.wait()
                self.changed.clear()
                self.spool.seek(sent)
                chunk = self.spool.read(CHUNK)
                sent += len(chunk)
                finished = self.complete and sent == self.written
                async with asyncio.timeout(IDLE_SECONDS):
                    if self.head:
                        await send(self.head)
                        self.head = None
                    await send(
                        {"type": "http.response.body", "body": chunk, "more_body": not finished}
                    )
        self.abandoned = not finished


class Bridge:
    def __init__(self, application: Any, pool: Pool) -> None:
        self.application, self.largest_body = application, pool.largest_body
        self.threads: Any = WSGIMiddleware(self._wsgi, workers=pool.at_once)  # type: ignore[arg-type]
        self.shares = Shares(pool) if pool.limits else None

    def _wsgi(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        body, size, outbox = environ["asgi.scope"]["spooled"]
        environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(size)})
        environ[HAS_GONE] = lambda: outbox.abandoned
        response: Iterable[bytes] = self.application(environ, start_response)
        return response

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(IN_MEMORY) as body, SpooledTemporaryFile(IN_MEMORY) as spool:
            if not await self._read_body(scope, receive, send, body):
                return
            address = client_address(ASGIRequest(scope, BytesIO())) if self.shares else ""
            if self.shares and not self.shares.has_room_for(address):
                await refuse_as_busy(scope, send, self.shares.jobs.total())
                return
            outbox = Outbox(spool)
            scope["spooled"] = body, body.tell(), outbox
            body.seek(0)
            delivery = asyncio.create_task(outbox.deliver(send))
            hang_up = asyncio.ensure_future(receive())
            hang_up.add_done_callback(lambda _: setattr(outbox, "abandoned", True))
            try:
                async with self.shares.place_for(address) if self.shares else nullcontext():
                    await self.threads(scope, receive, outbox.take)
                if outbox.complete:
                    await delivery
            finally:
                delivery.cancel()
                hang_up.cancel()

    async def _read_body(
        self, scope: Message, receive: Receive, send: Send, body: IO[bytes]
    ) -> bool:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        while max(declared, body.tell()) <= self.largest_body + FORM_OVERHEAD:
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    message = await receive()
            except TimeoutError:
                why = phrase("The request stalled, and nothing was done with it.")
                await refuse(scope, None, send, 408, why)
                return False
            if message["type"] == "http.disconnect":
                return False
            try:
                body.write(message.get("body", b""))
                body.flush()
            except OSError:
                with suppress(OSError):
                    body.close()  # it would try the write again
                why = phrase("The server's disk has no room for this request.")
                await refuse(scope, receive, send, 503, why)
                return False
            if not message.get("more_body") and body.tell() <= self.largest_body + FORM_OVERHEAD:
                return True
        why = phrase("A request here is limited to {most} MB.", most=self.largest_body >> 20)
        await refuse(scope, receive, send, 413, why)
        return False
