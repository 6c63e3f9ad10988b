"""Principal-variation search below the root."""

import math

import numpy as np

from shashki.engine.kernel.counts import CLOSE_WIN, UNLIMITED, is_repetition, plies_left
from shashki.engine.kernel.endings import UNKNOWN, table_score
from shashki.engine.kernel.evaluation import evaluate
from shashki.engine.kernel.hashing import (
    EXACT,
    LOWER,
    MOVE_MASK,
    UPPER,
    bucket_of,
    entry_bound,
    entry_depth,
    entry_score,
    find_entry,
    key_of,
    salted,
    store_entry,
)
from shashki.engine.kernel.jit import INT, Record, compiled
from shashki.engine.kernel.line import enter, extend_pv
from shashki.engine.kernel.machine import popcount
from shashki.engine.kernel.moves import add_captures, add_quiet_moves, capturers
from shashki.engine.kernel.ordering import learn_from_cutoff, pick_move, rank_captures, rank_quiet_moves
from shashki.engine.kernel.parts import (
    FORCED_EXTENSION,
    FUTILITY,
    PROBCUT,
    REDUCTIONS,
    SINGULAR_EXTENSION,
    STATIC_CUTOFF,
    UNSEEN_REDUCTION,
)
from shashki.engine.kernel.quiescence import (
    FADING_PLIES,
    can_step,
    faded,
    is_out_of_room,
    quiesce,
    should_stop,
)
from shashki.engine.kernel.scores import INFINITE, MAX_EVALUATION, WIN
from shashki.engine.kernel.state import KEY_RING, STATE_TYPE

_LOG = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)])


@compiled(INT(STATE_TYPE, INT, INT, INT, INT, INT, INT, INT, INT))
def search(
    state: Record, ply: int, at: int, own: int, foe: int, kings: int, alpha: int, beta: int, depth: int
) -> int:
    """The score of a position, or a bound on it outside the window. Meaningless once `state.stopped`."""
    side, russian, parts = (state.side + ply) & 1, state.russian != 0, state.parts
    state.pv_length[ply] = 0
    counts, left = state.counts[ply], UNLIMITED
    if depth <= 0 and not counts:
        return quiesce(state, ply, at, own, foe, kings, alpha, beta, state.tune[0], left)

    # 1. The end of the game. Having no move outranks a draw.
    key = key_of(own, foe, kings, side)
    movers = capturers(own, foe, kings, side, russian)
    if not (movers or can_step(own, foe, kings, side)):
        state.nodes += 1
        return ply - WIN
    if counts:
        state.keys[(state.game_ply + ply) & (KEY_RING - 1)] = key
        firm, waiting = plies_left(counts, popcount(own | foe), russian)
        left = min(firm, waiting + CLOSE_WIN)
        if left <= 0 or is_repetition(state, ply, key, counts):
            state.nodes += 1
            return 0
        if left < FADING_PLIES:
            key = salted(key, left)
    if depth <= 0 or is_out_of_room(ply, at):
        return quiesce(state, ply, at, own, foe, kings, alpha, beta, state.tune[0], left)

    state.nodes += 1
    excluded = state.excluded[ply]
    key = salted(key, excluded)
    bucket = bucket_of(state, key)
    if should_stop(state):
        return 0

    # 2. The endgame tables, and wins that are longer than one already found.
    # The best line goes on through the tables, so that it can be shown.
    is_pv = beta - alpha > 1
    if popcount(own | foe) <= state.tables_pieces and not is_pv:
        score = table_score(state, ply, own, foe, kings, side)
        if score != UNKNOWN:
            return score
    if alpha >= WIN - ply - 1:
        return alpha

    if movers:
        end = add_captures(state.stack, at, movers, own, foe, kings, side, russian)
    else:
        end = add_quiet_moves(state.stack, at, own, foe, kings, side, russian)

    # 3. A forced capture costs no depth, so a combination is only as deep as its sacrifices.
    if movers and end == at + 1 and parts & FORCED_EXTENSION:
        move = state.stack.moves[at]
        next_own, next_foe, next_kings = enter(state, ply, own, foe, kings, move)
        score = -search(state, ply + 1, at, next_own, next_foe, next_kings, -beta, -alpha, depth)
        if is_pv:
            extend_pv(state, ply, move)
        return score

    # 4. The transposition table.
    entry = find_entry(bucket, key)
    hashed, known = entry & MOVE_MASK, entry_score(entry, ply)
    if not is_pv and entry_depth(entry) >= depth and entry_bound(entry) & (LOWER if known >= beta else UPPER):
        return known

    futile = False
    if not is_pv and not excluded and abs(beta) < MAX_EVALUATION:
        static = INFINITE
        if not movers:
            static = faded(evaluate(state, own, foe, kings, side), left)
            # 5. Near the horizon, a position far above beta with nothing hanging will stay there.
            if (
                parts & STATIC_CUTOFF
                and depth <= state.tune[1]
                and static - state.tune[2] * depth >= beta
                and not capturers(foe, own, kings, side ^ 1, russian)
            ):
                return int(static - state.tune[2] * depth)
            futile = (
                parts & FUTILITY != 0 and depth <= state.tune[3] and static + state.tune[4] * depth <= alpha
            )

        # 6. ProbCut: what a shallow search finds well above beta, a deep one will find above it.
        raised = beta + state.tune[5] + state.tune[6] * depth
        refuted = entry_bound(entry) & UPPER and known < raised and entry_depth(entry) >= depth * 2 // 5
        if parts & PROBCUT and depth >= 3 and static >= beta and not refuted:
            score = search(state, ply, end, own, foe, kings, raised - 1, raised, depth * 2 // 5)
            if state.stopped:
                return 0
            if score >= raised:
                return score if score > MAX_EVALUATION else score - (raised - beta)

    # 7. A position that the table does not know is less likely to matter.
    if parts & UNSEEN_REDUCTION and depth >= 4 and not hashed and not movers:
        depth -= 1

    # 8. The table's move is searched deeper if no other comes near it.
    singular = False
    if (
        parts & SINGULAR_EXTENSION
        and depth >= state.tune[7]
        and hashed
        and not excluded
        and entry_bound(entry) & LOWER
        and entry_depth(entry) >= depth - 3
        and abs(known) < MAX_EVALUATION
    ):
        lowered = known - state.tune[8]
        state.excluded[ply] = hashed
        singular = search(state, ply, end, own, foe, kings, lowered - 1, lowered, depth // 2) < lowered
        state.excluded[ply] = 0
        if state.stopped:
            return 0

    if movers:
        rank_captures(state, at, end, kings, hashed)
    else:
        rank_quiet_moves(state, ply, at, end, side, hashed)
    best, best_move = -INFINITE, 0
    for index in range(at, end):
        move = pick_move(state, index, end)
        if move & MOVE_MASK == excluded:
            continue
        next_own, next_foe, next_kings = enter(state, ply, own, foe, kings, move)
        tried = index - at

        # 9. Far below alpha, only a sacrifice or a threat can help.
        if (
            futile
            and best > -MAX_EVALUATION
            and not capturers(next_own, next_foe, next_kings, side ^ 1, russian)
            and not capturers(next_foe, next_own, next_kings, side, russian)
        ):
            best = max(best, alpha - state.tune[12])
            continue

        next_depth = depth - 1 + int(singular and tried == 0)
        if tried == 0:
            score = -search(state, ply + 1, end, next_own, next_foe, next_kings, -beta, -alpha, next_depth)
        else:
            # 10. Late quiet moves are searched less deep, and again in full only if they surprise.
            reduction = 0
            if parts & REDUCTIONS and depth >= 2 and not movers:
                reduction = (
                    _LOG[depth & 127] * _LOG[min(tried + 1, 127)] * state.tune[9] // 64 + state.tune[10]
                )
                reduction -= state.ranks[index] * state.tune[11] // 256 + 1024 * int(is_pv)
                reduction = max(0, min(reduction >> 10, next_depth - state.tune[13]))
            score = -search(
                state,
                ply + 1,
                end,
                next_own,
                next_foe,
                next_kings,
                -alpha - 1,
                -alpha,
                next_depth - reduction,
            )
            if score > alpha and reduction:
                score = -search(
                    state, ply + 1, end, next_own, next_foe, next_kings, -alpha - 1, -alpha, next_depth
                )
            if alpha < score < beta:
                score = -search(
                    state, ply + 1, end, next_own, next_foe, next_kings, -beta, -alpha, next_depth
                )
        if state.stopped:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if is_pv:
                extend_pv(state, ply, move)
            if score >= beta:
                if not movers:
                    learn_from_cutoff(state, ply, at, index, side, depth)
                break

    if best == -INFINITE:
        return alpha
    bound = LOWER if best >= beta else EXACT if best_move else UPPER
    store_entry(state, bucket, key, best_move, best, depth, bound, ply)
    return best
