"""Steps on a bitboard, and what a move does to a position. See `layout` for the bits."""

from shashki.engine.kernel.jit import inlined
from shashki.engine.kernel.layout import (
    BITS,
    END_SHIFT,
    KING_SHIFT,
    RANK_1,
    RANK_8,
    SQUARE_MASK,
    TAKEN_SHIFT,
    WHITE,
)
from shashki.engine.kernel.machine import reverse, rotate


@inlined
def last_rank(side: int) -> int:
    return RANK_8 if side == WHITE else RANK_1


@inlined
def turned(bits: int) -> int:
    """The same pieces, seen from the other side of the board."""
    return rotate(reverse(bits), BITS)


@inlined
def slide(bits: int, empty: int, step: int) -> int:
    """`bits`, and the empty squares that they reach by going on in steps of `step` (±4 or ±5)."""
    bits |= empty & rotate(bits, step)
    empty &= rotate(empty, step)
    bits |= empty & rotate(bits, 2 * step)
    empty &= rotate(empty, 2 * step)
    return bits | (empty & rotate(bits, 4 * step))


@inlined
def make_move(start: int, end: int, is_king: int, taken: int) -> int:
    return start | (end << END_SHIFT) | (is_king << KING_SHIFT) | (taken << TAKEN_SHIFT)


@inlined
def start_of(move: int) -> int:
    return move & SQUARE_MASK


@inlined
def end_of(move: int) -> int:
    return (move >> END_SHIFT) & SQUARE_MASK


@inlined
def taken_by(move: int) -> int:
    return move >> TAKEN_SHIFT


@inlined
def after(own: int, foe: int, kings: int, move: int) -> tuple[int, int, int]:
    """The next position's `own`, `foe` and `kings`: the sides have changed places."""
    start, end, taken = 1 << start_of(move), end_of(move), taken_by(move)
    kings = (kings & ~(start | taken)) | (((move >> KING_SHIFT) & 1) << end)
    return foe ^ taken, own ^ start ^ (1 << end), kings
