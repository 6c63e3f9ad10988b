"""Varied, roughly level openings. They come from `rules` alone, so they are to no engine's taste."""

import random
from collections.abc import Iterator

from shashki.rules import Game, Position, Variant

PLIES = 6
#: Neither side can force a gain of material within this many plies, captures not counted.
_HORIZON = 6
#: After this many misses in a row the openings of one length are used up.
_PATIENCE = 2000


def openings(variant: Variant, seed: int) -> Iterator[Game]:
    """Endless openings, no two of which reach the same position. A seed always gives the same ones."""
    dice = random.Random(seed)
    seen: set[Position] = set()
    plies, misses = PLIES, 0
    while True:
        game = Game(Position.start(variant))
        while len(game.moves) < plies and not game.outcome:
            game.push(dice.choice(sorted(game.position.legal_moves(), key=str)))
        if game.position not in seen and is_level(game.position):
            misses = 0
            yield game
        elif (misses := misses + 1) == _PATIENCE:
            plies, misses = plies + 1, 0
        seen.add(game.position)


def is_level(position: Position) -> bool:
    """Whether material is equal, no capture is due, and a short search finds no gain for either side."""
    moves = position.legal_moves()
    if not moves or moves[0].is_capture or _lead(position):
        return False
    return _reaches(position, 0, _HORIZON) and not _reaches(position, 1, _HORIZON)


def _reaches(position: Position, lead: int, plies: int) -> bool:
    """Whether the side to move can be at least `lead` pieces up."""
    moves = position.legal_moves()
    if moves and not moves[0].is_capture:
        if not plies:
            return _lead(position) >= lead
        plies -= 1
    return any(not _reaches(position.after(move), 1 - lead, plies) for move in moves)


def _lead(position: Position) -> int:
    own, foe = position._sides()
    return own.bit_count() - foe.bit_count()
