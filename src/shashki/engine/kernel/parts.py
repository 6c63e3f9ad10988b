"""The parts of the search that can be switched off: to measure each, and to weaken the lower levels."""

FORCED_EXTENSION = 1 << 0
THREATS = 1 << 1
SHOTS = 1 << 2
HISTORY = 1 << 3
REPLY_HISTORY = 1 << 4
KILLERS = 1 << 5
REDUCTIONS = 1 << 6
PROBCUT = 1 << 7
STATIC_CUTOFF = 1 << 8
FUTILITY = 1 << 9
ASPIRATION = 1 << 10
SINGULAR_EXTENSION = 1 << 11
UNSEEN_REDUCTION = 1 << 12

ALL = (1 << 13) - 1
