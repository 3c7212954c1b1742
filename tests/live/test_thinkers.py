"""Masters think apart from the bots that other tables wait for."""

import asyncio

from games.live import bots
from tests.support.tables import guest, moved, started


def test_a_queue_of_masters_takes_nothing_from_another_tables_bot(db, runtime, monkeypatch):
    room = started([guest(), guest("Ben")])
    while len(room.match.legal) < 2:
        room = moved(room)
    efforts = {"master": [], "expert": []}

    async def queue_up():
        released = asyncio.Event()

        async def run(choose, view, level, seed, effort):
            efforts[level].append(effort)
            if level == "master":
                await released.wait()
            return view.legal[0]

        turns = bots.BotTurns(runtime.writer, runtime.tasks, workers=1)
        assert turns.masters.workers is not turns.workers
        monkeypatch.setattr(bots.Workers, "run", staticmethod(run))
        masters = [asyncio.create_task(turns.think(room, "master")) for _ in range(8)]
        await asyncio.sleep(0)
        assert await turns.think(room, "expert") in room.match.legal
        assert not any(task.done() for task in masters)
        released.set()
        await asyncio.gather(*masters)

    asyncio.run(queue_up())
    assert efforts["expert"] == [1]
    assert efforts["master"][-1] == bots.FULL_EFFORT_QUEUE / 8
