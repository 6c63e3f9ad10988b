"""One search in a thread of its own, from `go` to `done`."""

import threading
from collections.abc import Callable

from shashki.engine import Analysis, Engine
from shashki.engine.hub.limits import Limits
from shashki.engine.hub.lines import write_line
from shashki.engine.hub.notation import write_move
from shashki.rules import Game, Move

MODES = ("think", "ponder", "analyze")

#: A shorter search reports only at its end: nobody could read more, and reporting takes from its time.
_REPORTED_SECONDS = 0.25
#: Clients read a score near this many men as a win, a hundredth less for each ply that it takes.
_WON = 100


class Thinking:
    """A running search. It always ends by saying `done`, or `error`."""

    def __init__(
        self, engine: Engine, game: Game, level: int, limits: Limits, mode: str, say: Callable[[str], None]
    ) -> None:
        self._engine, self._game, self._level, self._limits, self._mode = engine, game, level, limits, mode
        self._say = say
        self._pondering = mode == "ponder"
        self._stop = threading.Event()
        self._timer: threading.Timer | None = None
        self._reported: Analysis | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def ponder_hit(self) -> None:
        """The expected move was played, so the clock runs from now."""
        if self._pondering and self._limits.seconds:
            self._timer = threading.Timer(self._limits.seconds, self._stop.set)
            self._timer.daemon = True
            self._timer.start()
        self._pondering = False

    def finish(self, patience: float | None) -> None:
        """Wait for `done`. The search is stopped after `patience` seconds, or at once if it has no end."""
        if not self._pondering and self._limits != Limits():
            self._thread.join(patience)
        self._stop.set()
        self._thread.join()
        if self._timer:
            self._timer.cancel()

    def _run(self) -> None:
        try:
            moves = self._written(self._search()[:2])
        except Exception as error:
            self._say(write_line("error", message=f"the search failed: {error!r}"))
        else:
            self._say(write_line("done", **dict(zip(("move", "ponder"), moves, strict=False))))

    def _search(self) -> tuple[Move, ...]:
        moves = self._game.position.legal_moves()
        if len(moves) == 1 and self._mode != "analyze":
            return moves
        seconds = None if self._mode == "ponder" else self._limits.seconds
        found = self._engine.analyse(
            self._game,
            time=seconds,
            depth=self._limits.depth,
            nodes=self._limits.nodes,
            level=self._level,
            on_progress=self._report if seconds is None or seconds >= _REPORTED_SECONDS else None,
            stop=self._stop,
        )
        self._report(found)
        return found.pv

    def _report(self, found: Analysis) -> None:
        if found == self._reported:
            return
        self._reported = found
        men = found.score / 100
        if found.plies is not None:
            men = (_WON - found.plies / 100) * (1 if found.score > 0 else -1)
        self._say(
            write_line(
                "info",
                depth=found.depth,
                score=f"{men:.2f}",
                nodes=found.nodes,
                time=f"{found.seconds:.3f}",
                nps=f"{found.nodes / max(found.seconds, 1e-6) / 1e6:.1f}",
                pv=" ".join(self._written(found.pv)),
            )
        )

    def _written(self, moves: tuple[Move, ...]) -> list[str]:
        return [write_move(move, self._game.start.variant) for move in moves]
