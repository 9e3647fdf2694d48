"""Server-Sent Events for the crash tables. A viewer holds no thread and no database connection."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import parse_qs

from django.db import connection

from config.server.bridge import Receive, Send
from games.crash import tables
from games.crash.feed import Feed

log = logging.getLogger("fairhand.tables")

TICK_SECONDS = 0.02
SECONDS_A_BET = 0.00002  # a reading compares every bet, so a larger crowd is read less often
RESTING_TICK = 0.5
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Viewer:
    def __init__(self, send: Send, player: str | None) -> None:
        self.send, self.player = send, player
        self.done = asyncio.Event()

    def tell(self, events: bytes) -> None:
        """Sends at once, since waking a task for each viewer would cost more than the writes.

        A send waits only when the connection's buffers are full. A viewer who is that far behind is
        dropped, and reconnects to the present. Empty `events` end the stream.
        """
        message = {"type": "http.response.body", "body": events, "more_body": bool(events)}
        sending = self.send(message).__await__()
        if next(sending, self) is not self:
            sending.close()
            self.done.set()


class Broadcast:
    """Reads one table at a steady pace, whatever its crash point, and tells all its viewers."""

    def __init__(self, slug: str) -> None:
        self.feed = Feed(slug)
        self.viewers: set[Viewer] = set()
        self.following: dict[str | None, set[Viewer]] = {}
        self.joining: set[Viewer] = set()
        self.knock = asyncio.Event()
        self.closed = False

    async def run(self) -> None:
        loop, failing = asyncio.get_running_loop(), False
        with ThreadPoolExecutor(1, "table") as reader:
            while not self.closed:
                watched = bool(self.viewers or self.joining)
                try:
                    events = await loop.run_in_executor(reader, self._read, watched)
                except Exception:
                    if not failing:
                        log.exception("the %s table cannot be read; retrying", self.feed.slug)
                    failing = True
                    await asyncio.sleep(RESTING_TICK)
                    continue
                failing = False
                if watched:
                    # Telling a crowd can outlast a tick, and the next reading need not wait again.
                    rest = max(TICK_SECONDS, SECONDS_A_BET * len(self.feed.everyone))
                    next_at = loop.time() + rest
                    self._tell(events)
                    await asyncio.sleep(next_at - loop.time())
                else:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self.knock.wait(), RESTING_TICK)
                    self.knock.clear()

    def _read(self, watched: bool) -> bytes:
        try:
            if watched:
                return self.feed.poll()
            tables.advance(self.feed.slug, watched=False)
            return b""
        finally:
            connection.close_if_unusable_or_obsolete()

    def _tell(self, events: bytes) -> None:
        concerned = self.feed.concerned()
        for player in concerned & self.following.keys():
            if own := self.feed.events_for(player):
                for viewer in self.following[player]:
                    if not viewer.done.is_set():
                        viewer.tell(own)
        if events:
            for viewer in self.viewers:
                if viewer.player not in concerned and not viewer.done.is_set():
                    viewer.tell(events)
        for viewer in self.joining:
            viewer.tell(self.feed.whole(viewer.player))
            self.following.setdefault(viewer.player, set()).add(viewer)
        self.viewers |= self.joining
        self.joining.clear()

    def close(self) -> None:
        self.closed = True
        self.knock.set()
        for viewer in self.viewers | self.joining:
            viewer.done.set()

    async def serve(self, receive: Receive, send: Send, query: bytes = b"") -> None:
        """`?player=NAME` adds that player's bets. Bets are public, so it needs no session."""
        viewer = Viewer(send, parse_qs(query.decode("latin-1")).get("player", [None])[0])

        async def hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            viewer.done.set()

        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        viewer.tell(b"retry: 1000\n\n")
        listener = asyncio.create_task(hang_up())
        self.joining.add(viewer)
        self.knock.set()
        try:
            if not self.closed:
                await viewer.done.wait()
            viewer.tell(b"")
        finally:
            listener.cancel()
            self.viewers.discard(viewer)
            self.joining.discard(viewer)
            if others := self.following.pop(viewer.player, None):
                others.discard(viewer)
                if others:
                    self.following[viewer.player] = others
