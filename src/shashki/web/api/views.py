"""A game, as one reader sees it.

`schemas` describes these. They are built without its models, for speed: each move needs three.
"""

from typing import Any

from fastapi import Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from shashki.play.deadlines import claim_due, first_move_due
from shashki.play.referee import allowed
from shashki.play.state import COMPUTER, GameRecord, Opponent
from shashki.rules import Color
from shashki.service.live_game import LiveGame
from shashki.store.games import Logged
from shashki.store.guests import Guest
from shashki.store.listings import ListedGame
from shashki.store.presence import Attendance
from shashki.web.api.access import PREFIX, base_url, site_of
from shashki.web.api.board_json import board_json

_COLORS = tuple(Color)


def json_response(content: bytes | dict[str, Any]) -> Response:
    return Response(
        content if isinstance(content, bytes) else to_json(content), media_type="application/json"
    )


class Reader:
    """Somebody who is shown games: a guest, or None for a watcher who is no guest."""

    def __init__(self, connection: HTTPConnection, guest: Guest | None) -> None:
        self._connection = connection
        self._site = site_of(connection)
        self.guest_id = guest.id if guest else None

    def answer(self, live: LiveGame) -> Response:
        """The game as the answer to a request, which also shows that its player is here."""
        with self._site.presence.attending(live, self.guest_id):
            return json_response(self.game(live))

    def game(self, live: LiveGame) -> bytes:
        now = self._site.time.now()
        game = self._summary(live.state, live.version, live.attendance, now) | self._prospects(live, now)
        code = game["code"]
        game["room"] = code and {
            "code": code,
            "link": room_link(self._connection, code),
            "qr": f"{PREFIX}/rooms/{code}/qr.svg",
        }
        return b"%b,%b}" % (to_json(game)[:-1], board_json(live))

    def summary(self, listed: ListedGame) -> dict[str, Any]:
        return self._summary(*listed, self._site.time.now())

    def change(self, live: LiveGame, logged: Logged) -> str:
        kind, ply, by, move = logged.event
        head = {"type": "change", "version": logged.version, "ply": ply, "kind": kind, "by": by, "move": move}
        game = self.game(live) if logged.version == live.version else b"null"
        return (b'%b,"game":%b}' % (to_json(head)[:-1], game)).decode()

    def beat(self, live: LiveGame) -> str:
        state, now = live.state, self._site.time.now()
        beat = {
            "type": "beat",
            "version": live.version,
            "ply": state.ply,
            "players": self._players(state, live.attendance),
            "clock": _clock(state, now),
        }
        return to_json(beat | self._prospects(live, now)).decode()

    def _summary(self, record: GameRecord, version: int, attendance: Attendance, now: int) -> dict[str, Any]:
        color = record.color_of(self.guest_id)
        return {
            "id": record.id,
            "version": version,
            "variant": record.variant,
            "opponent": record.opponent,
            "level": record.level,
            "status": record.status,
            "code": record.code if color else None,
            "players": self._players(record, attendance),
            "offers": record.offers,
            "you": "both" if color and record.opponent is Opponent.LOCAL else color,
            "start_fen": record.start_fen,
            "fen": record.fen,
            "ply": record.ply,
            "turn": record.turn,
            "moves": record.moves,
            "clock": _clock(record, now),
            "outcome": record.outcome._asdict() if record.outcome else None,
            "listed": record.listed,
            "score": record.score._asdict(),
            "rematch": record.rematch,
            "created_at": record.created_at,
        }

    def _players(self, record: GameRecord, attendance: Attendance) -> dict[Color, Any]:
        is_player = record.color_of(self.guest_id) is not None
        players: dict[Color, Any] = dict.fromkeys(_COLORS)
        for color, seat in record.seats.items():
            players[color] = {
                "kind": "computer" if seat.guest == COMPUTER else "guest",
                "name": seat.name._asdict() if seat.name else None,
                "nickname": seat.nickname if is_player else None,
                "present": self._site.presence.gone_since(record, attendance, color) is None,
            }
        return players

    def _prospects(self, live: LiveGame, now: int) -> dict[str, Any]:
        state = live.state
        gone_since = self._site.presence.opponent_gone_since(live, self.guest_id)
        first_move, claim = first_move_due(state), claim_due(state, gone_since)
        return {
            "can": allowed(state, self.guest_id, gone_since, now),
            "first_move_ms": None if first_move is None else max(0, first_move - now),
            "claim_ms": None if claim is None else max(0, claim - now),
            "engine": None if state.on_two_devices else self._site.engines.state,
        }


def guest_view(guest: Guest) -> dict[str, Any]:
    return {"name": guest.name._asdict(), "nickname": guest.nickname}


def room_link(connection: HTTPConnection, code: str) -> str:
    return f"{base_url(connection)}/r/{code}"


def _clock(record: GameRecord, now: int) -> dict[str, Any] | None:
    if record.clock is None:
        return None
    return {
        "initial": record.clock.control.initial,
        "increment": record.clock.control.increment,
        "white_ms": record.time_left(Color.WHITE, now),
        "black_ms": record.time_left(Color.BLACK, now),
        "running": record.running,
    }
