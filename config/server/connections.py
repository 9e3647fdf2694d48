"""A deadline for a request's headers. uvicorn has one only for the silence after an answer."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from config.server.bridge import IDLE_SECONDS


class HttpConnection(HttpToolsProtocol):
    _dropping: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._await_headers()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_headers(self) -> None:
        """A trickle of bytes does not move the deadline."""
        if self._dropping is None and (self.cycle is None or self.cycle.response_complete):
            self._dropping = self.loop.call_later(IDLE_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._dropping:
            self._dropping.cancel()
            self._dropping = None
