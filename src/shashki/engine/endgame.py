"""A search whose root is in the endgame tables: they give the scores, and it only picks among equals."""

import math
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from shashki.engine.analysis import Analysis, Line
from shashki.engine.kernel.scores import WIN
from shashki.engine.searcher import Request, Searcher
from shashki.engine.tables import Value, Verdict, best_moves, probe, verdict
from shashki.engine.tables.verdicts import NODES
from shashki.rules import Game, Move

#: How many positions a proof under the draw counts may visit for each second that there is.
_PROOF_SPEED = 300_000
_LEAST_PROOF = 5_000
#: Deep enough to show a line, and to find the drawing move that sets the most problems.
_DEPTH = 16


def search_endgame(
    searcher: Searcher, request: Request, on_progress: Callable[[Analysis], None] | None
) -> Analysis | None:
    """The analysis, or None if the tables do not hold the position."""
    scores = _scores(request)
    if not scores:
        return None
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    least = scores[ranked[min(request.lines, len(ranked)) - 1]]
    moves = [move for move in ranked if scores[move] >= least]

    def corrected(analysis: Analysis) -> Analysis:
        lines = [Line(scores[line.move], line.pv) for line in analysis.lines]
        return replace(analysis, lines=tuple(sorted(lines, key=lambda line: -line.score)[: request.lines]))

    # In a drawn position the tables call all the drawing moves equal, but an opponent can still go wrong.
    narrowed = request._replace(
        moves=moves,
        lines=len(moves) if request.lines > 1 else 1,
        depth=min(request.depth or _DEPTH, _DEPTH),
        tables=request.tables if scores[ranked[0]] else 0,
    )
    return corrected(searcher.search(narrowed, on_progress and (lambda found: on_progress(corrected(found)))))


def _scores(request: Request) -> dict[Move, int] | None:
    """The exact scores of the moves that can be among the lines asked for."""
    game = request.game
    if probe(game.position) is None:
        return None
    seconds = request.deadline - perf_counter()
    nodes = NODES if math.isinf(seconds) else min(NODES, max(_LEAST_PROOF, int(seconds * _PROOF_SPEED)))
    if request.lines == 1 and len(request.moves) == len(game.position.legal_moves()):
        best = best_moves(game, nodes // 2)
        score = best and _score_after(game, best[0], nodes // 2)
        return (
            {move: score for move in request.moves if move in best}
            if best and isinstance(score, int)
            else None
        )
    scores = {move: _score_after(game, move, nodes // len(request.moves)) for move in request.moves}
    known = {move: score for move, score in scores.items() if score is not None}
    return known if len(known) == len(scores) else None


def _score_after(game: Game, move: Move, nodes: int) -> int | None:
    later = game.copy()
    later.push(move)
    result: Verdict | None = verdict(later, nodes) or probe(later.position)
    if result is None:
        return None
    if result.plies is None:
        return 0
    return (WIN - result.plies - 1) * (1 if result.value is Value.LOSS else -1)
