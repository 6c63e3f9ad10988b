"""What a line of play wins, and how much of it a player must see to understand that."""

from collections.abc import Sequence
from typing import NamedTuple

from shashki.rules import Color, Move, Position

#: Captures that are more quiet plies apart than this belong to two different ideas.
_PAUSE = 2
#: A threat, an answer and a second threat and answer may come before the first capture.
_PREPARATION = 4


class Combination(NamedTuple):
    """The forcing start of a line. The counts are for the side that makes its first move."""

    moves: tuple[Move, ...]
    #: Pieces taken less pieces given.
    pieces: int
    #: Whether that side ends it with more kings than it had, or the opponent with fewer.
    crowns: bool
    takes_king: bool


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
    return Combination(
        tuple(line[:length]),
        pieces=lead(end, side) - lead(position, side),
        crowns=_kings(end, side) > _kings(position, side),
        takes_king=_kings(end, side.opponent) < _kings(position, side.opponent),
    )


def can_capture(position: Position) -> bool:
    """Whether the side to move has to capture."""
    return any(move.is_capture for move in position.legal_moves())


def lead(position: Position, side: Color) -> int:
    """How many more pieces `side` has than its opponent."""
    return sum(1 if piece.color is side else -1 for piece in position.pieces().values())


def _kings(position: Position, side: Color) -> int:
    return sum(piece.is_king and piece.color is side for piece in position.pieces().values())
