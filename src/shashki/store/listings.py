"""Queries over many games."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from shashki.play import deadlines
from shashki.play.state import GameRecord, Opponent, Status
from shashki.store.games import RECORD
from shashki.store.presence import Attendance, attendance_in
from shashki.store.schema import games

#: A place in a list: a game's `created_at` and its id.
Cursor = tuple[int, str]

#: Milliseconds: more than three hours and a long game's increments.
_LONGEST_CLOCK = 86_400_000
_UNFINISHED = games.c.status != Status.OVER.value


class ListedGame(NamedTuple):
    record: GameRecord
    version: int
    attendance: Attendance


def games_of(
    connection: Connection,
    guest_id: str,
    *,
    over: bool | None = None,
    before: Cursor | None = None,
    limit: int,
) -> list[ListedGame]:
    """A guest's games, newest first: all of them, or those that are over, or those that are not."""
    which = _seated(guest_id)
    if over is not None:
        which &= games.c.due_at.is_(None) if over else _UNFINISHED
    return _newest(connection, which, before, limit)


def games_to_watch(
    connection: Connection, now: int, *, before: Cursor | None, limit: int
) -> list[ListedGame]:
    """Listed games that are being played: somebody is at the board, or has just been."""
    attended = games.c.white_node.is_not(None) | games.c.black_node.is_not(None)
    is_live = (games.c.status == Status.PLAYING.value) & (attended | (games.c.changed_at > now - 60_000))
    return _newest(connection, games.c.listed & is_live, before, limit)


def count_unfinished(connection: Connection, guest_id: str) -> int:
    return connection.scalar(select(func.count()).where(_seated(guest_id), _UNFINISHED)) or 0


def count_active(connection: Connection, changed_since: int) -> dict[Opponent, int]:
    """How many games of each kind are being played, and have changed lately."""
    # No index has `changed_at`, which each move would have to write. But a game that has changed lately is
    # due either within hours or a full idle time from then, and games that were left are due in between.
    due, idle = games.c.due_at, changed_since + deadlines.GAME_IDLES
    may_be_active = due.between(0, changed_since + _LONGEST_CLOCK) | due.between(idle, idle + _LONGEST_CLOCK)
    is_active = (games.c.status == Status.PLAYING.value) & (games.c.changed_at >= changed_since)
    query = select(games.c.opponent, func.count()).where(may_be_active, is_active).group_by(games.c.opponent)
    rows = connection.execute(query)
    return {Opponent(opponent): count for opponent, count in rows}


def games_due(connection: Connection, now: int, limit: int) -> list[str]:
    query = select(games.c.id).where(games.c.due_at <= now).order_by(games.c.due_at).limit(limit)
    return list(connection.scalars(query))


def games_awaiting_computer(connection: Connection, now: int, limit: int) -> list[str]:
    query = select(games.c.id).where(games.c.think_at <= now).order_by(games.c.think_at).limit(limit)
    return list(connection.scalars(query))


def _seated(guest_id: str) -> ColumnElement[bool]:
    return (games.c.white_id == guest_id) | (games.c.black_id == guest_id)


def _newest(
    connection: Connection, which: ColumnElement[bool], before: Cursor | None, limit: int
) -> list[ListedGame]:
    if before:
        which &= tuple_(games.c.created_at, games.c.id) < before
    query = select(games).where(which).order_by(games.c.created_at.desc(), games.c.id.desc()).limit(limit)
    rows = connection.execute(query).all()
    return [ListedGame(RECORD.validate_json(row.record), row.version, attendance_in(row)) for row in rows]
