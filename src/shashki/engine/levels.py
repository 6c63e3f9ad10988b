"""The five levels. The lower four are bounded by what they look at, so they play alike on any machine."""

from collections.abc import Sequence
from typing import NamedTuple

from shashki.engine.combinations import combination
from shashki.engine.kernel import parts
from shashki.rules import Move, Position

LEVELS = range(1, 6)
FULL_STRENGTH = 5
#: How long the top level thinks when it is given no time, in seconds.
THINKING_TIME = 1.5
#: In hundredths of a man: more than any level's misjudgement.
_GIFT = 100


class Handicap(NamedTuple):
    """How a lower level falls short. None of them has the endgame tables."""

    #: Plies looked ahead. Captures are always played out beyond them.
    depth: int
    nodes: int
    #: The parts of the search that it has. Without the extensions, it misses combinations.
    parts: int
    #: Each move's score is raised by a random amount up to this, in hundredths of a man.
    misjudgement: int
    #: The share of moves made with no look at the opponent's reply.
    oversight: float = 0


HANDICAPS = {
    1: Handicap(depth=1, nodes=500, parts=0, misjudgement=60, oversight=0.6),
    2: Handicap(depth=1, nodes=2_000, parts=0, misjudgement=55),
    3: Handicap(depth=3, nodes=10_000, parts=parts.HISTORY, misjudgement=35),
    4: Handicap(depth=5, nodes=50_000, parts=parts.HISTORY | parts.FORCED_EXTENSION, misjudgement=15),
}


def cost_of_gift(position: Position, line: Sequence[Move]) -> int:
    """What to take off the score of a line that gives pieces away at once, and gets nothing for them.

    The network may see long-term play for a lost man, but a shallow search cannot follow that up.
    """
    if len(line) < 2 or not line[1].is_capture:
        return 0
    exchange = combination(position, line)
    return 0 if exchange.crowns else _GIFT * max(0, -exchange.pieces)
