"""The engine's end of Hub."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import metadata
from typing import BinaryIO

from shashki.engine import Engine
from shashki.engine.engine import MAX_HASH_MB, MAX_THREADS
from shashki.engine.hub.agenda import Agenda, Search, Task
from shashki.engine.hub.limits import Limits, whole_number
from shashki.engine.hub.lines import MAX_LINE, HubError, quoted, read_line, write_line
from shashki.engine.hub.notation import read_move, read_position
from shashki.engine.hub.preparation import Preparation
from shashki.engine.hub.thinking import MODES, Thinking
from shashki.engine.levels import FULL_STRENGTH
from shashki.rules import Game, Position, ShashkiError, Variant

Arguments = dict[str, str]

#: The whole-number parameters, each with its highest value.
HIGHEST = {"level": FULL_STRENGTH, "threads": MAX_THREADS, "hash": MAX_HASH_MB}


class Session:
    """Checks each line as it comes, and leaves the engine's work to an agenda.

    A line that is refused gets an `error`, and changes nothing.
    """

    def __init__(self, say: Callable[[str], None], variant: Variant, numbers: dict[str, int]) -> None:
        self._say = say
        self._variant = variant
        self._numbers = numbers
        self._limits = Limits(seconds=1.0)
        self._level_is_open = False
        self._agenda = Agenda(say)
        self._preparation = Preparation()
        self._init_seen = False
        self._thinking: Thinking | None = None
        # The same search, until a command waits for it. From then on, only `stop` cuts it short.
        self._unawaited: Thinking | None = None
        self._game = Game(Position.start(variant))
        # The words of the last `pos`, so that the next need play only its new moves.
        self._words: list[str] = []
        self._while_thinking: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "ping": self._agenda.ping,
            "ponder-hit": self._ponder_hit,
            "stop": lambda: _stop(self._thinking),
        }
        self._between_searches: dict[str, Callable[[Arguments], Task | None]] = {
            "hub": lambda _: partial(self._introduce, self._variant, dict(self._numbers)),
            "set-param": self._set_param,
            "init": self._init,
            "new-game": lambda _: self._preparation.new_game,
            "pos": self._pos,
            "level": self._level,
            "go": self._go,
        }

    def obey(self, text: str) -> bool:
        """Act on a line, and tell whether to go on."""
        try:
            command, arguments = read_line(text)
            if command == "quit":
                _stop(self._unawaited)
                return False
            if command in self._while_thinking:
                self._while_thinking[command]()
            elif command in self._between_searches:
                earlier = self._thinking
                task = self._between_searches[command](arguments)
                # Only now is the line known to be right.
                _stop_if_endless(earlier)
                self._unawaited = None if self._thinking is earlier else self._thinking
                if task:
                    self._agenda.add(task)
            else:
                raise HubError(f"{quoted(command)} is no command")
        except (HubError, ShashkiError, MemoryError) as error:
            self._agenda.add(write_line("error", message=error))
        return True

    def close(self) -> None:
        """Finish what has been asked for."""
        _stop_if_endless(self._thinking)
        self._agenda.close(self._unawaited)

    def _ponder_hit(self) -> None:
        if self._thinking:
            self._thinking.ponder_hit()

    def _introduce(self, variant: Variant, numbers: dict[str, int]) -> None:
        version = None
        with suppress(metadata.PackageNotFoundError):
            version = metadata.version("shashki")
        self._say(write_line("id", name="shashki", version=version))
        self._say(write_line("param", name="variant", value=variant, type="enum", values=" ".join(Variant)))
        for name, highest in HIGHEST.items():
            self._say(write_line("param", name=name, value=numbers[name], type="int", min=1, max=highest))
        self._say("wait")

    def _set_param(self, arguments: Arguments) -> Task | None:
        name, value = _required(arguments, "name").lower(), _required(arguments, "value").lower()
        if name == "variant":
            if value not in list(Variant):
                raise HubError(f"{quoted(value)} is no variant: use {' or '.join(Variant)}")
            if value != self._variant:
                self._variant = Variant(value)
                self._game, self._words = Game(Position.start(value)), []
        elif name in HIGHEST:
            self._numbers[name] = whole_number(name, value, 1, HIGHEST[name])
        else:
            raise HubError(f"{quoted(name)} is no parameter: there are variant, {', '.join(HIGHEST)}")
        return self._preparer() if self._init_seen else None

    def _init(self, _: Arguments) -> Task:
        self._init_seen = True
        prepare = self._preparer()

        def get_ready() -> None:
            prepare()
            self._say("ready")

        return get_ready

    def _pos(self, arguments: Arguments) -> None:
        words = [_required(arguments, "pos"), *arguments.get("moves", "").split()]
        known = len(self._words)
        if known and words[:known] == self._words:
            game = self._game.copy()
        else:
            game, known = Game(read_position(words[0], self._variant)), 1
        for word in words[known:]:
            game.push(read_move(word, game.position))
            # The interface is the referee. If it plays on past a draw, the counts start again.
            if game.outcome and not game.outcome.winner:
                game = Game(game.position)
        self._game, self._words, self._level_is_open = game, words, False

    def _level(self, arguments: Arguments) -> None:
        limits = Limits.read(arguments)
        # The protocol lets a depth and a time for one search come on separate lines.
        if self._level_is_open and limits != Limits():
            old = self._limits
            limits = Limits(
                limits.seconds or old.seconds, limits.depth or old.depth, limits.nodes or old.nodes
            )
        self._limits, self._level_is_open = limits, True

    def _go(self, arguments: Arguments) -> Task:
        mode = next((mode for mode in MODES if mode in arguments), None)
        if mode is None:
            raise HubError(f"go needs one of {', '.join(MODES)}")
        if self._game.outcome:
            raise HubError("the game is over: the side to move has no move")
        self._level_is_open = False
        self._thinking = Thinking(self._game, self._numbers["level"], self._limits, mode, self._say)
        return Search(self._thinking, self._preparer())

    def _preparer(self) -> Callable[[], Engine]:
        """Bound to the parameters as they are now: later lines may change them before it is called."""
        numbers = self._numbers
        return partial(self._preparation.engine, self._variant, numbers["threads"], numbers["hash"])


def serve(source: BinaryIO, sink: BinaryIO, variant: Variant, numbers: dict[str, int]) -> None:
    """Speak Hub until `quit` or the end of `source`. `numbers` has a value for each name in `HIGHEST`."""
    speaking = threading.Lock()

    def say(line: str) -> None:
        # If the interface has gone, the end of its input follows.
        with speaking, suppress(OSError):
            sink.write(line.encode("ascii", "backslashreplace") + b"\n")
            sink.flush()

    session = Session(say, variant, numbers)
    for line in _lines(source):
        if not session.obey(line):
            break
    session.close()


def _lines(source: BinaryIO) -> Iterator[str]:
    """Each line; of one that is too long, only enough to tell."""
    while line := source.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE + 1)
        # One character to a byte keeps a line that was cut short too long.
        yield line.decode("latin-1" if len(line) > MAX_LINE else "utf-8-sig", "replace")


def _stop(thinking: Thinking | None) -> None:
    if thinking:
        thinking.stop()


def _stop_if_endless(thinking: Thinking | None) -> None:
    if thinking and thinking.endless:
        thinking.stop()


def _required(arguments: Arguments, name: str) -> str:
    if not arguments.get(name):
        raise HubError(f"{name}= is missing")
    return arguments[name]
