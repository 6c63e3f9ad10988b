"""How much to play and fit in each generation."""

from typing import NamedTuple

from shashki.rules import Variant

PIECE_SAMPLES = 100_000


class Generation(NamedTuple):
    #: Pieces of self-play to add, and the nodes after which a move's search goes no deeper.
    pieces: int
    nodes: int
    #: How many of the newest pieces to fit on, and how often to go through them.
    window: int
    epochs: int
    #: λ: how much of a target comes from what happened later in the game. A high one is noisy, but it
    #: carries the results of games back to their openings in few generations.
    trace: float


PLANS = {
    Variant.RUSSIAN: (
        Generation(1, 300, 1, 8, 0.7),
        Generation(1, 300, 2, 8, 0.7),
        Generation(2, 400, 3, 8, 0.7),
        Generation(3, 500, 5, 6, 0.7),
        Generation(5, 600, 9, 6, 0.7),
        Generation(2, 300, 4, 8, 0.95),
        Generation(2, 300, 4, 8, 0.95),
        Generation(2, 300, 6, 8, 0.92),
        Generation(3, 300, 7, 8, 0.9),
        Generation(3, 400, 8, 8, 0.9),
        Generation(4, 400, 12, 8, 0.85),
        Generation(8, 400, 20, 5, 0.7),
        Generation(10, 400, 30, 5, 0.7),
        Generation(25, 150, 55, 3, 0.7),
        Generation(20, 150, 75, 3, 0.7),
        Generation(30, 150, 95, 9, 0.7),
    ),
    Variant.ENGLISH: (
        Generation(1, 50, 1, 8, 0.95),
        Generation(1, 50, 2, 8, 0.95),
        Generation(2, 100, 3, 6, 0.95),
        Generation(2, 100, 4, 6, 0.95),
        Generation(3, 100, 6, 5, 0.9),
        Generation(4, 150, 9, 4, 0.9),
        Generation(6, 150, 13, 4, 0.85),
        Generation(9, 150, 20, 3, 0.8),
        Generation(10, 150, 28, 3, 0.75),
        Generation(12, 150, 42, 6, 0.7),
    ),
}
