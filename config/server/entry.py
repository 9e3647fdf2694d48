"""Routes a request to a table's stream or to its view's pool, and starts and ends the streams."""

import asyncio
import signal
from collections.abc import Callable
from functools import cache, lru_cache
from types import FrameType
from typing import Any

from django.urls import Resolver404, resolve

from config.server.bridge import Bridge, Message, Receive, Send
from config.server.chores import keep_tidy
from config.server.streams import Broadcast
from games.crash.rules import TABLES
from games.ui.pools import PLAY, Pool, pool_of


@lru_cache(maxsize=256)  # Django resolves the path again, and play repeats a few paths
def pool_for(path: str, method: str) -> Pool:
    try:
        return pool_of(resolve(path).func, method)
    except Resolver404:
        return PLAY


class Entry:
    def __init__(self, django: Any) -> None:
        self.bridge_to = cache(lambda pool: Bridge(django, **vars(pool)))
        self.streams = {f"/crash/{slug}/events": Broadcast(slug) for slug in TABLES}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["path"] in self.streams and scope["method"] == "GET":
            await self.streams[scope["path"]].serve(receive, send, scope["query_string"])
        else:
            await self.bridge_to(pool_for(scope["path"], scope["method"]))(scope, receive, send)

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
