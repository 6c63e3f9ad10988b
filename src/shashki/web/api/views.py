"""A game, as one reader sees it.

`schemas` describes these. They are built without its models, for speed: each move needs three,
and what those share with each other, or with the move before, is written once.
"""

from json import JSONEncoder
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
from shashki.web.api.board_json import BoardJson

_COLORS = tuple(Color)
# These values are full of enums, which `to_json` is slow to recognise.
_dumps = JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def json_response(content: bytes | dict[str, Any]) -> Response:
    return Response(
        content if isinstance(content, bytes) else to_json(content), media_type="application/json"
    )


class _Memo:
    """Parts of a game's JSON, each a run of members without braces."""

    def __init__(self) -> None:
        self.board = BoardJson()
        self.version = 0
        self.for_all = b""
        #: For each colour, and None for watchers: what the part was made from, and the part.
        self.for_seat: dict[Color | None, tuple[object, bytes]] = {}


class Reader:
    """Somebody who is shown games: a guest, or None for a watcher who is no guest."""

    def __init__(self, connection: HTTPConnection, guest: Guest | None) -> None:
        self._connection = connection
        self._site = site_of(connection)
        self.guest_id = guest.id if guest else None
        self._base_url: str | None = None

    def answer(self, live: LiveGame) -> Response:
        """The game as the answer to a request, which also shows that its player is here."""
        with self._site.presence.attending(live, self.guest_id):
            return json_response(self.game(live))

    def game(self, live: LiveGame) -> bytes:
        state, memo = live.state, live.memo
        if memo is None:
            memo = live.memo = _Memo()
        if memo.version != live.version:
            memo.for_all = b"%b,%b" % (_members(_for_all(state, live.version)), memo.board.members(state))
            memo.version = live.version
        moment = _members(self._for_the_moment(live))
        return b"{%b,%b,%b}" % (memo.for_all, self._seat_members(live, memo), moment)

    def summary(self, listed: ListedGame) -> dict[str, Any]:
        record, version, attendance = listed
        clock = _clock(record, self._site.time.now())
        return {**_for_all(record, version), **self._for_seat(record, attendance), "clock": clock}

    def change(self, live: LiveGame, logged: Logged) -> str:
        kind, ply, by, move = logged.event
        game = self.game(live).decode() if logged.version == live.version else "null"
        head = f'"type":"change","version":{logged.version},"ply":{ply},"kind":"{kind}"'
        return f'{{{head},"by":{_word(by)},"move":{_word(move)},"game":{game}}}'

    def beat(self, live: LiveGame) -> str:
        players = self._players(live.state, live.attendance)
        beat = {"type": "beat", "version": live.version, "ply": live.state.ply, "players": players}
        return _dumps(beat | self._for_the_moment(live))

    def _seat_members(self, live: LiveGame, memo: _Memo) -> bytes:
        state, gone_since = live.state, self._site.presence.gone_since
        color = state.color_of(self.guest_id)
        if color and state.code and not self._base_url:
            self._base_url = base_url(self._connection)
        absences = [gone_since(state, live.attendance, seat) for seat in _COLORS]
        sources = state.seats, absences, self._base_url
        made_from, members = memo.for_seat.get(color, (None, b""))
        if made_from != sources:
            view = self._for_seat(state, live.attendance)
            code = view["code"]
            view["room"] = code and {
                "code": code,
                "link": room_link(self._connection, code),
                "qr": f"{PREFIX}/rooms/{code}/qr.svg",
            }
            members = _members(view)
            memo.for_seat[color] = sources, members
        return members

    def _for_seat(self, record: GameRecord, attendance: Attendance) -> dict[str, Any]:
        color = record.color_of(self.guest_id)
        return {
            "code": record.code if color else None,
            "you": "both" if color and record.opponent is Opponent.LOCAL else color,
            "players": self._players(record, attendance),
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

    def _for_the_moment(self, live: LiveGame) -> dict[str, Any]:
        state, now = live.state, self._site.time.now()
        gone_since = self._site.presence.opponent_gone_since(live, self.guest_id)
        first_move, claim = first_move_due(state), claim_due(state, gone_since)
        return {
            "clock": _clock(state, now),
            "can": allowed(state, self.guest_id, gone_since, now),
            "first_move_ms": None if first_move is None else max(0, first_move - now),
            "claim_ms": None if claim is None else max(0, claim - now),
            "engine": None if state.on_two_devices else self._site.engines.state,
        }


def guest_view(guest: Guest) -> dict[str, Any]:
    return {"name": guest.name._asdict(), "nickname": guest.nickname}


def room_link(connection: HTTPConnection, code: str) -> str:
    return f"{base_url(connection)}/r/{code}"


def _members(view: dict[str, Any]) -> bytes:
    return _dumps(view)[1:-1].encode()


def _word(word: str | None) -> str:
    """A colour or a route: neither needs escaping."""
    return "null" if word is None else f'"{word}"'


def _for_all(record: GameRecord, version: int) -> dict[str, Any]:
    return {
        "id": record.id,
        "version": version,
        "variant": record.variant,
        "opponent": record.opponent,
        "level": record.level,
        "status": record.status,
        "offers": record.offers,
        "start_fen": record.start_fen,
        "fen": record.fen,
        "ply": record.ply,
        "turn": record.turn,
        "moves": record.moves,
        "outcome": record.outcome._asdict() if record.outcome else None,
        "listed": record.listed,
        "score": record.score._asdict(),
        "rematch": record.rematch,
        "created_at": record.created_at,
    }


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
