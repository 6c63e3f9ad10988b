"""The "a win is close" exception to the two shortest draw counts."""

from functools import cache

from shashki.rules.position import Position

CLOSE_PLIES = 10


def win_is_close(position: Position) -> bool:
    """Whether either side can force a win within `CLOSE_PLIES` plies."""

    @cache
    def wins(position: Position, plies: int) -> bool:
        return plies > 0 and any(loses(position.after(move), plies - 1) for move in position.legal_moves())

    @cache
    def loses(position: Position, plies: int) -> bool:
        return all(plies > 0 and wins(position.after(move), plies - 1) for move in position.legal_moves())

    return wins(position, CLOSE_PLIES - 1) or loses(position, CLOSE_PLIES)
