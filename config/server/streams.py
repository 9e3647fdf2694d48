"""Server-Sent Events for the crash tables. A viewer holds no thread and no database connection."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import connection

from config.server.bridge import Receive, Send
from games.crash import tables
from games.crash.feed import Feed

log = logging.getLogger("fairhand.tables")

TICK_SECONDS = 0.1
SHORTEST_TICK = 0.02
RESTING_TICK = 0.5
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Viewer:
    def __init__(self, send: Send) -> None:
        self.send = send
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
        self.joining: set[Viewer] = set()
        self.knock = asyncio.Event()
        self.closed = False

    async def run(self) -> None:
        tick = max(SHORTEST_TICK, TICK_SECONDS / settings.CRASH_SPEED)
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
                    self._tell(events)
                    await asyncio.sleep(tick)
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
        if events:
            for viewer in self.viewers:
                if not viewer.done.is_set():
                    viewer.tell(events)
        if self.joining:
            whole = self.feed.whole()
            for viewer in self.joining:
                viewer.tell(whole)
            self.viewers |= self.joining
            self.joining.clear()

    def close(self) -> None:
        self.closed = True
        self.knock.set()
        for viewer in self.viewers | self.joining:
            viewer.done.set()

    async def serve(self, receive: Receive, send: Send) -> None:
        viewer = Viewer(send)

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
