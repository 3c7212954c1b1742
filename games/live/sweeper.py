"""What every process polls for: deadlines, changes whose message was lost, and actions that waiting has allowed."""

import asyncio
from collections.abc import AsyncIterator

from django.db import connection

from games.base import clock, metrics
from games.live.delivery import Delivery
from games.live.hub import Audience, Hub
from games.live.tasks import DatabaseThreads
from games.live.writer import Writer
from games.notices.revocations import recent_revocations
from games.rooms import playing, timing
from games.storage import deadlines, settling
from games.storage.commit import ActionResult, Fault
from games.storage.sql import read_revs

DEADLINE_SECONDS = 0.25
RECHECK_SECONDS = 1.0
# No deadline is ever set nearer than this, so the database need not be asked again until this much time has passed.
LOOK_AHEAD = clock.SECOND
# Deadlines go to the writer in batches of this size, so that people's moves can come in between.
DEADLINES_AT_ONCE = 25
# Rooms in memory are looked over this many at a time, with a rest in between, for the same reason.
ROOMS_AT_ONCE, REST_SECONDS = 200, 0.001


class Sweeper:
    def __init__(self, hub: Hub, writer: Writer, delivery: Delivery, database: DatabaseThreads) -> None:
        self._hub, self._writer, self._delivery, self._database = hub, writer, delivery, database
        self._rights_shown_at = clock.now()
        self._nothing_due = range(0)

    async def meet_deadlines_if_any(self) -> None:
        if clock.now() not in self._nothing_due:
            await self.meet_deadlines()

    async def meet_deadlines(self) -> None:
        if not self._writer.is_healthy:
            return
        now = clock.now()
        upcoming = await self._database.run(deadlines.upcoming, now, now + LOOK_AHEAD)
        self._nothing_due = range(now, upcoming[0][1] if upcoming else now + LOOK_AHEAD)
        due = [(room_id, deadline) for room_id, deadline in upcoming if deadline <= now]
        for start in range(0, len(due), DEADLINES_AT_ONCE):
            await self._meet(due[start : start + DEADLINES_AT_ONCE])

    async def _meet(self, due: list[tuple[int, int]]) -> None:
        results = await asyncio.gather(*(self._writer.submit(room_id, playing.meet_deadline) for room_id, _ in due))
        failures = {each: why for each, result in zip(due, results, strict=True) if (why := _failure_of(result))}
        if failures:
            await self._database.run(deadlines.note_failures, failures)

    async def recheck(self) -> None:
        await self.show_new_rights()
        await self._check_attendance()
        await self._go_on_where_due()
        if self._hub.listeners:
            revs, revocations = await self._database.run(_read_for_recheck, list(self._hub.audiences))
            self._heal_missed_changes(revs)
            for revocation in revocations:
                await self._hub.revoke(*revocation)

    async def show_new_rights(self) -> None:
        """Waiting can change `allowed` while nothing is committed."""
        since, now = self._rights_shown_at, clock.now()
        self._rights_shown_at = now
        if now < since:
            # The clock was set back. A revocation closes only sockets opened before it, so none may be in the future.
            for listener in self._hub.listeners:
                listener.opened_at = min(listener.opened_at, now)
        async for audience in self._audiences():
            if timing.has_given_a_right(audience.room, since, now):
                for viewer in list(audience.viewers):
                    await self._hub.show_again(audience.room, viewer)

    async def _check_attendance(self) -> None:
        now = clock.now()
        async for audience in self._audiences():
            room = audience.room
            needed = settling.people_to_confirm(room, now)
            if needed or timing.is_in_grace(room, now):
                for viewer in [viewer for viewer in audience.viewers if viewer.player_id in room.player_ids]:
                    await viewer.check_attendance(viewer.player_id in needed)

    async def _go_on_where_due(self) -> None:
        """If two players arrive on different processes at once, neither process may see that the table can start."""
        async for audience in self._audiences():
            if settling.is_due(audience.room) and self._writer.is_healthy and audience.may_try_again():
                self._writer.submit(audience.room.id, settling.go_on_if_due)

    async def _audiences(self) -> AsyncIterator[Audience]:
        for number, audience in enumerate(list(self._hub.audiences.values()), 1):
            if number % ROOMS_AT_ONCE == 0:
                await asyncio.sleep(REST_SECONDS)
            if audience.viewers:
                yield audience

    def _heal_missed_changes(self, revs: dict[int, int]) -> None:
        for room_id, rev in revs.items():
            audience = self._hub.audiences.get(room_id)
            if audience and audience.room.rev < rev and audience.may_try_again():
                metrics.HEALED_PUSHES.inc()
                self._delivery.catch_up(room_id, rev)


def _read_for_recheck(room_ids: list[int]) -> tuple[dict[int, int], list[tuple[int, str, str, int]]]:
    return read_revs(connection, room_ids), recent_revocations()


def _failure_of(result: ActionResult) -> str:
    """Empty if all went well, or if the database was away, which is no fault of the room's."""
    if isinstance(result.refusal, Fault):
        return result.refusal.cause
    return f"Refused: {result.refusal.code}" if result.refusal and result.refusal.code != "unavailable" else ""
