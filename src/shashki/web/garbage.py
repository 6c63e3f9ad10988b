"""Keeping the garbage collector's pauses short and rare.

A full collection walks every socket and game, and nobody's move is served meanwhile. Left alone, Python makes
one whenever a quarter of the old objects are new. Sockets and games free themselves when they end, so here a
full collection is only a safety net, for when memory has doubled.
"""

import gc
import sys

_YOUNG_OBJECTS, _NEVER = 4000, 1 << 30


class Sweeper:
    def __init__(self) -> None:
        # All that is loaded by now lives for good, and need not be walked again.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS, 2, _NEVER)
        self._blocks = sys.getallocatedblocks()

    async def sweep_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > 2 * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
