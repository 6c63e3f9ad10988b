"""Iterative deepening over the kernel: several lines, several threads, and the clock."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import perf_counter
from typing import NamedTuple

from shashki.engine.analysis import Analysis, Line, hundredths
from shashki.engine.boards import bitboards, decode_line, encode
from shashki.engine.kernel import parts
from shashki.engine.kernel.jit import Record
from shashki.engine.kernel.root import play, search_root, set_root
from shashki.engine.kernel.scores import MAX_DEPTH, PROVEN, WIN
from shashki.engine.kernel.table_layout import MAX_PIECES
from shashki.engine.weights import shipped_network
from shashki.engine.workspace import NO_NODE_LIMIT, Workspace
from shashki.rules import Game, Move, Variant

#: The first depth is finished whatever the limits, so that there is a move. Only positions crowded with
#: kings need this many nodes for it.
_FIRST_DEPTH_NODES = 50_000
#: How often a caller's stop event, or Ctrl-C, is looked at, in seconds.
_POLL = 0.004


class Request(NamedTuple):
    """What to search, and how far. `started` and `deadline` are `perf_counter` times."""

    game: Game
    moves: Sequence[Move]
    started: float
    deadline: float = math.inf
    depth: int | None = None
    nodes: int | None = None
    lines: int = 1
    parts: int = parts.ALL
    #: The most pieces in an endgame table that may be used.
    tables: int = MAX_PIECES
    stop: Event | None = None


class _Found(NamedTuple):
    depth: int
    lines: list[tuple[int, list[int]]]


class Searcher:
    """Threads that share one transposition table, and otherwise search on their own (lazy SMP)."""

    def __init__(self, threads: int, hash_bytes: int) -> None:
        self._workspace = Workspace(threads, hash_bytes)
        self._variant: Variant | None = None

    def forget(self) -> None:
        self._workspace.forget()

    def prepare(self, variant: Variant) -> None:
        if variant is not self._variant:
            self._workspace.use_network(shipped_network(variant), variant)
            self._variant = variant

    def search(self, request: Request, on_progress: Callable[[Analysis], None] | None = None) -> Analysis:
        """Search on other threads, while this one keeps the time and reports."""
        self._set_up(request)
        news: SimpleQueue[_Found | BaseException | None] = SimpleQueue()
        leader, *helpers = self._workspace.states
        threads = [Thread(target=self._lead, args=(leader, request, news), daemon=True)]
        threads += [Thread(target=_help, args=(state, n), daemon=True) for n, state in enumerate(helpers)]
        found = _Found(0, [])
        try:
            for thread in threads:
                thread.start()
            for found in self._follow(request, news):
                if on_progress:
                    on_progress(self._analysis(request, found))
        finally:
            self._workspace.stop_flag[0] = 1
            for thread in threads:
                if thread.ident:
                    thread.join()
        return self._analysis(request, found)

    def _set_up(self, request: Request) -> None:
        game, workspace = request.game, self._workspace
        self.prepare(game.position.variant)
        workspace.stop_flag[0] = 0
        workspace.set(
            nodes=0,
            stopped=0,
            parts=request.parts,
            node_limit=min(request.nodes or NO_NODE_LIMIT, NO_NODE_LIMIT) // len(workspace.states),
            tables_pieces=min(workspace.tables.pieces, request.tables),
        )
        # Replaying the longest running count rebuilds them all, and every position that can come again.
        first = len(game.moves) - max((count.plies for count in game.counts), default=0)
        positions = game.positions[first:]
        replayed = [encode(*step) for step in zip(positions, game.moves[first:], strict=False)]
        moves = [encode(game.position, move) for move in request.moves]
        for state in workspace.states:
            set_root(state, *bitboards(positions[0]))
            for move in replayed:
                play(state, move)
            state["root_moves"][: len(moves)] = moves
            state["root_count"] = len(moves)
            state["hash_age"] += 1

    def _follow(self, request: Request, news: SimpleQueue[_Found | BaseException | None]) -> Iterator[_Found]:
        while True:
            left = request.deadline - perf_counter()
            if left <= 0 or (request.stop and request.stop.is_set()):
                self._workspace.stop_flag[0] = 1
                left = _POLL
            try:
                item = news.get(timeout=min(left, _POLL))
            except Empty:
                continue
            if item is None:
                return
            if isinstance(item, BaseException):
                raise item
            yield item

    def _lead(
        self, state: Record, request: Request, news: SimpleQueue[_Found | BaseException | None]
    ) -> None:
        try:
            for found in self._deepen(state, request):
                news.put(found)
        except BaseException as error:
            news.put(error)
        news.put(None)

    def _deepen(self, state: Record, request: Request) -> Iterator[_Found]:
        count = min(request.lines, len(request.moves))
        with self._workspace.unstoppable(state, _FIRST_DEPTH_NODES):
            lines = _search_lines(state, 1, [0] * count)
        yield _Found(1, lines)
        for depth in range(2, min(request.depth or MAX_DEPTH, MAX_DEPTH) + 1):
            deeper = _search_lines(state, depth, [score for score, _ in lines])
            if state["stopped"]:
                # One line may have proved itself at the unfinished depth. Several are compared at one depth.
                if count == 1 and deeper and deeper != lines:
                    yield _Found(depth - 1, deeper)
                return
            lines = deeper
            yield _Found(depth, lines)
            if all(abs(score) > PROVEN and depth >= WIN - abs(score) + 4 for score, _ in lines):
                return

    def _analysis(self, request: Request, found: _Found) -> Analysis:
        position = request.game.position
        lines = tuple(
            Line(hundredths(score, position.variant), decode_line(position, pv)) for score, pv in found.lines
        )
        nodes = sum(int(state["nodes"]) for state in self._workspace.states)
        return Analysis(lines, found.depth, nodes, perf_counter() - request.started)


def _search_lines(state: Record, depth: int, guesses: list[int]) -> list[tuple[int, list[int]]]:
    """The best line, then the best of the other moves, and so on; fewer if the search is stopped."""
    lines = []
    for first, guess in enumerate(guesses):
        if not search_root(state, first, depth, guess):
            break
        lines.append((int(state["score"]), state["pv"][0, : state["pv_length"][0]].tolist()))
    lines.sort(key=lambda line: -line[0])
    state["root_moves"][: len(lines)] = [pv[0] for _, pv in lines]
    return lines


def _help(state: Record, number: int) -> None:
    """Fill the shared table. Every other helper takes two depths at a stride, to stay out of step."""
    for depth in range(2, MAX_DEPTH, 2 - number % 2):
        search_root(state, 0, depth, int(state["score"]))
        if state["stopped"]:
            return
