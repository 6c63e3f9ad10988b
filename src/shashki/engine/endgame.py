"""A search whose root is in the endgame tables: they give the scores, and it only picks among equals."""

from collections.abc import Callable
from dataclasses import replace

from shashki.engine.analysis import Analysis, Line
from shashki.engine.kernel.scores import WIN
from shashki.engine.searcher import Request, Searcher
from shashki.engine.tables import Value, probe
from shashki.engine.tables.allowance import Allowance
from shashki.engine.tables.verdicts import best_moves_within, verdict_within
from shashki.rules import Game, Move

#: The share of the time that proofs under the draw counts may take.
_PROOF_SHARE = 0.8
#: In place of `WIN`, for a win in the tables that a draw count may yet stop.
_UNPROVEN_WIN = 4_000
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
    """The scores of the moves that can be among the lines asked for."""
    game = request.game
    if probe(game.position) is None:
        return None
    deadline = request.started + _PROOF_SHARE * (request.deadline - request.started)
    allowance = Allowance(deadline=deadline, stop=request.stop)
    if request.lines == 1 and len(request.moves) == len(game.position.legal_moves()):
        best = best_moves_within(game, allowance)
        score = best and _score_after(game, best[0], allowance)
        return (
            {move: score for move in request.moves if move in best}
            if best and isinstance(score, int)
            else None
        )
    scores = {move: _score_after(game, move, allowance) for move in request.moves}
    known = {move: score for move, score in scores.items() if score is not None}
    return known if len(known) == len(scores) else None


def _score_after(game: Game, move: Move, allowance: Allowance) -> int | None:
    later = game.copy()
    later.push(move)
    proven = verdict_within(later, allowance)
    result = proven or probe(later.position)
    if result is None:
        return None
    if result.plies is None:
        return 0
    return ((WIN if proven else _UNPROVEN_WIN) - result.plies - 1) * (1 if result.value is Value.LOSS else -1)
