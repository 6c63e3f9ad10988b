"""The draw table: which counts run in a position, and what restarts them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from shashki.rules.close_wins import win_is_close
from shashki.rules.position import Position
from shashki.rules.squares import LONG_DIAGONAL
from shashki.rules.terms import Reason, Variant

#: The same position, with the same player to move, is a draw when it stands for this time.
REPETITIONS = 3


class DrawCount(NamedTuple):
    """A running count: the game is drawn for `reason` when `plies` reaches `limit`, also in plies."""

    reason: Reason
    plies: int
    limit: int


class DrawRow(NamedTuple):
    """One row of the draw table. A capture restarts every row's count."""

    reason: Reason
    #: The limit, in moves by each side.
    moves: int
    fits: Callable[[Position], bool]
    restarted_by_man_move: bool = False
    restarted_by_crowning: bool = False
    waits_for_close_win: bool = False


def _both_have_kings(position: Position) -> bool:
    return bool(position._white & position._kings and position._black & position._kings)


def _hunt(position: Position) -> tuple[int, int]:
    """The pieces of a side that has a king and faces a lone king, and that king; else no squares."""
    if _both_have_kings(position):
        if position._black.bit_count() == 1:
            return position._white, position._black
        if position._white.bit_count() == 1:
            return position._black, position._white
    return 0, 0


def _two_pieces(position: Position) -> bool:
    return _hunt(position)[0].bit_count() in (1, 2)


def _long_diagonal(position: Position) -> bool:
    hunters, lone_king = _hunt(position)
    return hunters.bit_count() == 3 and bool(lone_king & LONG_DIAGONAL)


def _three_kings(position: Position) -> bool:
    return (_hunt(position)[0] & position._kings).bit_count() >= 3


def _balance(*pieces: int) -> Callable[[Position], bool]:
    return lambda p: _both_have_kings(p) and (p._white | p._black).bit_count() in pieces


#: Where several counts run out on one move, the first row names the draw.
DRAW_TABLE = {
    Variant.RUSSIAN: (
        DrawRow(Reason.TWO_PIECES, 5, _two_pieces, waits_for_close_win=True),
        DrawRow(Reason.LONG_DIAGONAL, 5, _long_diagonal, waits_for_close_win=True),
        DrawRow(Reason.THREE_KINGS, 15, _three_kings),
        DrawRow(Reason.KINGS_ONLY, 15, _both_have_kings, restarted_by_man_move=True),
        DrawRow(Reason.BALANCE, 30, _balance(4, 5), restarted_by_crowning=True),
        DrawRow(Reason.BALANCE, 60, _balance(6, 7), restarted_by_crowning=True),
    ),
    Variant.ENGLISH: (DrawRow(Reason.NO_PROGRESS, 40, _both_have_kings, restarted_by_man_move=True),),
}


def counts_at(
    position: Position, before: Position | None = None, counts: tuple[DrawCount, ...] = ()
) -> tuple[DrawCount, ...]:
    """The counts that run in `position`, given the position one ply `before` it and that one's `counts`."""
    if not _both_have_kings(position):
        return ()
    running: dict[Reason, int] = {}
    man_moved = crowned = False
    if before is not None and _occupied(before).bit_count() == _occupied(position).bit_count():
        running = {count.reason: count.plies + 1 for count in counts}
        man_moved = _occupied(before) & ~before._kings != _occupied(position) & ~position._kings
        crowned = position._kings.bit_count() > before._kings.bit_count()

    def plies(row: DrawRow) -> int:
        restarted = (man_moved and row.restarted_by_man_move) or (crowned and row.restarted_by_crowning)
        return 0 if restarted else running.get(row.reason, 0)

    rows = DRAW_TABLE[position.variant]
    return tuple(DrawCount(row.reason, plies(row), 2 * row.moves) for row in rows if row.fits(position))


def draw_by_count(position: Position, counts: tuple[DrawCount, ...]) -> Reason | None:
    """The count that ends the game in `position`, if any."""
    for count in counts:
        if count.plies >= count.limit:
            row = next(row for row in DRAW_TABLE[position.variant] if row.reason is count.reason)
            if not (row.waits_for_close_win and win_is_close(position)):
                return count.reason
    return None


def _occupied(position: Position) -> int:
    return position._white | position._black
