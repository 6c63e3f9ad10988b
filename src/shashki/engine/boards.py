"""Between the positions and moves of `rules` and the kernel's numbers. It loads no Numba."""

from collections.abc import Iterable

from shashki.engine.kernel.layout import BIT_OF, BLACK, END_SHIFT, KING_SHIFT, TAKEN_SHIFT, WHITE
from shashki.rules import Color, Move, Position

_KING_FLAG = 1 << KING_SHIFT


def bitboards(position: Position) -> tuple[int, int, int, int]:
    """The kernel's `own`, `foe`, `kings` and `side`. The rules lay their bits out in the same way."""
    return *position._sides(), position._kings, WHITE if position.turn is Color.WHITE else BLACK


def encode(position: Position, move: Move) -> int:
    """The kernel's number for a legal move."""
    return _without_king(move) | (_KING_FLAG if position.after(move)._kings & move._end else 0)


def decode_line(position: Position, numbers: Iterable[int]) -> tuple[Move, ...]:
    """The moves of a line that the kernel found."""
    moves = []
    for number in numbers:
        moves.append(
            next(move for move in position.legal_moves() if _without_king(move) == number & ~_KING_FLAG)
        )
        position = position.after(moves[-1])
    return tuple(moves)


def _without_king(move: Move) -> int:
    return BIT_OF[move.start] | BIT_OF[move.end] << END_SHIFT | move._taken << TAKEN_SHIFT
