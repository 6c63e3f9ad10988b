"""Which move to try next: the table's, then the biggest capture, or the quiet move that has done best."""

from shashki.engine.kernel.board import end_of, start_of, taken_by
from shashki.engine.kernel.hashing import MOVE_MASK
from shashki.engine.kernel.jit import Record, inlined
from shashki.engine.kernel.layout import BITS, KING_SHIFT
from shashki.engine.kernel.machine import popcount
from shashki.engine.kernel.parts import HISTORY

_HISTORY_SHIFT = 14
_FIRST = 1 << 30


@inlined
def _slot(move: int) -> int:
    return start_of(move) * BITS + end_of(move)


@inlined
def rank_captures(state: Record, at: int, end: int, kings: int, hashed: int) -> None:
    for index in range(at, end):
        move = state.stack.moves[index]
        taken = taken_by(move)
        gain = 2 * popcount(taken) + 2 * popcount(taken & kings) + ((move >> KING_SHIFT) & 1)
        state.ranks[index] = _FIRST if move & MOVE_MASK == hashed else gain


@inlined
def rank_quiet_moves(state: Record, at: int, end: int, side: int, hashed: int) -> None:
    for index in range(at, end):
        move = state.stack.moves[index]
        history = state.history[side, _slot(move)]
        state.ranks[index] = _FIRST if move & MOVE_MASK == hashed else history


@inlined
def pick_move(state: Record, at: int, end: int) -> int:
    """Bring the best move of those from `at` on to `at`, and return it."""
    packed = -(1 << 62)
    for index in range(at, end):
        packed = max(packed, (state.ranks[index] << 16) | index)
    best = packed & 0xFFFF
    move: int = state.stack.moves[best]
    state.stack.moves[best], state.ranks[best] = state.stack.moves[at], state.ranks[at]
    state.stack.moves[at], state.ranks[at] = move, packed >> 16
    return move


@inlined
def _nudged(value: int, bonus: int) -> int:
    """Move a history value by `bonus`, the less the nearer it is to its limit."""
    return value + bonus - ((value * abs(bonus)) >> _HISTORY_SHIFT)


@inlined
def learn_from_cutoff(state: Record, at: int, cutting: int, side: int, depth: int) -> None:
    """Reward the quiet move at `cutting`, and punish those that were tried before it."""
    size = min(240 * depth, 2400) if state.parts & HISTORY else 0
    for index in range(at, cutting + 1):
        slot = _slot(state.stack.moves[index])
        state.history[side, slot] = _nudged(state.history[side, slot], size if index == cutting else -size)
