"""The one write path. People, bots, clocks and pages all change a room by passing an action to `commit`."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games import clock
from games.live import metrics
from games.live.bus import bus
from games.live.hub import hub
from games.live.progress import follow_up
from games.live.saving import Writes
from games.live.sql import read_revs
from games.live.state import Action, Change, RoomState
from games.live.store import load_room
from games.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)

_DEADLOCK = "40P01"


class Job(NamedTuple):
    room_id: int
    action: Action


class Outcome(NamedTuple):
    """The room after a job, if it could be read, and the refusal if there was one."""

    room: RoomState | None
    refusal: Refusal | None = None

    def unwrap(self) -> RoomState:
        if self.refusal or self.room is None:
            raise self.refusal or unavailable()
        return self.room


class Outage(Exception):
    """The database cannot be written just now."""


def commit(jobs: Sequence[Job]) -> list[Outcome]:
    """Apply the jobs in order in one transaction, and push their changes once it is on disk."""
    started = time.perf_counter()
    try:
        with transaction.atomic():
            outcomes, changes = _apply(jobs, connections["default"])
            if changes:
                transaction.on_commit(lambda: publish(changes))
    except Exception as error:
        metrics.COMMIT_FAILURES.inc()
        is_deadlock = getattr(error.__cause__, "sqlstate", None) == _DEADLOCK
        if isinstance(error, OperationalError | InterfaceError) and not is_deadlock:
            raise Outage(str(error)) from error
        if len(jobs) > 1:
            # One bad action must not fail the others.
            return [_commit_alone(job) for job in jobs]
        logger.exception("An action on room %s failed", jobs[0].room_id)
        return [Outcome(None, unavailable())]
    metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
    return outcomes


def perform(room_id: int, action: Action) -> RoomState:
    """Commit one action from this thread, or raise its refusal."""
    return _commit_alone(Job(room_id, action)).unwrap()


def publish(changes: list[Change]) -> None:
    for change in changes:
        hub.remember(change.after)
    bus.post("committed", changes)


def _commit_alone(job: Job) -> Outcome:
    try:
        return commit([job])[0]
    except Outage:
        return Outcome(None, unavailable())


def _apply(jobs: Sequence[Job], connection: BaseDatabaseWrapper) -> tuple[list[Outcome], list[Change]]:
    revs = read_revs(connection, sorted({job.room_id for job in jobs}), lock=True)
    now = clock.now()
    rooms: dict[int, RoomState] = {}
    outcomes, changes, writes = [], [], Writes()
    for room_id, action in jobs:
        room = rooms.get(room_id)
        try:
            if room is None:
                room = hub.snapshot(room_id)
                if room is None or room.rev != revs.get(room_id):
                    room = load_room(room_id, room)
                rooms[room_id] = room
            after = action(room)
        except Refusal as refusal:
            outcomes.append(Outcome(room, refusal))
            continue
        if after is not room:
            after = rooms[room_id] = follow_up(room, after, now)
            writes.add(room, after, now)
            changes.append(Change(room, after))
        outcomes.append(Outcome(after))
    writes.flush(connection)
    return outcomes, changes
