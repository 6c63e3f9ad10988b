"""Uvicorn's WebSocket protocol, with what ASGI leaves out: the round trip, and a limit on all frames."""

import time
import weakref
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from shashki.play.refusals import Code
from shashki.web.api.sockets import ROUND_TRIP

LARGEST_FRAME = 1024
FRAMES_AT_ONCE, FRAMES_A_SECOND = 30, 5
#: Seconds. Together they find a dead connection within ten.
PING_EVERY, PONG_WITHIN = 4.0, 5.5


class SocketProtocol(WebSocketsSansIOProtocol):
    _frames_paid_until = 0.0

    def handle_connect(self, event: Any) -> None:
        # Weak, or a closed socket would wait for a full collection.
        protocol = weakref.proxy(self)
        self.app_state = {**self.app_state, ROUND_TRIP: lambda: round(protocol.last_ping_rtt * 1000)}
        super().handle_connect(event)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser refers back to its owner too.
        self.conn.parser.close()

    def handle_text(self, event: Any) -> None:
        if self._admit_frame():
            super().handle_text(event)

    def handle_bytes(self, event: Any) -> None:
        if self._admit_frame():
            super().handle_bytes(event)

    def handle_cont(self, event: Any) -> None:
        if self._admit_frame():
            super().handle_cont(event)

    def handle_ping(self) -> None:
        if self._admit_frame():
            super().handle_ping()

    def handle_pong(self, event: Any) -> None:
        if self._admit_frame():
            super().handle_pong(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing waits until all is written, which for a reader who has stopped is never.
        self.transport.abort()

    def _admit_frame(self) -> bool:
        now = time.monotonic()
        self._frames_paid_until = max(now, self._frames_paid_until) + 1 / FRAMES_A_SECOND
        if self._frames_paid_until - now <= FRAMES_AT_ONCE / FRAMES_A_SECOND:
            return True
        if not self.close_sent:
            self.close_sent = True
            self.conn.fail(4000 + Code.RATE_LIMITED.status, Code.RATE_LIMITED.value)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.transport.close()
        return False
