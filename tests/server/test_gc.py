import asyncio
import gc
import weakref

import pytest

from dominoes_site.server import gc as paced_gc

AT_THE_START = 600_000
CROWD = 10_000
WITH_A_CROWD = AT_THE_START + CROWD * paced_gc.BLOCKS_A_SOCKET


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def no_automatic_collections():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def heap(monkeypatch):
    blocks = [AT_THE_START]
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks[0])
    return blocks


def run_for_five_seconds(collector):
    async def run():
        for _ in range(round(5 / paced_gc.YOUNG_SECONDS)):
            await collector.collect()

    asyncio.run(run())


def frees_an_old_cycle(collector):
    cycle = Cycle()
    gc.collect(0)
    ended = weakref.ref(cycle)
    del cycle
    run_for_five_seconds(collector)
    return ended() is None


@pytest.mark.parametrize(
    ("sockets", "blocks", "is_collected"),
    [
        (0, 1.1 * AT_THE_START, False),
        (0, 1.3 * AT_THE_START, True),
        (CROWD, WITH_A_CROWD, False),
        (CROWD, 1.9 * WITH_A_CROWD, False),
        (CROWD, 2.1 * WITH_A_CROWD, True),
    ],
)
def test_old_cycles_wait_for_a_quiet_time_or_a_far_larger_heap(heap, sockets, blocks, is_collected):
    collector = paced_gc.Collector(range(sockets), is_busy=lambda: False)
    heap[0] = blocks
    assert frees_an_old_cycle(collector) == is_collected
    # A heap that a full collection did not shrink is in use, so it causes no more of them.
    assert not frees_an_old_cycle(collector)


def test_a_young_collection_waits_for_a_request_to_end():
    async def serve():
        requests = [Cycle()]
        ended = weakref.ref(requests[0])
        asyncio.get_running_loop().call_soon(requests.clear)
        await paced_gc.Collector((), is_busy=lambda: bool(requests)).collect()
        return ended()

    assert asyncio.run(serve()) is None


def test_a_server_that_is_never_idle_still_collects(monkeypatch):
    monkeypatch.setattr(paced_gc, "LOOK_SECONDS", 0)
    ended = weakref.ref(Cycle())
    asyncio.run(paced_gc.Collector((), is_busy=lambda: True).collect())
    assert ended() is None
