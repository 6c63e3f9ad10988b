"""The five levels. The lower four are bounded by what they look at, so they play alike on any machine."""

from typing import NamedTuple

from shashki.engine.kernel import parts

LEVELS = range(1, 6)
FULL_STRENGTH = 5
#: How long the top level thinks when it is given no time, in seconds.
THINKING_TIME = 1.5


class Handicap(NamedTuple):
    """How a lower level falls short. None of them has the endgame tables."""

    #: Plies looked ahead. Captures are always played out beyond them.
    depth: int
    nodes: int
    #: The parts of the search that it has. Without the extensions, it misses combinations.
    parts: int
    #: Each move's score is raised by a random amount up to this, in hundredths of a man.
    #: It is well under a man, so misjudgement alone never gives a piece away.
    misjudgement: int
    #: The share of moves made with no look at the opponent's reply.
    oversight: float = 0


HANDICAPS = {
    1: Handicap(depth=1, nodes=500, parts=0, misjudgement=60, oversight=0.6),
    2: Handicap(depth=1, nodes=2_000, parts=0, misjudgement=55),
    3: Handicap(depth=3, nodes=10_000, parts=parts.HISTORY, misjudgement=35),
    4: Handicap(depth=5, nodes=50_000, parts=parts.HISTORY | parts.FORCED_EXTENSION, misjudgement=15),
}
