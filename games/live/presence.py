"""Who is connected, counted across processes. Each process tells the others its counts, and repeats them often."""

import math
import time
from collections.abc import Iterable

import orjson

from games.live.hub import Audience, Hub
from games.live.relay import RedisRelay
from games.protocol import outgoing

ROLL_CALL_SECONDS = 1.5
FORGET_SECONDS = 5.0
# A program that polls is at the table for this long after each time that it reads the state.
VISIT_SECONDS = 5.0


class Headcount:
    """Counts of sockets under keys such as a player, an address, a room, or a player in a room."""

    def __init__(self, hub: Hub, relay: RedisRelay) -> None:
        self._hub, self._relay = hub, relay
        self._own: dict[str, int] = {}
        self._others: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}
        self._visited_at: dict[str, float] = {}

    def count(self, key: str) -> int:
        """Any thread may ask."""
        return self._own.get(key, 0) + sum(counts.get(key, 0) for counts in list(self._others.values()))

    def is_there(self, room_id: int, player_id: int) -> bool:
        key = seat_key(room_id, player_id)
        return bool(self.count(key)) or time.monotonic() - self._visited_at.get(key, -math.inf) < VISIT_SECONDS

    def note_visit(self, room_id: int, player_id: int) -> None:
        """Any thread may."""
        self._visited_at[seat_key(room_id, player_id)] = time.monotonic()

    async def hear_of_visit(self, room_id: int, player_id: int) -> None:
        self.note_visit(room_id, player_id)
        for key, visited_at in list(self._visited_at.items()):
            if time.monotonic() - visited_at > VISIT_SECONDS:
                del self._visited_at[key]

    def adjust(self, keys: Iterable[str], step: int, room_id: int | None = None) -> None:
        changed = {key: self._own.get(key, 0) + step for key in keys}
        _merge(self._own, changed)
        self._relay.send("presence", self._relay.process, changed, room_id)

    async def hear(self, process: str, changed: dict[str, int], room_id: int | None) -> None:
        _merge(self._others.setdefault(process, {}), changed)
        self._heard_at[process] = time.monotonic()
        await self.show(room_id)

    async def hear_roll_call(self, process: str, counts: dict[str, int]) -> None:
        self._heard_at[process] = time.monotonic()
        if counts != self._others.get(process):
            self._others[process] = counts
            await self._show_everywhere()

    async def call_roll(self) -> None:
        """Repeat this process's counts, and forget those of processes that have gone silent."""
        self._relay.send("roll_call", self._relay.process, dict(self._own))
        for process, heard_at in list(self._heard_at.items()):
            if time.monotonic() - heard_at > FORGET_SECONDS:
                del self._others[process], self._heard_at[process]
                await self._show_everywhere()

    async def show(self, room_id: int | None, even_unchanged: bool = False) -> None:
        audience = self._hub.audiences.get(room_id or 0)
        if audience and (viewers := [viewer for viewer in audience.viewers if viewer.is_social]):
            text = self._message(audience)
            if even_unchanged or text != audience.presence:
                audience.presence = text
                for viewer in viewers:
                    await viewer.push(text)

    async def _show_everywhere(self) -> None:
        for room_id in list(self._hub.audiences):
            await self.show(room_id)

    def _message(self, audience: Audience) -> str:
        room = audience.room
        sockets = [self.count(seat_key(room.id, seat.person.id)) if seat.person else 0 for seat in room.seats]
        online = [number for number, count in enumerate(sockets) if count]
        watching = max(0, self.count(room_key(room.id)) - sum(sockets))
        return orjson.dumps(outgoing.Presence(type="presence", online=online, watching=watching)).decode()


def room_key(room_id: int) -> str:
    return f"r{room_id}"


def seat_key(room_id: int, player_id: int) -> str:
    return f"r{room_id}p{player_id}"


def _merge(counts: dict[str, int], changed: dict[str, int]) -> None:
    for key, count in changed.items():
        if count:
            counts[key] = count
        else:
            counts.pop(key, None)
