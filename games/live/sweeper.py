"""What every process looks for in the database by itself: deadlines, and changes of which no message told it."""

import asyncio

from django.db import connection

from games import clock
from games.live import delivery, metrics, playing
from games.live.executor import in_database
from games.live.hub import hub
from games.live.revocations import recent_revocations
from games.live.sql import read_revs
from games.live.writer import writer
from games.models import Room

DEADLINE_SECONDS = 0.25
RECHECK_SECONDS = 1.0
MOST_DUE = 200


def due_rooms() -> list[int]:
    due = Room.objects.filter(deadline__lte=clock.now()).order_by("deadline")
    return list(due.values_list("pk", flat=True)[:MOST_DUE])


async def meet_deadlines() -> None:
    if writer.is_healthy:
        await asyncio.gather(*(writer.submit(due, playing.meet_deadline) for due in await in_database(due_rooms)))


async def recheck() -> None:
    if not hub.listeners:
        return
    room_ids = list(hub.audiences)
    for room_id, rev in (await in_database(lambda: read_revs(connection, room_ids))).items():
        room = hub.snapshot(room_id)
        if room and room.rev < rev:
            metrics.HEALED_PUSHES.inc()
            delivery.catch_up(room_id, rev)
    for revocation in await in_database(recent_revocations):
        await hub.revoke(*revocation)
