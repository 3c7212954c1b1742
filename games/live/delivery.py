"""After a commit, send states to this process's sockets, tell the other processes, and call event listeners."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from games.base import clock, metrics
from games.base.refusals import Refusal
from games.live.bus import RedisRelay
from games.live.hub import Hub
from games.live.presence import Headcount
from games.live.tasks import DatabaseThreads, Tasks
from games.protocol.steps import Step, as_step
from games.rooms.events import Listeners, Moved
from games.rooms.state import Change, RoomState
from games.storage.loading import load_room
from games.storage.settling import people_to_confirm


class Delivery:
    def __init__(
        self, hub: Hub, relay: RedisRelay, presence: Headcount, database: DatabaseThreads, tasks: Tasks
    ) -> None:
        self.listeners: Listeners[Awaitable[None]] = Listeners()
        self._hub, self._relay, self._presence, self._database, self._tasks = hub, relay, presence, database, tasks
        self._being_read: dict[int, int] = {}

    async def deliver(self, changes: list[Change]) -> None:
        for change in changes:
            await self._show(change.after)
            if self._relay.is_enabled:
                self._tell_other_processes(change)
            for event in change.events:
                for listener in self.listeners.of(event):
                    await listener(change.after, event)
        metrics.MOVES.inc(sum(isinstance(event, Moved) for change in changes for event in change.events))

    async def hear_of_change(self, room_id: int, rev: int, step: list[Any] | None) -> None:
        """Another process has committed a change."""
        room = self._hub.snapshot(room_id)
        if room is None or room.rev >= rev:
            return
        if step and room.rev == rev - 1:
            await self._show(Step(*step).taken_from(room))
        else:
            self.catch_up(room_id, rev)

    def catch_up(self, room_id: int, rev: int) -> None:
        """Read a watched room again, in the background, until it has reached `rev`."""
        if room_id not in self._being_read:
            self._tasks.spawn(self._read_again(room_id))
        self._being_read[room_id] = max(rev, self._being_read.get(room_id, 0))

    async def _show(self, room: RoomState) -> None:
        await self._hub.show(room)
        if (needed := people_to_confirm(room, clock.now())) and (audience := self._hub.audiences.get(room.id)):
            for viewer in [viewer for viewer in audience.viewers if viewer.player_id in needed]:
                await viewer.ask_if_there()

    async def _read_again(self, room_id: int) -> None:
        try:
            with suppress(Refusal):
                while known := self._hub.snapshot(room_id):
                    wanted = self._being_read[room_id]
                    await self._show(await self._database.run(load_room, room_id, known))
                    await self._presence.show(room_id)
                    if self._being_read[room_id] == wanted:
                        break
        finally:
            del self._being_read[room_id]

    def _tell_other_processes(self, change: Change) -> None:
        step = as_step(change)
        self._relay.send("changed", change.after.id, change.after.rev, step and list(step))
