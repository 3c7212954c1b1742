"""What every process looks for by itself: deadlines, changes that no message told of, and rights that time gives."""

import asyncio

from django.db import connection

from games import clock, metrics
from games.live.delivery import Delivery
from games.live.executor import DatabaseThreads
from games.live.hub import Hub
from games.live.revocations import recent_revocations
from games.live.writer import Writer
from games.models import Room
from games.rooms import playing, timing
from games.storage import settling
from games.storage.sql import read_revs

DEADLINE_SECONDS = 0.25
RECHECK_SECONDS = 1.0
MOST_DUE = 200


def due_rooms() -> list[int]:
    due = Room.objects.filter(deadline__lte=clock.now()).order_by("deadline")
    return list(due.values_list("pk", flat=True)[:MOST_DUE])


class Sweeper:
    def __init__(self, hub: Hub, writer: Writer, delivery: Delivery, database: DatabaseThreads) -> None:
        self._hub, self._writer, self._delivery, self._database = hub, writer, delivery, database
        self._rights_shown_at = clock.now()

    async def meet_deadlines(self) -> None:
        if self._writer.is_healthy:
            due = await self._database.run(due_rooms)
            await asyncio.gather(*(self._writer.submit(room_id, playing.meet_deadline) for room_id in due))

    async def recheck(self) -> None:
        await self.show_new_rights()
        self._go_on_where_due()
        if self._hub.listeners:
            await self._heal_missed_changes()
            for revocation in await self._database.run(recent_revocations):
                await self._hub.revoke(*revocation)

    async def show_new_rights(self) -> None:
        """Waiting can change `allowed` while nothing is committed."""
        since, now = self._rights_shown_at, clock.now()
        self._rights_shown_at = now
        for audience in list(self._hub.audiences.values()):
            if timing.has_given_a_right(audience.room, since, now):
                for viewer in list(audience.viewers):
                    await self._hub.show_again(audience.room, viewer)

    def _go_on_where_due(self) -> None:
        """Two people who come through different processes at once may each miss the other."""
        for room_id, audience in self._hub.audiences.items():
            if settling.is_due(audience.room):
                self._writer.submit(room_id, settling.go_on_if_due)

    async def _heal_missed_changes(self) -> None:
        room_ids = list(self._hub.audiences)
        for room_id, rev in (await self._database.run(lambda: read_revs(connection, room_ids))).items():
            room = self._hub.snapshot(room_id)
            if room and room.rev < rev:
                metrics.HEALED_PUSHES.inc()
                self._delivery.catch_up(room_id, rev)
