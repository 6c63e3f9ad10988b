"""A TCP proxy in front of the test's own server, which misbehaves as networks do."""

import asyncio
import contextlib
import threading

REFUSAL = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Proxy:
    """Set an attribute, and the fault holds from then on."""

    def __init__(self, server_port):
        #: Seconds added to every chunk, each way.
        self.delay = 0.0
        #: Requests that hold these bytes never reach the server.
        self.drops_requests = None
        #: Requests that hold these bytes reach the server, and their answers are lost.
        self.drops_answers = None
        self.blocks_sockets = False
        #: The first line of every request that was passed on, and of every one that was not.
        self.passed = []
        self.dropped = []
        self._server_port = server_port
        self._state = "up"
        self._links = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def cut(self):
        """Closes every connection, and each new one."""
        self._state = "cut"
        self._run(self._close_links())

    def freeze(self):
        """Passes nothing and closes nothing, as when a phone leaves its network."""
        self._state = "frozen"
        for link in list(self._links):
            link.dead = True

    def mend(self):
        """New connections work again. Those that were frozen stay dead."""
        self._state = "up"
        self.drops_requests = self.drops_answers = None

    def close(self):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close_links(self):
        tasks = [link.task for link in self._links]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, browser_in, browser_out):
        link = _Link(asyncio.current_task(), dead=self._state == "frozen")
        self._links.add(link)
        writers, pumps = [browser_out], []
        try:
            with contextlib.suppress(OSError, asyncio.CancelledError):
                if self._state == "cut":
                    return
                server_in, server_out = await asyncio.open_connection("127.0.0.1", self._server_port)
                writers.append(server_out)
                pumps.append(asyncio.create_task(self._requests(link, browser_in, server_out, browser_out)))
                pumps.append(asyncio.create_task(self._answers(link, server_in, browser_out)))
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for pump in pumps:
                pump.cancel()
            for writer in writers:
                writer.close()
            await asyncio.gather(*pumps, return_exceptions=True)
            self._links.discard(link)

    async def _requests(self, link, browser_in, server_out, browser_out):
        while chunk := await browser_in.read(65536):
            if self.blocks_sockets and b"upgrade: websocket" in chunk.lower():
                browser_out.write(REFUSAL)
                return
            link.dead |= bool(self.drops_requests and self.drops_requests in chunk)
            link.deaf |= bool(self.drops_answers and self.drops_answers in chunk)
            if chunk.startswith((b"GET ", b"POST ", b"DELETE ")):
                (self.dropped if link.dead else self.passed).append(chunk.partition(b"\r")[0].decode())
            if not link.dead:
                await asyncio.sleep(self.delay)
                server_out.write(chunk)

    async def _answers(self, link, server_in, browser_out):
        with contextlib.suppress(OSError):
            while chunk := await server_in.read(65536):
                if not (link.dead or link.deaf):
                    await asyncio.sleep(self.delay)
                    browser_out.write(chunk)
        if link.dead:
            # Not even the server's goodbye gets through.
            await asyncio.Future()


class _Link:
    def __init__(self, task, dead):
        self.task = task
        self.dead = dead
        self.deaf = False
