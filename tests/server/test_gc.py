import asyncio
import gc
import weakref

import pytest

from dominoes_site.server import gc as paced_gc


class Socket:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("departures", "grown_to"), [(1000, 1000), (0, 3001)])
def test_old_cycles_wait_for_many_closed_sockets_or_a_far_larger_heap(monkeypatch, runtime, departures, grown_to):
    blocks = [1000]
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks[0])
    collector, socket = paced_gc.Collector(runtime.hub), Socket()
    closed = weakref.ref(socket)

    async def five_seconds():
        for _ in range(round(5 / paced_gc.YOUNG_SECONDS)):
            await collector.collect()

    gc.disable()
    try:
        asyncio.run(five_seconds())
        del socket
        asyncio.run(five_seconds())
        assert closed() is not None
        runtime.hub.departures, blocks[0] = departures, grown_to
        asyncio.run(five_seconds())
        assert closed() is None
    finally:
        gc.enable()
