"""The queues for bots' workers: who waits for whom, and what waiting costs."""

import asyncio

import pytest

from games.bots.choice import exact_move
from games.live import bots
from tests.support.tables import guest, moved, started


@pytest.fixture
def room(db, fake_clock):
    room = started([guest(), guest("Ben")], turn_seconds=15)
    while len(room.match.legal) < 2:
        room = moved(room)
    return room


def test_a_queue_of_masters_loses_no_effort_and_holds_up_no_other_bot(room, runtime, monkeypatch):
    asked = []

    async def queue_up():
        released = asyncio.Event()

        async def run(choice):
            view, level, _seed = choice.args
            asked.append((choice.func, level))
            if level == "master":
                await released.wait()
            return view.legal[0]

        turns = bots.BotTurns(runtime.writer, runtime.tasks, workers=1)
        assert turns.masters.workers is not turns.experts.workers
        monkeypatch.setattr(bots.Workers, "run", staticmethod(run))
        masters = [asyncio.create_task(turns.think(room, "master")) for _ in range(200)]
        await asyncio.sleep(0)
        for level in ("easy", "medium", "expert"):
            assert await turns.think(room, level) in room.match.legal
        assert not any(task.done() for task in masters)
        released.set()
        await asyncio.gather(*masters)

    asyncio.run(queue_up())
    assert sorted(asked, key=lambda each: each[1]) == [(exact_move, "expert"), *[(exact_move, "master")] * 200]


def test_nothing_is_worked_out_for_a_table_that_has_moved_on(room, runtime, monkeypatch):
    later = moved(room)
    monkeypatch.setattr(runtime, "snapshot", lambda room_id: later)
    with pytest.raises(bots.Overtaken):
        asyncio.run(runtime.bots.think(room, "master"))


def test_the_clock_gets_back_the_time_that_a_late_hint_has_cost(room, runtime, monkeypatch):
    states, has_waited = [room], asyncio.Event()

    async def run(choice):
        await has_waited.wait()
        return "the hint"

    async def submit(room_id, action):
        if not has_waited.is_set():
            states.append(action(states[-1]))
        if len(states) > 3:
            has_waited.set()

    monkeypatch.setattr(bots, "HINT_WAIT", 5)
    monkeypatch.setattr(bots.Workers, "run", staticmethod(run))
    monkeypatch.setattr(runtime.writer, "submit", submit)
    assert asyncio.run(runtime.bots.advise(room, "master")) == "the hint"
    assert states[-1].deadline == room.deadline + 3 * 5
