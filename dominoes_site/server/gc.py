"""Runs Python's garbage collector on a timer, so that its pauses stay short.

Python starts a collection when allocations exceed deallocations by a threshold. A busy server frees about as much as it
allocates, so collections would be rare, and each would have to walk the new state of every room.
"""

import gc
import sys

from games.live.hub import Hub

YOUNG_SECONDS = 0.25
# A closed socket leaves a reference cycle that only a full collection frees, so one runs after many have closed.
FEWEST_CLOSED = 1000
# To free any other cycles, one also runs when the heap has grown to this many times its size.
GROWTH = 3
# Those two conditions are checked once in this many runs.
_RUNS_A_CHECK = 20
_NEVER = 2**30


def take_over() -> None:
    """Freeze what is loaded so far and turn off automatic full collections. A `Collector` must run from then on."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, _NEVER, _NEVER)


class Collector:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._runs = hub, 0
        self._departures, self._blocks = hub.departures, sys.getallocatedblocks()

    async def collect(self) -> None:
        self._runs += 1
        if self._runs % _RUNS_A_CHECK == 0 and self._needs_full_collection():
            gc.collect()
            self._departures, self._blocks = self._hub.departures, sys.getallocatedblocks()
        else:
            gc.collect(0)

    def _needs_full_collection(self) -> bool:
        has_turned_over = self._hub.departures - self._departures >= max(FEWEST_CLOSED, len(self._hub.listeners))
        return has_turned_over or sys.getallocatedblocks() > GROWTH * self._blocks
