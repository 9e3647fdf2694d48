"""Gathers a table's bets on the event loop, and crosses to a thread once for each batch."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest

from config.server import gathered_bets
from config.server.bridge import IDLE_SECONDS, Bridge, Message, Receive, Send, refuse_as_busy
from config.server.gathered_bets import Answer

LARGEST_FORM = 4_096  # bytes; the page's is about 400
LARGEST_BATCH = 200  # the most that a cash-out waits for
PACE_SECONDS = 0.05  # from one batch to the next, since even the smallest costs as much as 20 bets
# Connections are no bound on these, since a bet stays in line when its client hangs up.
MOST_GATHERED, MOST_ALONE = 5_000, 1_000
FORM = b"application/x-www-form-urlencoded"


class Desk:
    """Takes every POST to one table. What it does not answer itself goes on to Django, unchanged."""

    def __init__(self, slug: str, play: Bridge, lone_bets: Bridge) -> None:
        self.slug, self.play, self.lone_bets = slug, play, lone_bets
        self.thread = ThreadPoolExecutor(1, "bets")
        self.waiting: list[tuple[ASGIRequest, asyncio.Future[Answer | None]]] = []
        self.alone = 0
        self.cash_outs: set[asyncio.Event] = set()
        self.taking: asyncio.Task[None] | None = None

    async def serve(self, scope: Message, receive: Receive, send: Send) -> None:
        body, receive = await _small_form(scope, receive)
        try:
            request = ASGIRequest(scope, BytesIO(body))
            action = request.POST.get("action") if body else None
            takes_json = gathered_bets.takes_json(request)
        except (BadRequest, SuspiciousOperation, ValueError):
            action = None
        if action in ("cashout", "withdraw"):
            await self._ahead_of_bets(scope, receive, send)
        elif action != "start":
            await self.play(scope, receive, send)
        elif takes_json and len(self.waiting) >= MOST_GATHERED:
            await refuse_as_busy(scope, send, len(self.waiting))
        elif takes_json and (answer := await self._gathered(request)):
            status, headers, content = answer
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": content})
        elif self.alone >= MOST_ALONE:
            await refuse_as_busy(scope, send, self.alone)
        else:
            self.alone += 1
            try:
                await self.lone_bets(scope, receive, send)
            finally:
                self.alone -= 1

    async def _ahead_of_bets(self, scope: Message, receive: Receive, send: Send) -> None:
        answered = asyncio.Event()

        async def answer(message: Message) -> None:
            answered.set()  # before a slow client can keep anyone waiting
            await send(message)

        self.cash_outs.add(answered)
        try:
            await self.play(scope, receive, answer)
        finally:
            answered.set()
            self.cash_outs.remove(answered)

    def _gathered(self, request: ASGIRequest) -> asyncio.Future[Answer | None]:
        answer = asyncio.get_running_loop().create_future()
        self.waiting.append((request, answer))
        if self.taking is None or self.taking.done():
            self.taking = asyncio.create_task(self._take_batches())
        return answer

    async def _take_batches(self) -> None:
        loop = asyncio.get_running_loop()
        while self.waiting:
            # Only those that are here now, so that a stream of them cannot keep the bets out.
            for answered in list(self.cash_outs):
                await answered.wait()
            batch = self.waiting[:LARGEST_BATCH]
            requests = [request for request, _ in batch]
            next_at = loop.time() + PACE_SECONDS
            taking = loop.run_in_executor(self.thread, gathered_bets.answers, self.slug, requests)
            await asyncio.wait([taking])
            del self.waiting[: len(batch)]
            for place, (_, answer) in enumerate(batch):
                if answer.cancelled():
                    continue
                if error := taking.exception():
                    answer.set_exception(error)
                else:
                    answer.set_result(taking.result()[place])
            await asyncio.sleep(next_at - loop.time())


async def _small_form(scope: Message, receive: Receive) -> tuple[bytes, Receive]:
    """The body, if it is a small form and has all come, and a `receive` that starts from the top."""
    headers = dict(scope["headers"])
    size = int(headers.get(b"content-length", 0))
    if not (0 < size <= LARGEST_FORM and headers.get(b"content-type", b"").startswith(FORM)):
        return b"", receive
    read: deque[Message] = deque()
    stalled = False

    async def again() -> Message:
        if stalled:
            raise TimeoutError
        return read.popleft() if read else await receive()

    try:
        async with asyncio.timeout(IDLE_SECONDS):
            while not read or read[-1].get("more_body"):
                read.append(await receive())
    except TimeoutError:
        stalled = True
    whole = not stalled and read[-1]["type"] == "http.request"
    return b"".join(message["body"] for message in read) if whole else b"", again
