"""The socket, which only pushes. It holds a version and no queue, so a slow reader costs nothing."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from shashki.play.refusals import Code, Refusal
from shashki.service.live_game import LiveGame
from shashki.web.api.access import address_of, site_of, visitor
from shashki.web.api.views import Reader

#: The key in a socket's ASGI state of a function that tells its round trip, in milliseconds.
ROUND_TRIP = "round_trip"
#: Seconds of silence after which a beat is sent.
BEAT_AFTER = 4.0

router = APIRouter()


@router.websocket("/games/{id}/socket")
async def socket(websocket: WebSocket, id: str) -> None:
    site = site_of(websocket)
    with suppress(WebSocketDisconnect):
        try:
            reader = Reader(websocket, await visitor(websocket))
            since, wants_beats = _options(websocket)
            with site.limits.connection(reader.guest_id, address_of(websocket)):
                live = await site.games.get(id)
                await websocket.accept()
                await _Feed(websocket, reader, live, since, wants_beats).run()
        except Refusal as refusal:
            await _refuse(websocket, refusal.code)


class _Feed:
    def __init__(
        self, websocket: WebSocket, reader: Reader, live: LiveGame, since: int | None, beats: bool
    ) -> None:
        self._websocket, self._reader, self._live, self._wants_beats = websocket, reader, live, beats
        self._site = site_of(websocket)
        self._sent = live.version - 1 if since is None or since > live.version else max(0, since)
        self._woken = asyncio.Event()
        self._beat_due = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._told: object = None

    async def run(self) -> None:
        round_trip: Callable[[], int] = self._websocket.scope["state"].get(ROUND_TRIP, int)
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _: self._woken.set())
        try:
            with self._live.watched(self._woken.set):
                # A watcher who takes a room's free seat is a player from then on.
                while not listening.done():
                    seats = len(self._live.state.seats)
                    with self._site.presence.attending(self._live, self._reader.guest_id, round_trip):
                        while not listening.done() and seats == len(self._live.state.seats):
                            await self._push()
                            await self._woken.wait()
                            self._woken.clear()
        finally:
            listening.cancel()
            if self._timer:
                self._timer.cancel()

    async def _listen(self) -> None:
        while (await self._websocket.receive())["type"] != "websocket.disconnect":
            pass

    async def _push(self) -> None:
        live = self._live
        while self._sent < live.version:
            for logged in await self._site.games.log_after(live, self._sent):
                if logged.version == live.version and self._told is not None:
                    self._note_told()
                await self._send(self._reader.change(live, logged))
                self._sent = logged.version
        if not self._wants_beats:
            return
        if time.monotonic() >= self._beat_due or self._told != self._circumstances():
            self._note_told()
            await self._send(self._reader.beat(live))
        if self._timer is None:
            wait = max(0.01, self._beat_due - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(wait, self._on_timer)

    async def _send(self, text: str) -> None:
        try:
            await self._websocket.send_text(text)
        except RuntimeError:
            # The server has closed the socket itself, and the listener has yet to hear of it.
            raise WebSocketDisconnect from None

    def _on_timer(self) -> None:
        self._timer = None
        self._woken.set()

    def _note_told(self) -> None:
        self._told, self._beat_due = self._circumstances(), time.monotonic() + BEAT_AFTER

    def _circumstances(self) -> object:
        """What a reader must hear of although the version is the same."""
        live, site = self._live, self._site
        if not live.state.on_two_devices:
            return site.engines.state
        return [site.presence.gone_since(live.state, live.attendance, color) for color in live.state.seats]


def _options(websocket: WebSocket) -> tuple[int | None, bool]:
    query = websocket.query_params
    try:
        since = int(query["since"]) if "since" in query else None
    except ValueError:
        raise Refusal(Code.INVALID_REQUEST, field="since", why="it must be a version") from None
    return since, query.get("beat") in ("true", "1")


async def _refuse(websocket: WebSocket, code: Code) -> None:
    """A browser learns nothing from a failed handshake, so only those who are not to be trusted get one."""
    with suppress(RuntimeError):
        if code not in (Code.BAD_ORIGIN, Code.NO_GUEST) and websocket.application_state.name == "CONNECTING":
            await websocket.accept()
        await websocket.close(4000 + code.status, code.value)
