"""Python's garbage collector, paced so that its pauses stay short.

It counts objects made less objects freed, so under load it waits long and then walks every room's new state at once.
"""

import gc
import sys

from games.live.hub import Hub

YOUNG_SECONDS = 0.25
# A closed socket is cyclic garbage, and finding that means walking the whole heap. So it waits for many of them.
FEWEST_CLOSED = 1000
# For whatever else is cyclic.
GROWTH = 3
_LOOKS_APART = 20
_NEVER = 2**30


def take_over() -> None:
    """Call once the code is loaded, which is never walked again. From then on a `Collector` must run."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, _NEVER, _NEVER)


class Collector:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._runs = hub, 0
        self._departures, self._blocks = hub.departures, sys.getallocatedblocks()

    async def collect(self) -> None:
        self._runs += 1
        if self._runs % _LOOKS_APART == 0 and self._is_worth_a_pause():
            gc.collect()
            self._departures, self._blocks = self._hub.departures, sys.getallocatedblocks()
        else:
            gc.collect(0)

    def _is_worth_a_pause(self) -> bool:
        has_turned_over = self._hub.departures - self._departures >= max(FEWEST_CLOSED, len(self._hub.listeners))
        return has_turned_over or sys.getallocatedblocks() > GROWTH * self._blocks
