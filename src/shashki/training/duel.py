"""Games between two settings of the kernel at a node limit: quick, and the same on any machine."""

import random
from collections.abc import Iterator

from shashki.engine.boards import bitboards
from shashki.engine.kernel.jit import Record
from shashki.engine.kernel.root import play, set_root
from shashki.engine.kernel.scores import LOGIT
from shashki.engine.workspace import Workspace
from shashki.rules import Position, Variant
from shashki.training.selfplay import MAX_GAME_PLIES, is_drawn, think

# Level openings are nearly all drawn, and so tell little. These favour one side, but are not yet won.
_OPENING_PLIES = range(4, 11)
_OPENING_SCORES = range(LOGIT // 8, LOGIT)
_OPENING_NODES = 2_000
# Both sides must agree on a result for this many searches in a row.
_WON, _WON_SEARCHES = 4 * LOGIT, 4
_LEVEL, _LEVEL_SEARCHES = LOGIT // 6, 8


def duel(
    first: Workspace, second: Workspace, variant: Variant, nodes: int, seed: int
) -> Iterator[tuple[float, float]]:
    """For ever: `first`'s scores in two games from one opening, one with each colour."""
    dice = random.Random(seed)
    one, other = first.states[0], second.states[0]
    while True:
        opening = _opening(other, variant, dice)
        first.forget()
        second.forget()
        there = _game((one, other), opening, nodes)
        first.forget()
        second.forget()
        yield there, 1 - _game((other, one), opening, nodes)


def _opening(state: Record, variant: Variant, dice: random.Random) -> tuple[int, int, int, int]:
    while True:
        set_root(state, *bitboards(Position.start(variant)))
        for _ in range(dice.choice(_OPENING_PLIES)):
            play(state, state["root_moves"][dice.randrange(state["root_count"])])
        if abs(think(state, _OPENING_NODES, _OPENING_NODES)) in _OPENING_SCORES:
            return state["own"], state["foe"], state["kings"], state["side"]


def _game(players: tuple[Record, Record], opening: tuple[int, int, int, int], nodes: int) -> float:
    """The score of the player who moves first."""
    for state in players:
        set_root(state, *opening)
    scores: list[int] = []
    for ply in range(MAX_GAME_PLIES):
        state = players[ply % 2]
        if not state["root_count"]:
            return ply % 2
        if is_drawn(state):
            break
        if state["root_count"] > 1:
            scores.append(think(state, nodes, nodes) * (-1 if ply % 2 else 1))
            latest = scores[-_WON_SEARCHES:]
            if min(latest) > _WON or max(latest) < -_WON:
                return float(latest[0] > 0)
            if state["kings"] and max(map(abs, scores[-_LEVEL_SEARCHES:])) < _LEVEL:
                break
        move = state["root_moves"][0]
        for state in players:
            play(state, move)
    return 0.5
