"""Scores from the endgame tables."""

from shashki.engine.kernel.jit import Record, inlined
from shashki.engine.kernel.scores import INFINITE, WIN
from shashki.engine.kernel.tables import DRAWN, NOT_STORED, table_plies

#: No score: the position must be searched.
UNKNOWN = INFINITE + 1


@inlined
def table_score(state: Record, ply: int, own: int, foe: int, kings: int, side: int) -> int:
    """The tables assume fresh draw counts. That is right, since a search enters them by a capture."""
    plies = table_plies(state.tables_address, own, foe, kings, side)
    if plies == NOT_STORED:
        return UNKNOWN
    if plies == DRAWN:
        return 0
    return WIN - ply - plies if plies & 1 else ply + plies - WIN
