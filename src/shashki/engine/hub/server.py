"""The engine's end of Hub."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import metadata
from typing import BinaryIO

from shashki.engine import Engine
from shashki.engine.engine import MAX_HASH_MB, MAX_THREADS
from shashki.engine.hub.limits import Limits, whole_number
from shashki.engine.hub.lines import MAX_LINE, HubError, quoted, read_line, write_line
from shashki.engine.hub.notation import read_move, read_position
from shashki.engine.hub.thinking import MODES, Thinking
from shashki.engine.levels import FULL_STRENGTH
from shashki.rules import Game, Position, ShashkiError, Variant

Arguments = dict[str, str]

#: The whole-number parameters, each with its highest value.
HIGHEST = {"level": FULL_STRENGTH, "threads": MAX_THREADS, "hash": MAX_HASH_MB}
#: At the end of the input, a search may take this much longer, so that commands can be piped in.
_PARTING_SECONDS = 2.0


class Session:
    """Obeys lines one by one. A line that is refused gets an `error`, and changes nothing."""

    def __init__(self, say: Callable[[str], None], variant: Variant, numbers: dict[str, int]) -> None:
        self._say = say
        self._variant = variant
        self._numbers = numbers
        self._limits = Limits(seconds=1.0)
        self._level_is_open = False
        self._engine: Engine | None = None
        self._thinking: Thinking | None = None
        self._game = Game(Position.start(variant))
        # The words of the last `pos`, so that the next need play only its new moves.
        self._words: list[str] = []
        self._while_thinking: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "ping": lambda: self._say("pong"),
            "ponder-hit": self._ponder_hit,
            "stop": lambda: self.finish(0),
        }
        self._between_searches: dict[str, Callable[[Arguments], None]] = {
            "hub": self._introduce,
            "set-param": self._set_param,
            "init": self._init,
            "new-game": self._new_game,
            "pos": self._pos,
            "level": self._level,
            "go": self._go,
        }

    def obey(self, text: str) -> bool:
        """Act on a line, and tell whether to go on."""
        try:
            command, arguments = read_line(text)
            if command == "quit":
                self.finish(0)
                return False
            if command in self._while_thinking:
                self._while_thinking[command]()
            elif command in self._between_searches:
                self.finish(None)
                self._between_searches[command](arguments)
            else:
                raise HubError(f"{quoted(command)} is no command")
        except (HubError, ShashkiError, MemoryError) as error:
            self._say(write_line("error", message=error))
        return True

    def finish(self, patience: float | None) -> None:
        """Let the search end, if there is one."""
        if self._thinking:
            self._thinking.finish(patience)
            self._thinking = None

    def _ponder_hit(self) -> None:
        if self._thinking:
            self._thinking.ponder_hit()

    def _introduce(self, _: Arguments) -> None:
        version = None
        with suppress(metadata.PackageNotFoundError):
            version = metadata.version("shashki")
        self._say(write_line("id", name="shashki", version=version))
        self._say(
            write_line("param", name="variant", value=self._variant, type="enum", values=" ".join(Variant))
        )
        for name, highest in HIGHEST.items():
            self._say(
                write_line("param", name=name, value=self._numbers[name], type="int", min=1, max=highest)
            )
        self._say("wait")

    def _set_param(self, arguments: Arguments) -> None:
        name, value = _required(arguments, "name").lower(), _required(arguments, "value").lower()
        if name == "variant":
            if value not in list(Variant):
                raise HubError(f"{quoted(value)} is no variant: use {' or '.join(Variant)}")
            if value != self._variant:
                self._variant = Variant(value)
                self._game, self._words = Game(Position.start(value)), []
        elif name in HIGHEST:
            number = whole_number(name, value, 1, HIGHEST[name])
            if name != "level" and number != self._numbers[name]:
                self._engine = None
            self._numbers[name] = number
        else:
            raise HubError(f"{quoted(name)} is no parameter: there are variant, {', '.join(HIGHEST)}")

    def _init(self, _: Arguments) -> None:
        self._warm_engine()
        self._say("ready")

    def _new_game(self, _: Arguments) -> None:
        if self._engine:
            self._engine.new_game()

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

    def _go(self, arguments: Arguments) -> None:
        mode = next((mode for mode in MODES if mode in arguments), None)
        if mode is None:
            raise HubError(f"go needs one of {', '.join(MODES)}")
        if self._game.outcome:
            raise HubError("the game is over: the side to move has no move")
        engine = self._warm_engine()
        self._level_is_open = False
        self._thinking = Thinking(engine, self._game, self._numbers["level"], self._limits, mode, self._say)

    def _warm_engine(self) -> Engine:
        if self._engine is None:
            engine = Engine(threads=self._numbers["threads"], hash_mb=self._numbers["hash"])
            engine.warm_up()
            self._engine = engine
        return self._engine


def serve(source: BinaryIO, sink: BinaryIO, variant: Variant, numbers: dict[str, int]) -> None:
    """Speak Hub until `quit` or the end of `source`. `numbers` has a value for each name in `HIGHEST`."""
    speaking = threading.Lock()

    def say(line: str) -> None:
        # If the interface has gone, the end of its input follows.
        with speaking, suppress(OSError):
            sink.write(line.encode("ascii", "backslashreplace") + b"\n")
            sink.flush()

    session = Session(say, variant, numbers)
    if all(map(session.obey, _lines(source))):
        session.finish(_PARTING_SECONDS)


def _lines(source: BinaryIO) -> Iterator[str]:
    """Each line; of one that is too long, only enough to tell."""
    while line := source.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE + 1)
        # One character to a byte keeps a line that was cut short too long.
        yield line.decode("latin-1" if len(line) > MAX_LINE else "utf-8-sig", "replace")


def _required(arguments: Arguments, name: str) -> str:
    if not arguments.get(name):
        raise HubError(f"{name}= is missing")
    return arguments[name]
