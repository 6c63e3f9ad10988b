"""A guest who behaves as the game page does: writes by POST, sent until answered, and news by socket."""

import asyncio
import json
import re
import time
from contextlib import suppress

from benchmarks.load.wire import Http, Socket

#: Seconds: for one answer, for a socket to say anything, between tries, and before giving up altogether.
ANSWER_WITHIN, SILENCE, RETRY_AFTER, GIVE_UP_AFTER = 8, 8, 0.2, 90

_CHANGE = re.compile(rb'\{"type":"change","version":(\d+),"ply":\d+,"kind":"\w+","by":[^,]+,"move":([^,]+),')
_LEGAL = re.compile(rb'"legal":(\[.*?\])')


class Player:
    def __init__(self, crowd):
        self.token = None
        self._crowd = crowd
        self._http = None
        self._following = None
        self._news = asyncio.Event()

    async def call(self, path, method="POST", **fields):
        """The answer's body. Whatever the network or a 5xx of the moment spoils is sent again."""
        body = json.dumps(fields) if fields else ""
        began, patience = time.monotonic(), GIVE_UP_AFTER
        while time.monotonic() < began + patience:
            try:
                status, answer = await self._request(method, path, body)
            except OSError as error:
                trouble = type(error).__name__
            else:
                if status == 200:
                    return answer
                assert status in (502, 503, 504), (path, status, answer)
                trouble = json.loads(answer)["code"] if answer.startswith(b"{") else str(status)
            self._crowd.retries[trouble] += 1
            self._hang_up()
            if trouble == "server_full":
                # That is the server doing its job, and it lasts as long as the overload does.
                patience = 10 * GIVE_UP_AFTER
                await asyncio.sleep(5)
            await asyncio.sleep(RETRY_AFTER)
        raise TimeoutError(f"{method} {path} was never answered: {trouble}")

    def follow(self, game_id, version):
        """Keep a socket open on a game, from the change after this version."""
        self.leave()
        #: Every move that the socket has told of, and when it last told of one.
        self.heard, self.heard_at = [], 0.0
        #: The last message that had the whole game, and the count of moves in it.
        self._latest, self._plies = None, -1
        self._version, self._fault = version, None
        self._following = asyncio.create_task(self._keep_socket(game_id))

    async def sees(self, plies):
        """Wait to be shown the game with at least so many moves made. Returns its legal moves."""
        async with asyncio.timeout(GIVE_UP_AFTER):
            while self._plies < plies and not self._fault:
                self._news.clear()
                await self._news.wait()
        assert not self._fault, self._fault
        return json.loads(_LEGAL.search(self._latest)[1])

    def leave(self):
        if self._following:
            self._following.cancel()

    def close(self):
        self.leave()
        self._hang_up()

    async def _request(self, method, path, body):
        crowd = self._crowd
        if self._http is None and crowd.spare_connections:
            self._http = crowd.spare_connections.pop()
        async with asyncio.timeout(ANSWER_WITHIN):
            if self._http is None or not self._http.is_open:
                self._http = await Http.open(crowd.any_port())
            answer = await self._http.request(method, path, self.token, body)
        if crowd.plan.roaming:
            self._hang_up()
        elif crowd.plan.pooled:
            crowd.spare_connections.append(self._http)
            self._http = None
        return answer

    def _hang_up(self):
        if self._http:
            self._http.close()
        self._http = None

    async def _keep_socket(self, game_id):
        while True:
            with suppress(OSError):
                path = f"/games/{game_id}/socket?since={self._version}&beat=true"
                socket = await Socket.open(self._crowd.any_port(), path, self.token, self._on_message)
                try:
                    self._spoke_at = time.monotonic()
                    while (
                        not socket.closed.done() and (left := self._spoke_at + SILENCE - time.monotonic()) > 0
                    ):
                        await asyncio.wait([socket.closed], timeout=left)
                finally:
                    socket.close()
            self._crowd.retries["socket"] += 1
            await asyncio.sleep(RETRY_AFTER)

    def _on_message(self, message):
        self._spoke_at = time.monotonic()
        if not (change := _CHANGE.match(message)):
            return
        if int(change[1]) != self._version + 1:
            self._fault = f"after version {self._version} came {message[:100]}"
        self._version += 1
        if change[2] != b"null":
            self.heard.append(change[2][1:-1].decode())
            self.heard_at = self._spoke_at
        if not message.endswith(b'"game":null}'):
            self._latest, self._plies = message, len(self.heard)
        self._news.set()
