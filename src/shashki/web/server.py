"""Running the site under uvicorn."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn

from shashki.service.settings import Settings
from shashki.service.site import Site
from shashki.web.app import create_app
from shashki.web.listening import allow_many_connections, network_url
from shashki.web.socket_protocol import LARGEST_FRAME, PING_EVERY, PONG_WITHIN, SocketProtocol


def serve(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until told to stop. Raises `CannotOpenError` if the database is of no use."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    allow_many_connections()
    site = Site(settings)
    config = uvicorn.Config(
        create_app(site, network_url(listener)),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=4096,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        # Longer than a player thinks, so that a move seldom waits for a new connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
        ws=SocketProtocol,
        ws_max_size=LARGEST_FRAME,
        ws_ping_interval=PING_EVERY,
        ws_ping_timeout=PONG_WITHIN,
        # Compression would cost each socket more memory than its game takes.
        ws_per_message_deflate=False,
    )
    # Once it has shut down, uvicorn raises the signal again; being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    _Server(config, site, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._site, self._on_ready = site, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            # All that is loaded by now lives for good, and need not be walked at each collection.
            gc.freeze()
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.release()
        await super().shutdown(sockets)
