"""Routes a request to a table's stream or desk, or to its view's pool, and starts and ends the streams."""

import asyncio
import signal
import socket
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from types import FrameType
from typing import Any

from django.urls import Resolver404, resolve

from config.server.bad_headers import first_unreadable
from config.server.bridge import Bridge, Message, Receive, Send, refuse
from config.server.children import Children
from config.server.desks import Desk
from config.server.housekeeping import keep_tidy
from config.server.streams import Broadcast
from games.crash.rules import TABLES
from games.fair.messages import phrase
from games.ui.pools import PLAY, Pool, pool_of

LONE_BETS = Pool(at_once=1)  # apart from play, so that no cash-out queues behind them


@lru_cache(maxsize=256)  # Django resolves the path again, and play repeats a few paths
def pool_for(path: str, method: str) -> Pool:
    try:
        return pool_of(resolve(path).func, method)
    except Resolver404:
        return PLAY


class AsgiEntry:
    def __init__(self, django: Any) -> None:
        self.django, self.bridge_to = django, cache(self._bridge)
        self.streams = {f"/crash/{slug}/events": Broadcast(slug) for slug in TABLES}
        play, lone_bets = self.bridge_to(PLAY), self.bridge_to(LONE_BETS)
        self.desks = {f"/crash/{slug}/": Desk(slug, play, lone_bets) for slug in TABLES}

    def start_children(self, listeners: Iterable[socket.socket]) -> None:
        """In each worker, while it has no thread."""
        self.children = Children(self.django, listeners)

    def _bridge(self, pool: Pool) -> Bridge:
        if pool.limits:
            return Bridge(partial(self.children.answer, pool.limits), pool)
        return Bridge(self.django, pool)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        # Django would take a client's X_Forwarded_For for the proxy's X-Forwarded-For.
        scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
        if name := first_unreadable(scope["headers"]):
            why = phrase(
                "The {name!s} header cannot be read. Send it in its plain form, and text as UTF-8.",
                name=name,
            )
            await refuse(scope, receive, send, 400, why)
        elif scope["path"] in self.streams and scope["method"] == "GET":
            await self.streams[scope["path"]].serve(receive, send, scope["query_string"])
        elif scope["path"] in self.desks and scope["method"] == "POST":
            await self.desks[scope["path"]].serve(scope, receive, send)
        else:
            await self.bridge_to(pool_for(scope["path"], scope["method"]))(scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        if not hasattr(self, "children"):  # under a server other than ours
            self.start_children(listeners=())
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
        self.children.fork_server.stop()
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
