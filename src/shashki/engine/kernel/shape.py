"""The network's shape and fixed-point scales, which the trainer shares. Plain Python and NumPy.

    one row a piece ──sum──> 256 ──clip to 0..1, multiply in pairs──> 128 ──> 16 ──ReLU──> 1  (+ material)

The board is seen from the side to move. The last two layers come in one copy for each phase of the game.
"""

import numpy as np

from shashki.engine.kernel.layout import BITS

WIDTH = 256
PAIRS = WIDTH // 2
HIDDEN = 16
PHASES = 6

#: A piece's row is `kind * BITS + bit`. Kind 0 is an empty square, and its rows are zero.
OWN_MAN, FOE_MAN, OWN_KING, FOE_KING = 1, 2, 3, 4
ROWS = 5 * BITS

#: What 1.0 is in the first layer, and in the weights of the second and third.
ROW_ONE = 255
HIDDEN_ONE = 1024
OUTPUT_ONE = 256
#: Bits dropped from a pair's product and from a hidden sum, so that the next sum fits an int32.
PRODUCT_SHIFT = 4
HIDDEN_SHIFT = 14
#: The trainer keeps every weight within this, for the same reason.
MAX_WEIGHT = 3.9

#: The material that is added to the output, in score units. It keeps won positions in order where the
#: expected result no longer tells them apart.
MAN_VALUE = 160
FLYING_KING_VALUE = 320
SHORT_KING_VALUE = 208

NETWORK = np.dtype(
    [
        ("rows", np.int16, (ROWS, WIDTH)),
        ("row_bias", np.int16, WIDTH),
        # Two neighbouring inputs lie side by side for each unit, as the multiply-add instruction wants them.
        ("hidden", np.int16, (PHASES, PAIRS // 2, HIDDEN, 2)),
        ("hidden_bias", np.int32, (PHASES, HIDDEN)),
        ("output", np.int32, (PHASES, HIDDEN)),
        ("output_bias", np.int64, 8),
    ]
)
