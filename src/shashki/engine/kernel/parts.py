"""The parts of the search that can be switched off: to measure each, and to weaken the lower levels."""

FORCED_EXTENSION = 1 << 0
HISTORY = 1 << 1
REDUCTIONS = 1 << 2
PROBCUT = 1 << 3
STATIC_CUTOFF = 1 << 4
UNSEEN_REDUCTION = 1 << 5
ASPIRATION = 1 << 6

ALL = (1 << 7) - 1
