"""The line being searched, and the best line found."""

from shashki.engine.kernel.board import after
from shashki.engine.kernel.counts import counts_at, kept_counts
from shashki.engine.kernel.jit import Record, inlined


@inlined
def enter(state: Record, ply: int, own: int, foe: int, kings: int, move: int) -> tuple[int, int, int]:
    """Play `move` from `ply`, and return the position after it."""
    kept = kept_counts(state.counts[ply], kings, move)
    own, foe, kings = after(own, foe, kings, move)
    state.counts[ply + 1] = counts_at(kept, own, foe, kings, state.russian != 0)
    state.played[ply + 1] = move
    return own, foe, kings


@inlined
def extend_pv(state: Record, ply: int, move: int) -> None:
    length = state.pv_length[ply + 1]
    state.pv[ply, 0] = move
    for index in range(length):
        state.pv[ply, index + 1] = state.pv[ply + 1, index]
    state.pv_length[ply] = length + 1
