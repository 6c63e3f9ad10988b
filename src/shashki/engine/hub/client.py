"""The interface's end of Hub: runs an engine as a child process, and asks it for moves."""

from __future__ import annotations

import queue
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from shashki.engine.hub.limits import Limits
from shashki.engine.hub.lines import MAX_LINE, HubError, Line, read_line, write_line
from shashki.engine.hub.notation import read_move, write_move, write_position
from shashki.rules import Game, Move, Variant

#: An engine may compile itself or load tables before it is ready.
_START_SECONDS = 600.0
_GREETING_SECONDS = 60.0
_QUIT_SECONDS = 2.0


class HubClient:
    """One running engine. Every wait has an end, and every fault of the engine's is a `HubError`."""

    def __init__(
        self, command: Sequence[str], variant: Variant, environment: Mapping[str, str] | None = None
    ) -> None:
        self.name = ""
        #: The arguments of the `info` lines of the last search; later ones overwrite earlier.
        self.info: dict[str, str] = {}
        self._variant = variant
        self._lines: queue.SimpleQueue[Line | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=environment,
        )
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._greet()
        except BaseException:
            self.close()
            raise

    def new_game(self) -> None:
        """Tell the engine to forget, and wait until it has, so that no move is charged for that."""
        self._send("new-game", "ping")
        self._until("pong", _GREETING_SECONDS)

    def think(self, game: Game, limits: Limits, patience: float) -> Move:
        """The engine's move, which must come within `patience` seconds."""
        moves = " ".join(write_move(move, self._variant) for move in game.moves)
        self._send(
            write_line("pos", pos=write_position(game.start), moves=moves or None), limits.line(), "go think"
        )
        *before, done = self._until("done", patience)
        self.info = {k: v for line in before if line.command == "info" for k, v in line.arguments.items()}
        return read_move(done.arguments.get("move", ""), game.position)

    def close(self) -> None:
        """End the process: politely, and then by force."""
        assert self._process.stdin
        with suppress(HubError):
            self._send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _greet(self) -> None:
        self._send("hub")
        for command, arguments in self._until("wait", _GREETING_SECONDS):
            if command == "id":
                self.name = f"{arguments.get('name', '')} {arguments.get('version', '')}".strip()
            elif command == "param" and arguments.get("name") == "variant":
                if self._variant not in arguments.get("values", self._variant).split():
                    raise HubError(f"it does not play {self._variant}, only {arguments['values']}")
                self._send(write_line("set-param", name="variant", value=self._variant))
        self._send("init")
        self._until("ready", _START_SECONDS)

    def _send(self, *lines: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines))
            self._process.stdin.flush()
        except (OSError, ValueError):
            raise HubError("it has exited") from None

    def _until(self, command: str, seconds: float) -> list[Line]:
        deadline = time.monotonic() + seconds
        lines: list[Line] = []
        with suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    self._lines.put(None)
                    raise HubError("it has exited")
                if line.command == "error":
                    raise HubError(f"it reports an error: {line.arguments.get('message', '')}")
                lines.append(line)
                if line.command == command:
                    return lines
        raise HubError(f"it did not say `{command}` within {seconds:g} s")

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while text := output.readline(MAX_LINE):
                # Engines print all sorts of things, and the protocol says to pass over them.
                with suppress(HubError):
                    self._lines.put(read_line(text))
        self._lines.put(None)
