"""The part of a game's JSON that depends only on its moves. It grows by a ply at a time."""

from typing import Any

from pydantic_core import to_json

from shashki.play.state import GameState, Status
from shashki.rules import Color, Move, Position

_LAST_RANK = {Color.WHITE: "8", Color.BLACK: "1"}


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
            self._steps.append(to_json({**spelt_out(positions[ply], moves[ply]), "fen": fen}))
        position, is_playing = positions[-1], state.status is Status.PLAYING
        routes = [spelt_out(position, move) for move in position.legal_routes()] if is_playing else []
        rest = {
            "legal": [route["move"] for route in routes],
            "routes": routes,
            "counts": [count._asdict() for count in state.game.counts] if is_playing else [],
        }
        return b'%b,"history":[%b]' % (to_json(rest)[1:-1], b",".join(self._steps))
