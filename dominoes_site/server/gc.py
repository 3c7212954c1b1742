"""Runs Python's garbage collector so that its pauses stay short.

A full collection stops the process for a second or more at 10,000 sockets, so a busy server does without one.
Whatever lives long, such as a socket or a room, must therefore leave no reference cycle when it ends. The cycles that
Django makes for each request or query are freed by frequent collections of only the newest objects.
"""

import asyncio
import gc
import sys
from collections.abc import Callable, Sized

YOUNG_SECONDS = 0.1
# What survives a young collection is left for a full one, so a young one waits until no request or query is under way.
# It looks this often and this many times, and gives up early if this many new objects have piled up.
LOOK_SECONDS, MOST_LOOKS, MOST_YOUNG = 0.002, 100, 20_000
# As a safety net, a full collection runs when the heap is this many times the size that its sockets explain. With few
# sockets it is short, so it may run sooner.
GROWTH, GROWTH_WHEN_QUIET = 2, 1.2
FEW_SOCKETS = 200
# This includes a socket's share of its room.
BLOCKS_A_SOCKET = 250
# The heap is measured once in this many runs.
_RUNS_A_CHECK = 50


def take_over() -> None:
    """Freeze what is loaded so far and turn off automatic collections. A `Collector` must run from then on."""
    gc.collect()
    gc.freeze()
    gc.disable()


class Collector:
    def __init__(self, sockets: Sized, is_busy: Callable[[], bool]) -> None:
        self._sockets, self._is_busy, self._runs = sockets, is_busy, 0
        self._least_blocks = self._usual_blocks = sys.getallocatedblocks()

    async def collect(self) -> None:
        for _ in range(MOST_LOOKS):
            if not self._is_busy() or gc.get_count()[0] > MOST_YOUNG:
                break
            await asyncio.sleep(LOOK_SECONDS)
        gc.collect(0)
        self._runs += 1
        if self._runs % _RUNS_A_CHECK == 0 and self._has_grown():
            gc.collect()
            self._usual_blocks = max(self._least_blocks, sys.getallocatedblocks() - self._sockets_blocks)

    @property
    def _sockets_blocks(self) -> int:
        return BLOCKS_A_SOCKET * len(self._sockets)

    def _has_grown(self) -> bool:
        growth = GROWTH_WHEN_QUIET if len(self._sockets) <= FEW_SOCKETS else GROWTH
        return sys.getallocatedblocks() > growth * (self._usual_blocks + self._sockets_blocks)
