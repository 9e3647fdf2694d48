"""Routes a request to a table's stream or to Django, and starts and ends the streams."""

import asyncio
import signal
from collections.abc import Callable
from types import FrameType
from typing import Any

from config.server.bridge import Bridge, Message, Receive, Send
from config.server.chores import keep_tidy
from config.server.streams import Broadcast
from games.crash.rules import TABLES
from verifier.audit.opening import MAX_UPLOAD

LONG_WORK = ("/verify/", "/odds/", "/outs/", "/account/export.", "/account/history/audit/")


class Entry:
    def __init__(self, django: Any) -> None:
        self.pages = Bridge(django, threads=8)
        self.long_work = Bridge(django, threads=2)  # apart, so that it cannot crowd out play
        self.uploads = Bridge(django, threads=1, largest_body=MAX_UPLOAD)
        self.streams = {f"/crash/{slug}/events": Broadcast(slug) for slug in TABLES}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["path"] in self.streams and scope["method"] == "GET":
            await self.streams[scope["path"]].serve(receive, send)
        elif scope["path"] == "/verify/audit/" and scope["method"] == "POST":
            await self.uploads(scope, receive, send)
        elif scope["path"].startswith(LONG_WORK):
            await self.long_work(scope, receive, send)
        else:
            await self.pages(scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        running = [asyncio.create_task(stream.run()) for stream in self.streams.values()]
        chores = asyncio.create_task(keep_tidy())
        # The server waits for open responses before it says "shutdown", and a stream has no end.
        for stop in (signal.SIGTERM, signal.SIGINT):
            _also_on(stop, self._close_streams)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._close_streams()
        chores.cancel()
        await asyncio.gather(*running)
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams(self) -> None:
        for stream in self.streams.values():
            stream.close()


def _also_on(number: int, action: Callable[[], None]) -> None:
    loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

    def handler(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(servers_own):
            servers_own(number, frame)

    signal.signal(number, handler)
