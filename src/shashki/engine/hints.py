"""The best move at full strength, and a few words on what it achieves."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from shashki.engine.combinations import Combination, combination, completed, lead, thorough
from shashki.rules import Game, GameOverError, Move, Position, Rule

if TYPE_CHECKING:
    from shashki.engine import Analysis, Engine

#: Scores, in hundredths of a man.
_LOST = -150
_EDGE = 50
_LEVEL = 25
#: The most pieces in an ending.
_ENDING = 8
#: The share of the time that goes to asking what the opponent threatens.
_THREAT_SHARE = 0.1


class Aim(StrEnum):
    """What a hinted move achieves."""

    ONLY_MOVE = "only_move"
    WINS_GAME = "wins_game"
    RESISTS = "resists"
    TAKES_BACK = "takes_back"
    WINS_PIECES = "wins_pieces"
    WINS_PIECE = "wins_piece"
    HOLDS_DRAW = "holds_draw"
    GETS_KING = "gets_king"
    TAKES_KING = "takes_king"
    SAVES_PIECE = "saves_piece"
    EXCHANGES = "exchanges"
    KEEPS_ADVANTAGE = "keeps_advantage"
    DEFENDS = "defends"
    KEEPS_BALANCE = "keeps_balance"


class Hint(NamedTuple):
    """A move and its aim."""

    move: Move
    aim: Aim


def hint(engine: Engine, game: Game, time: float = 1.0) -> Hint:
    """The move to play in `game`, found in about `time` seconds. Raises `GameOverError` after the end."""
    if game.outcome:
        raise GameOverError(Rule.GAME_OVER, reason=game.outcome.reason.value)
    moves = game.position.legal_moves()
    if len(moves) == 1:
        return Hint(moves[0], Aim.ONLY_MOVE)
    best = thorough(engine, game, time * (1 - _THREAT_SHARE))
    gain = combination(game.position, completed(engine, game.position, best.pv))
    aim = _decisive_aim(game, best, gain)
    if aim is None and gain.pieces >= 0 and _is_threatened(engine, game, best, time * _THREAT_SHARE):
        aim = Aim.SAVES_PIECE
    return Hint(best.move, aim or _quiet_aim(best, gain))


def _decisive_aim(game: Game, best: Analysis, gain: Combination) -> Aim | None:
    position, side = game.position, game.position.turn
    # Pieces given up in the exchange that is under way are owed, not won.
    owed = max(0, lead(_before_exchange(game), side) - lead(position, side))
    won, is_forced = gain.pieces - owed, best.plies is not None
    # "Wins a piece" teaches more than "wins", unless the win is right there.
    if is_forced and best.score > 0 and (won <= 0 or _ends_game(position, gain)):
        return Aim.WINS_GAME
    if is_forced and best.score < 0:
        return Aim.RESISTS
    if not best.move.is_capture and combination(position, [best.move]).crowns:
        return Aim.GETS_KING
    if gain.pieces > 0 >= won:
        return Aim.TAKES_BACK
    # A piece that leaves a level game level is only borrowed.
    if won > 0 and (best.score >= _EDGE or lead(position, side) < 0):
        return Aim.WINS_PIECE if won == 1 else Aim.WINS_PIECES
    if abs(best.score) <= _LEVEL and _is_drawn_ending(game, best):
        return Aim.HOLDS_DRAW
    if gain.crowns:
        return Aim.GETS_KING
    if gain.takes_king:
        return Aim.TAKES_KING
    return None


def _quiet_aim(best: Analysis, gain: Combination) -> Aim:
    if best.score <= _LOST:
        return Aim.RESISTS
    if gain.pieces == 0 and any(move.is_capture for move in gain.moves[:2]):
        return Aim.EXCHANGES
    if best.score >= _EDGE:
        return Aim.KEEPS_ADVANTAGE
    return Aim.DEFENDS if best.score <= -_EDGE else Aim.KEEPS_BALANCE


def _before_exchange(game: Game) -> Position:
    ply, moves = len(game.moves), game.moves
    while ply and moves[ply - 1].is_capture:
        ply -= 1
    return game.positions[ply]


def _ends_game(position: Position, gain: Combination) -> bool:
    for move in gain.moves:
        position = position.after(move)
    return not position.legal_moves()


def _is_drawn_ending(game: Game, best: Analysis) -> bool:
    """Level although pieces down, or dead level with equal pieces."""
    position = game.position
    ahead = lead(position, position.turn)
    return len(position.pieces()) <= _ENDING and (ahead < 0 or ahead == best.score == 0)


def _is_threatened(engine: Engine, game: Game, best: Analysis, time: float) -> bool:
    """Whether the opponent, given the move, would win a piece by force."""
    position = game.position
    passed = Position.from_pieces(position.pieces(), position.turn.opponent, position.variant)
    if not passed.legal_moves():
        return False
    threat = thorough(engine, passed, time)
    return combination(passed, threat.pv).pieces > 0 and threat.score + best.score >= _EDGE
