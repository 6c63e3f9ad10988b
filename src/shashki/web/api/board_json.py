"""The part of a game's JSON that depends only on its moves. It grows by a ply at a time."""

from typing import Any

from pydantic_core import to_json

from shashki.play.state import GameState, Status
from shashki.rules import Color, Move, Position, Variant

_LAST_RANK = {Color.WHITE: "8", Color.BLACK: "1"}
#: Moves that take nothing and end short of the last ranks. There are a few hundred, alike in any position.
_PLAIN: dict[Variant, dict[Move, tuple[bytes, bytes]]] = {variant: {} for variant in Variant}


def spelt_out(position: Position, move: Move) -> dict[str, Any]:
    """See `schemas.Route`."""
    route, last_rank = move.route, _LAST_RANK[position.turn]
    crowned = next((square for square in route[1:] if square[1] == last_rank), None)
    if crowned and (piece := position.piece_at(route[0])) and piece.is_king:
        crowned = None
    return {"move": str(move), "route": route, "captured": move.captured, "crowned": crowned}


class BoardJson:
    """Keep one for each game."""

    def __init__(self) -> None:
        self._moves: tuple[str, ...] = ()
        self._steps: list[bytes] = []

    def members(self, state: GameState) -> bytes:
        """`legal`, `routes`, `counts` and `history`, without braces around them."""
        while self._moves[: len(self._steps)] != state.moves[: len(self._steps)]:
            self._steps.pop()
        self._moves = state.moves
        positions, moves = state.game.positions, state.game.moves
        for ply in range(len(self._steps), state.ply):
            fen = state.fen if ply + 1 == state.ply else positions[ply + 1].fen()
            _, route = _route_json(positions[ply], moves[ply])
            self._steps.append(b'%b,"fen":"%b"}' % (route[:-1], fen.encode()))
        position, is_playing = positions[-1], state.status is Status.PLAYING
        routes = [_route_json(position, move) for move in position.legal_routes()] if is_playing else []
        return b'"legal":[%b],"routes":[%b],"counts":%b,"history":[%b]' % (
            b",".join([text for text, _ in routes]),
            b",".join([route for _, route in routes]),
            to_json([count._asdict() for count in state.game.counts] if is_playing else []),
            b",".join(self._steps),
        )


def _route_json(position: Position, move: Move) -> tuple[bytes, bytes]:
    """The move's text, and the move spelt out."""
    plain = _PLAIN[position.variant]
    if found := plain.get(move):
        return found
    made = to_json(str(move)), to_json(spelt_out(position, move))
    if not move.is_capture and move.end[1] not in _LAST_RANK.values():
        plain[move] = made
    return made
