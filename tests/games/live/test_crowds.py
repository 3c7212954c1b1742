"""Frames and commits are counted where many come at once."""

import asyncio
import json

import pytest

from games.live import presence, writer
from games.live.presence import Headcount, room_key, seat_key
from games.storage.commit import ActionResult
from tests.support.tables import guest, seated


class Watcher:
    is_social = True

    def __init__(self):
        self.frames = []

    async def push(self, text):
        self.frames.append(json.loads(text))


@pytest.mark.django_db
@pytest.mark.parametrize("crowd", [100, 400])
def test_spectators_cost_a_few_frames_each_and_all_learn_the_number(runtime, monkeypatch, crowd):
    room, watchers = seated([guest()], seats=2), [Watcher() for _ in range(crowd)]
    monkeypatch.setattr(presence, "SECONDS_A_VIEWER", 1000)
    all_have_come, sleep = asyncio.Event(), asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: all_have_come.wait())

    async def arrive():
        for watcher in watchers:
            runtime.hub.enter(room, watcher)
            runtime.presence.adjust([room_key(room.id)], +1)
            await runtime.presence.greet(room.id, watcher)
        all_have_come.set()
        await sleep(0.01)
        assert {watcher.frames[-1]["watching"] for watcher in watchers} == {crowd}
        runtime.presence.adjust([room_key(room.id), seat_key(room.id, room.player_ids[0])], +1)
        await runtime.presence.show(room.id)

    asyncio.run(arrive())
    assert all(watcher.frames[-1]["online"] == [0] for watcher in watchers)
    assert sum(len(watcher.frames) for watcher in watchers) < 4 * crowd


class Wire:
    def __init__(self, process):
        self.process, self.sent = process, []

    def send(self, kind, *arguments):
        self.sent.append((kind, *arguments))


def test_processes_repeat_their_counts_only_after_a_lost_message(runtime):
    wires = [Wire("one"), Wire("two")]
    one, two = (Headcount(runtime.hub, wire, runtime.tasks) for wire in wires)

    async def call_roll():
        await one.call_roll()
        kinds = []
        while any(wire.sent for wire in wires):
            for wire, to in zip(wires, (two, one), strict=True):
                for kind, *arguments in [wire.sent.pop(0) for _ in wire.sent[:]]:
                    kinds.append(kind)
                    await to.handlers[kind](*arguments)
        return kinds

    one.adjust(["a"], +1)
    assert asyncio.run(call_roll()) == ["presence", "alive"]
    one.adjust(["a"], +1)
    wires[0].sent.clear()
    assert asyncio.run(call_roll()) == ["alive", "recount", "counts"]
    assert (two.count("a"), asyncio.run(call_roll())) == (2, ["alive"])


@pytest.fixture
def batches(monkeypatch):
    """The rooms of each commit of a writer that has no database, and would space its commits by an hour."""
    committed = []

    def commit(actions):
        committed.append([each.room_id for each in actions])
        return [ActionResult(None)] * len(actions)

    monkeypatch.setattr(writer, "commit", commit)
    monkeypatch.setattr(writer, "SPACING_SECONDS", 3600)
    monkeypatch.setattr("games.storage.downtime.Uptime.extend", lambda *arguments: None)
    return committed


def test_commits_are_spaced_unless_a_room_is_back_at_once_and_none_is_lost_at_a_stop(batches):
    async def play():
        (running := writer.Writer()).start()
        await running.submit(1, None)
        waiting = [running.submit(room_id, None) for room_id in (2, 3)]
        await asyncio.sleep(0.02)
        assert batches == [[1]]
        await asyncio.gather(*waiting, running.submit(1, None))
        last = running.submit(4, None)
        await running.drain()
        await last

    asyncio.run(play())
    assert batches == [[1], [2, 3, 1], [4]]
