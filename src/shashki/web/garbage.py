"""Keeping the garbage collector's pauses short. Nobody's move is served during one.

Python collects young objects when their number has grown. On a busy site each move frees as many as it makes,
so it waits for seconds and then has very many to walk. Here they are collected by the clock, a few at a time.

A full collection walks every socket and game. Those free themselves when they end, so it is only a safety
net, for when memory has doubled.
"""

import gc
import sys

#: Seconds.
YOUNG_EVERY, ALL_EVERY = 0.1, 2

_NEVER = 1 << 30


class Sweeper:
    def __init__(self) -> None:
        # All that is loaded by now lives for good, and need not be walked again.
        gc.freeze()
        gc.set_threshold(10_000, 1, _NEVER)
        self._blocks = sys.getallocatedblocks()

    async def sweep_young(self) -> None:
        gc.collect(1)

    async def sweep_all_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > 2 * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
