"""What self-play records about a position."""

import numpy as np

#: What came after a sample: a random move or nothing; the next sample, by best play; a draw by the rules.
CUT, CONTINUED, DRAWN = 0, 1, 2

SAMPLE = np.dtype(
    [
        ("own", np.int64),
        ("foe", np.int64),
        ("kings", np.int64),
        # The expected result for the side to move, from 0 to 1. The fitter fills it in.
        ("target", np.float32),
        ("score", np.int16),
        ("side", np.int8),
        ("sequel", np.int8),
    ],
    align=True,
)
