"""What a line of play wins, and how much of it a player must see to understand that."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from shashki.rules import Color, Game, Move, Position

if TYPE_CHECKING:
    from threading import Event

    from shashki.engine import Analysis, Engine

#: Captures that are more quiet plies apart than this belong to two different ideas.
_PAUSE = 2
#: A threat, an answer and a second threat and answer may come before the first capture.
_PREPARATION = 4
#: A line of this many plies holds nearly any combination.
_LONG_ENOUGH = 10
#: The limits of a search that only has to find how a known line goes on.
_NODES_TO_GO_ON, _TIME_TO_GO_ON = 5_000, 0.01
#: The least search that finds most combinations. It takes milliseconds, far less than these seconds.
_LEAST_DEPTH, _LEAST_NODES, _LEAST_TIME = 10, 100_000, 1.0


class Combination(NamedTuple):
    """The forcing start of a line. The counts are for the side that makes its first move."""

    moves: tuple[Move, ...]
    #: Pieces taken less pieces given.
    pieces: int
    #: Whether that side gets a king by it: through captures, or with the man that moves first.
    crowns: bool
    takes_king: bool


def thorough(
    engine: Engine,
    game: Game | Position,
    time: float,
    stop: Event | None = None,
    *,
    lines: int = 1,
    only: Sequence[Move] | None = None,
) -> Analysis:
    """A search of `time` seconds, or a little more where a busy machine left it too shallow to trust."""
    found = engine.analyse(game, time=time, lines=lines, only=only, stop=stop)
    if found.depth >= _LEAST_DEPTH or found.nodes >= _LEAST_NODES or found.plies is not None:
        return found
    return engine.analyse(
        game, time=_LEAST_TIME, depth=_LEAST_DEPTH, nodes=_LEAST_NODES, lines=lines, only=only, stop=stop
    )


def combination(position: Position, line: Sequence[Move]) -> Combination:
    """The line up to the last capture or crowning that follows closely on the ones before it.

    It never stops while a capture is pending, so a line that is cut off in mid-exchange wins nothing by it.
    It has no moves if the line starts quietly.
    """
    side, now = position.turn, position
    length, end = 0, position
    quiet, allowed, pending = 0, _PREPARATION, False
    for ply, move in enumerate(line, 1):
        before, now = now, now.after(move)
        if move.is_capture or _kings(now, side) > _kings(before, side):
            quiet, allowed, pending = 0, _PAUSE, True
        elif (quiet := quiet + 1) > allowed:
            break
        if pending and not can_capture(now):
            length, end, pending = ply, now, False
    moves = tuple(line[:length])
    is_one_run = all(earlier.end == later.start for earlier, later in pairwise(moves[::2]))
    is_direct = is_one_run or any(move.is_capture for move in moves)
    return Combination(
        moves,
        pieces=lead(end, side) - lead(position, side),
        crowns=is_direct and _kings(end, side) > _kings(position, side),
        takes_king=_kings(end, side.opponent) < _kings(position, side.opponent),
    )


def completed(engine: Engine, position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """The line, carried on where the search cut it short, as it does on meeting what it already knows."""
    game = Game(position, draw_rules=False)
    for move in line:
        game.push(move)
    while not game.outcome and len(game.moves) < _LONG_ENOUGH:
        for move in engine.analyse(game.position, nodes=_NODES_TO_GO_ON, time=_TIME_TO_GO_ON).pv:
            game.push(move)
    return game.moves


def can_capture(position: Position) -> bool:
    """Whether the side to move has to capture."""
    return any(move.is_capture for move in position.legal_moves())


def lead(position: Position, side: Color) -> int:
    """How many more pieces `side` has than its opponent."""
    return sum(1 if piece.color is side else -1 for piece in position.pieces().values())


def _kings(position: Position, side: Color) -> int:
    return sum(piece.is_king and piece.color is side for piece in position.pieces().values())
