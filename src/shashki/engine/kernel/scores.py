"""The search's scale of scores, always for the side to move. Plain Python."""

#: Units to one logit: the expected result of a position is sigmoid(score / LOGIT).
LOGIT = 128
#: No evaluation goes past this.
MAX_EVALUATION = 9_000
#: A certain win, less the plies from the root to the end.
WIN = 30_000
PROVEN = WIN - 1_000
INFINITE = WIN + 1

MAX_PLY = 128
MAX_DEPTH = 100
