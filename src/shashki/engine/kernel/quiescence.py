"""The search past the horizon: it plays out captures, and one round of threats and shots."""

from shashki.engine.kernel.board import after
from shashki.engine.kernel.counts import UNLIMITED
from shashki.engine.kernel.endings import UNKNOWN, table_score
from shashki.engine.kernel.evaluation import evaluate
from shashki.engine.kernel.jit import INT, Record, compiled, inlined
from shashki.engine.kernel.layout import BOARD, MAX_MOVES
from shashki.engine.kernel.line import extend_pv
from shashki.engine.kernel.machine import load_word, popcount, rotate
from shashki.engine.kernel.moves import STACK_SIZE, add_captures, add_quiet_moves, capturers
from shashki.engine.kernel.ordering import pick_move, rank_captures, rank_quiet_moves
from shashki.engine.kernel.parts import SHOTS, THREATS
from shashki.engine.kernel.scores import INFINITE, MAX_PLY, WIN
from shashki.engine.kernel.state import STATE_TYPE

#: With fewer plies than this left on a draw count, an advantage fades.
FADING_PLIES = 16


@inlined
def faded(score: int, left: int) -> int:
    return score if left >= FADING_PLIES else score * (max(left, 0) + 8) // (FADING_PLIES + 8)


@inlined
def can_step(own: int, foe: int, kings: int, side: int) -> bool:
    """Whether the side to move has any move that takes nothing."""
    forward, crowned = 1 - 2 * side, own & kings
    ends = rotate(own, 4 * forward) | rotate(own, 5 * forward)
    ends |= rotate(crowned, -4 * forward) | rotate(crowned, -5 * forward)
    return ends & (BOARD ^ own ^ foe) != 0


@inlined
def is_out_of_room(ply: int, at: int) -> bool:
    return ply >= MAX_PLY or at > STACK_SIZE - MAX_MOVES


@inlined
def should_stop(state: Record) -> bool:
    if state.nodes >= state.node_limit or load_word(state.stop_address):
        state.stopped = 1
        return True
    return False


@compiled(INT(STATE_TYPE, INT, INT, INT, INT, INT, INT, INT, INT, INT))
def quiesce(
    state: Record,
    ply: int,
    at: int,
    own: int,
    foe: int,
    kings: int,
    alpha: int,
    beta: int,
    steps: int,
    left: int,
) -> int:
    """`steps` is how many quiet moves a line may still hold; `left` the plies to a draw by count."""
    state.nodes += 1
    state.pv_length[ply] = 0
    side, russian = (state.side + ply) & 1, state.russian != 0
    movers = capturers(own, foe, kings, side, russian)
    if not (movers or can_step(own, foe, kings, side)):
        return ply - WIN
    if popcount(own | foe) <= state.tables_pieces:
        score = table_score(state, ply, own, foe, kings, side)
        if score != UNKNOWN:
            return score
    if should_stop(state) or is_out_of_room(ply, at):
        return evaluate(state, own, foe, kings, side)

    best, shots_only = -INFINITE, False
    if movers:
        end = add_captures(state.stack, at, movers, own, foe, kings, side, russian)
        rank_captures(state, at, end, kings, 0)
        left = UNLIMITED
    else:
        threatened = (
            steps > 0 and state.parts & THREATS and capturers(foe, own, kings, side ^ 1, russian) != 0
        )
        if not threatened:
            best = faded(evaluate(state, own, foe, kings, side), left)
            if best >= beta or steps <= 0 or not state.parts & SHOTS:
                return best
            shots_only = True
        end = add_quiet_moves(state.stack, at, own, foe, kings, side, russian)
        rank_quiet_moves(state, ply, at, end, side, 0)
        steps -= 1

    for index in range(at, end):
        move = pick_move(state, index, end)
        next_own, next_foe, next_kings = after(own, foe, kings, move)
        if shots_only and not capturers(next_own, next_foe, next_kings, side ^ 1, russian):
            continue
        state.played[ply + 1] = move
        score = -quiesce(
            state, ply + 1, end, next_own, next_foe, next_kings, -beta, -max(alpha, best), steps, left
        )
        if beta - alpha > 1 and score > best:
            extend_pv(state, ply, move)
        best = max(best, score)
        if best >= beta:
            break
    return best
