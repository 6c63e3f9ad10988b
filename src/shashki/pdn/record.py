"""A recorded game: its tags, and its moves with their notes and variations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from shashki.pdn.faults import Fault, Remark, Status
from shashki.pdn.tags import DRAW, FIRST_WINS, NO_RESULT, SECOND_WINS, read_result
from shashki.rules import Color, Game, Move, Outcome, Position, Reason, Variant


@dataclass(slots=True)
class Node:
    """A move with its notes. Each of `variations` is a line that could have been played in its place."""

    move: Move
    comment: str = ""
    #: Numeric annotation glyphs: 1 to 6 stand for !, ?, !!, ??, !? and ?!.
    marks: list[int] = field(default_factory=list)
    #: Seconds left on the mover's clock after the move.
    clock: float | None = None
    variations: list[list[Node]] = field(default_factory=list)
    #: A comment that opens a variation.
    comment_before: str = ""


@dataclass(slots=True)
class Record:
    """One game of a file. With a `fault`, `nodes` holds as much as could be replayed.

    `start` is None where the game's variant or set-up could not be read. It stands for the tags
    GameType, SetUp and FEN, which are therefore not in `tags`.
    """

    start: Position | None = field(default_factory=Position.start)
    nodes: list[Node] = field(default_factory=list)
    tags: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    fault: Fault | None = None
    warnings: list[Remark] = field(default_factory=list, compare=False)
    #: The line of its file on which the game begins.
    line: int = field(default=1, compare=False)

    @classmethod
    def from_game(
        cls, game: Game, tags: Mapping[str, str] | None = None, *, outcome: Outcome | None = None
    ) -> Record:
        """The record of a game. Give `outcome` for an ending off the board, such as a resignation."""
        record = cls(game.start, [Node(move) for move in game.moves], dict(tags or {}))
        outcome = outcome or game.outcome
        if outcome and outcome.winner:
            first_won = outcome.winner == game.start.variant.first_mover
            record.tags["Result"] = FIRST_WINS if first_won else SECOND_WINS
        elif outcome and outcome.reason != Reason.ABORTED:
            record.tags["Result"] = DRAW
        record.tags.setdefault("Result", NO_RESULT)
        return record

    @property
    def status(self) -> Status:
        """`ok`, or the kind of fault."""
        return self.fault.status if self.fault else Status.OK

    @property
    def variant(self) -> Variant | None:
        """The rules by which the game was read."""
        return self.start.variant if self.start else None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return tuple(node.move for node in self.nodes)

    @property
    def position(self) -> Position | None:
        """The position at the end of the main line."""
        position = self.start
        if position is not None:
            for node in self.nodes:
                position = position.after(node.move)
        return position

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, `0-0` or `*`. The first number is for the side that opens the variant."""
        return read_result(self.tags.get("Result", "")) or NO_RESULT

    @property
    def winner(self) -> Color | None:
        """Who won by `result`: `1-0` is White in Russian draughts, and Black in English checkers."""
        if self.variant is None:
            return None
        first = self.variant.first_mover
        return {FIRST_WINS: first, SECOND_WINS: first.opponent}.get(self.result)

    def game(self) -> Game:
        """The main line as a `Game`, with no draw counts: recorded games go on past them."""
        if self.start is None:
            raise ValueError(f"the record has no position to start from: {self.fault}")
        game = Game(self.start, draw_rules=False)
        for node in self.nodes:
            game.push(node.move)
        return game
