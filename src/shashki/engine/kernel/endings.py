"""Scores from the endgame tables."""

from shashki.engine.kernel.jit import Record, inlined
from shashki.engine.kernel.scores import INFINITE

#: No score: the position must be searched.
UNKNOWN = INFINITE + 1


@inlined
def table_score(state: Record, ply: int, own: int, foe: int, kings: int, side: int, left: int) -> int:
    return UNKNOWN
