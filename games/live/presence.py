"""Who is connected, counted across processes.

Each process tells the others over Redis of every change to its counts. When Redis is away or not set, they exchange
their counts through the database instead: see `Peers`.
"""

import asyncio
import time
from collections.abc import Iterable

import orjson
from django.db import connection

from games.base import clock
from games.live.bus import Handler, RedisRelay
from games.live.hub import Audience, Hub, Viewer
from games.live.tasks import DatabaseThreads, Tasks
from games.models import ServerProcess
from games.protocol import outgoing

ROLL_CALL_SECONDS = 1.5
FORGET_SECONDS = 5.0
# If nothing has come from a process over Redis for this long, its counts are read from the database.
UNHEARD_SECONDS = 2 * ROLL_CALL_SECONDS
# After a socket answers that its player is there, a clock may start on that answer for this long.
CONFIRMED_SECONDS = 3.0
# A program that polls is at the table for this long after each time that it reads the state.
VISIT_SECONDS = 5.0
# From CROWD sockets up, a new count of spectators is delayed this long per socket, which caps a room at 100 frames a
# second.
SECONDS_A_VIEWER = 0.01
CROWD = 12
_ROOM = "r"

EXCHANGE_SECONDS = 1.0
# A process whose row is older than this has ended.
GONE_AFTER = 5 * clock.SECOND
# The other processes' rows are trusted for this long after they were read.
TRUSTED_SECONDS = 3.0


class Headcount:
    """Counts of sockets under keys such as a player, an address, a room, or a player in a room."""

    def __init__(self, hub: Hub, relay: RedisRelay, tasks: Tasks) -> None:
        self._hub, self._relay, self._tasks = hub, relay, tasks
        # Changes are counted as they are sent and received, so that a lost message shows as a difference.
        self._told = 0
        self._heard: dict[str, int] = {}
        self._own: dict[str, int] = {}
        self._others: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}
        self._read_at: dict[str, float] = {}
        self._visited_at: dict[str, float] = {}
        self._is_leaving = False

    @property
    def handlers(self) -> dict[str, Handler]:
        """The handler of each kind of message from other processes."""
        return {
            "presence": self.hear,
            "visit": self.hear_of_visit,
            "alive": self.hear_of_life,
            "recount": self.recount,
            "counts": self.hear_roll_call,
        }

    def count(self, key: str) -> int:
        """Safe to call from any thread."""
        own = self._own.get(key, 0)
        return own + sum(counts.get(key, 0) for counts in list(self._others.values())) if self._others else own

    def is_there(self, room_id: int, player_id: int) -> bool:
        return bool(self.count(seat_key(room_id, player_id))) or self.is_confirmed(room_id, player_id)

    def is_confirmed(self, room_id: int, player_id: int) -> bool:
        key = confirmed_key(room_id, player_id)
        return bool(self.count(key)) or _is_within(self._visited_at.get(key), VISIT_SECONDS)

    def hears(self, process: str) -> bool:
        """Whether that process's counts arrive over Redis."""
        return not self._relay.is_broken and _is_within(self._heard_at.get(process), UNHEARD_SECONDS)

    def at_tables(self) -> dict[str, int]:
        """This process's counts for rooms, with the programs that poll."""
        visits = {key: 1 for key, at in list(self._visited_at.items()) if _is_within(at, VISIT_SECONDS)}
        return visits | {key: count for key, count in self._own.items() if key.startswith(_ROOM)}

    def leave(self) -> None:
        """Stop sending changes at shutdown, so that this process's players still count while they reconnect."""
        self._is_leaving = True

    def note_visit(self, room_id: int, player_id: int) -> None:
        """Safe to call from any thread."""
        self._visited_at[confirmed_key(room_id, player_id)] = time.monotonic()

    async def hear_of_visit(self, room_id: int, player_id: int) -> None:
        self.note_visit(room_id, player_id)
        for key, visited_at in list(self._visited_at.items()):
            if time.monotonic() - visited_at > VISIT_SECONDS:
                del self._visited_at[key]

    def adjust(self, keys: Iterable[str], step: int, room_id: int | None = None) -> None:
        changed = {key: self._own.get(key, 0) + step for key in keys}
        _merge(self._own, changed)
        if not self._is_leaving:
            self._told += 1
            self._relay.send("presence", self._relay.process, changed, room_id)

    async def hear(self, process: str, changed: dict[str, int], room_id: int | None) -> None:
        _merge(self._others.setdefault(process, {}), changed)
        self._heard[process] = self._heard.get(process, 0) + 1
        self._heard_at[process] = time.monotonic()
        await self.show(room_id)

    async def call_roll(self) -> None:
        """Say that this process is alive, and forget the counts of those that have gone silent."""
        self._relay.send("alive", self._relay.process, self._told)
        for process in {*self._heard_at, *self._read_at}:
            if not any(_is_within(times.get(process), FORGET_SECONDS) for times in (self._heard_at, self._read_at)):
                for known in (self._heard_at, self._read_at, self._heard, self._others):
                    known.pop(process, None)
                await self._show_everywhere()

    async def hear_of_life(self, process: str, told: int) -> None:
        self._heard_at[process] = time.monotonic()
        if told != self._heard.get(process, 0):
            self._relay.send("recount", process)

    async def recount(self, process: str) -> None:
        """Another process has missed a change, so it needs all the counts."""
        if process == self._relay.process:
            self._relay.send("counts", process, dict(self._own), self._told)

    async def hear_roll_call(self, process: str, counts: dict[str, int], told: int) -> None:
        self._heard_at[process], self._heard[process] = time.monotonic(), told
        await self._replace_counts(process, counts)

    async def read_counts(self, process: str, counts: dict[str, int]) -> None:
        """Take counts from the database. Their number of changes is unknown, so -1 forces a recount over Redis."""
        self._read_at[process], self._heard[process] = time.monotonic(), -1
        await self._replace_counts(process, counts)

    async def _replace_counts(self, process: str, counts: dict[str, int]) -> None:
        if counts != self._others.get(process):
            self._others[process] = counts
            await self._show_everywhere()

    async def show(self, room_id: int | None, even_unchanged: bool = False) -> None:
        audience = self._hub.audiences.get(room_id or 0)
        if audience is None:
            return
        message = self._message(audience)
        if message == audience.presence and not even_unchanged:
            return
        is_only_spectators = audience.presence and message["online"] == audience.presence["online"]
        crowd = len(audience.viewers)
        wait = audience.presence_shown_at + crowd * SECONDS_A_VIEWER - time.monotonic()
        if even_unchanged or not is_only_spectators or crowd < CROWD or wait <= 0:
            await self._tell(audience, message)
        elif not audience.presence_due:
            audience.presence_due = True
            self._tasks.spawn(self._show_later(audience, wait))

    async def greet(self, room_id: int, newcomer: Viewer) -> None:
        """The newcomer is told at once. The others hear of a spectator as soon as the size of the crowd allows."""
        audience = self._hub.audiences[room_id]
        told_before = audience.presence
        await self.show(room_id)
        if newcomer.is_social and audience.presence is told_before:
            await newcomer.push(orjson.dumps(self._message(audience)).decode())

    async def _show_later(self, audience: Audience, wait: float) -> None:
        await asyncio.sleep(wait)
        audience.presence_due = False
        # Send it even if it equals the last broadcast, since those who came meanwhile were given other numbers.
        await self._tell(audience, self._message(audience))

    async def _tell(self, audience: Audience, message: outgoing.Presence) -> None:
        audience.presence, audience.presence_shown_at = message, time.monotonic()
        text = orjson.dumps(message).decode()
        for viewer in [viewer for viewer in audience.viewers if viewer.is_social]:
            await viewer.push(text)

    async def _show_everywhere(self) -> None:
        for room_id in list(self._hub.audiences):
            await self.show(room_id)

    def _message(self, audience: Audience) -> outgoing.Presence:
        room = audience.room
        sockets = [self.count(seat_key(room.id, seat.person.id)) if seat.person else 0 for seat in room.seats]
        online = [number for number, count in enumerate(sockets) if count]
        watching = max(0, self.count(room_key(room.id)) - sum(sockets))
        return outgoing.Presence(type="presence", online=online, watching=watching)


def room_key(room_id: int) -> str:
    return f"{_ROOM}{room_id}"


def seat_key(room_id: int, player_id: int) -> str:
    return f"{_ROOM}{room_id}p{player_id}"


def hidden_key(room_id: int, player_id: int) -> str:
    """Counts a player's sockets at a table whose page is in the background."""
    return f"{seat_key(room_id, player_id)}h"


def confirmed_key(room_id: int, player_id: int) -> str:
    """Counts a player's sockets at a table that have just answered that the player is there."""
    return f"{seat_key(room_id, player_id)}c"


def _is_within(moment: float | None, seconds: float) -> bool:
    return moment is not None and time.monotonic() - moment < seconds


def _merge(counts: dict[str, int], changed: dict[str, int]) -> None:
    for key, count in changed.items():
        if count:
            counts[key] = count
        else:
            counts.pop(key, None)


class Peers:
    """The other processes on this database. Each rewrites a row of its own every second, so none is overlooked.

    A process that does not hear another over Redis says so in its row. All then write their counts into their rows.
    """

    def __init__(self, process: str, presence: Headcount) -> None:
        self._process, self._presence = process, presence
        # A lock on the data folder keeps a second process off SQLite.
        self.may_exist = connection.vendor != "sqlite"
        # A thread of its own, so that a busy process is not taken for one that has ended.
        self._database = DatabaseThreads(1, "peers")
        self._unheard: set[str] = set()
        self._unknown: set[str] = set()
        self._is_asked = self._is_leaving = self._has_row = False
        self._read_at = float("-inf")

    @property
    def are_all_counted(self) -> bool:
        """Whether every process's counts are known, so that an uncounted player is surely away. Thread-safe."""
        if not self.may_exist:
            return True
        return time.monotonic() - self._read_at < TRUSTED_SECONDS and not self._unknown

    def leave(self) -> None:
        """Stop rewriting the row at shutdown, so that this process's players still count while they reconnect."""
        self._is_leaving = True

    async def exchange(self) -> None:
        if self._is_leaving:
            return
        counts = self._presence.at_tables() if self._unheard or self._is_asked else None
        others = await self._database.run(self._write_and_read, bool(self._unheard), counts)
        unheard = [other for other in others if not self._presence.hears(other.pk)]
        for other in unheard:
            if other.counts is not None:
                await self._presence.read_counts(other.pk, other.counts)
        self._unheard = {other.pk for other in unheard}
        self._unknown = {other.pk for other in unheard if other.counts is None}
        self._is_asked = any(other.needs_counts for other in others)
        self._read_at = time.monotonic()

    def _write_and_read(self, needs_counts: bool, counts: dict[str, int] | None) -> list[ServerProcess]:
        now = clock.now()
        ServerProcess(pk=self._process, seen_at=now, needs_counts=needs_counts, counts=counts).save()
        # A row from the future was written before the clock was set back, so it counts as ended too.
        is_running = {"seen_at__range": (now - GONE_AFTER, now + GONE_AFTER)}
        if not self._has_row:
            self._has_row = True
            ServerProcess.objects.exclude(**is_running).delete()
        return list(ServerProcess.objects.filter(**is_running).exclude(pk=self._process))
