"""Working through the queue of reviews in low-priority processes, and telling the pages that wait."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress

import orjson
from django.conf import settings
from django.db import connection

from games.base.refusals import Refusal
from games.bots.review.rounds import review_round, sketch_first_round
from games.live import review_queue as queue
from games.live.hub import Listener
from games.live.tasks import DatabaseThreads, Tasks
from games.live.workers import Workers
from games.protocol.outgoing import ReviewProgress
from games.queries.reviews import Progress, progress_of

logger = logging.getLogger(__name__)

# Every change is announced, so polling only finds a review that a dead process held, or a message that Redis lost.
POLL_SECONDS = 30.0
# Pause this long after sending progress, so that a burst of changes is sent as one.
PROGRESS_PAUSE_SECONDS = 0.1
# A review is shown as waiting if its workers got less than this share of one core over this many seconds.
LEAST_SHARE, PACE_SECONDS = 0.2, 3.0
# Reviews are rare, so their workers wait only long enough for the next round or the next in the queue.
IDLE_SECONDS = 1.0


class _OneAtATime:
    """Never runs `work` twice at once. If it is called during a run, it runs once more afterwards."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work, self._is_wanted = work, False
        self.idle = asyncio.Event()
        self.idle.set()

    async def __call__(self) -> None:
        self._is_wanted = True
        if not self.idle.is_set():
            return
        self.idle.clear()
        try:
            while self._is_wanted:
                self._is_wanted = False
                with suppress(Refusal):  # The database is away, and polling will come back to it.
                    await self._work()
        finally:
            self.idle.set()


class Watchers:
    """The sockets that wait for a review, each for one. They are sent its progress whenever that differs."""

    def __init__(self, database: DatabaseThreads) -> None:
        self._database = database
        self._rooms: dict[Listener, tuple[int, str]] = {}
        self._told: dict[Listener, Progress] = {}
        self.tell = _OneAtATime(self._tell)

    def add(self, listener: Listener, room_id: int, code: str) -> None:
        self._rooms[listener] = room_id, code
        self._told.pop(listener, None)

    def remove(self, listener: Listener) -> None:
        self._rooms.pop(listener, None)
        self._told.pop(listener, None)

    async def _tell(self) -> None:
        if not (watched := dict(self._rooms)):
            return
        progress = await self._database.run(progress_of, {room_id for room_id, _ in watched.values()})
        for listener, (room_id, code) in watched.items():
            latest = progress[room_id]
            if self._rooms.get(listener) == (room_id, code) and self._told.get(listener) != latest:
                self._told[listener] = latest
                if latest.status == "done":
                    self.remove(listener)
                status, done, place, has_draft, is_waiting = latest
                told = ReviewProgress(
                    type="review",
                    code=code,
                    status=status,
                    done=done,
                    place=place,
                    has_draft=has_draft,
                    is_waiting=is_waiting,
                )
                await listener.push(orjson.dumps(told).decode())
        await asyncio.sleep(PROGRESS_PAUSE_SECONDS)


class Reviewer:
    def __init__(self, database: DatabaseThreads, tasks: Tasks) -> None:
        # These pools are separate from the bots', so that a review never delays a move, and from each other, so that a
        # sketch (the quick first look at round 1) never waits for a full review.
        count = max(1, min(settings.BOT_WORKERS, os.cpu_count() or 1))
        self.workers = Workers(count, IDLE_SECONDS, counts_cpu=True)
        self._sketchers = Workers(count, IDLE_SECONDS)
        self.watchers = Watchers(database)
        self._database, self._tasks = database, tasks
        self._review_all, self._sketch_all = _OneAtATime(self._review_queued), _OneAtATime(self._sketch_queued)
        self._held: int | None = None
        # Only one process serves a SQLite database, so any review that is held at start-up belongs to a dead one.
        self._may_take_all = connection.vendor == "sqlite"

    async def hear_of_change(self) -> None:
        self._tasks.spawn(self.work_through_queue())

    async def work_through_queue(self) -> None:
        await asyncio.gather(self._sketch_all(), self._review_all(), self.watchers.tell())

    def watch(self, listener: Listener, room_id: int, code: str) -> None:
        self.watchers.add(listener, room_id, code)
        self._tasks.spawn(self.watchers.tell())

    async def stop(self) -> None:
        """Call once its tasks are cancelled."""
        if self._held:
            with suppress(Refusal):
                await self._database.run(queue.put_back, self._held)
        for workers in (self.workers, self._sketchers):
            await asyncio.to_thread(workers.stop, wait=True)

    async def _sketch_queued(self) -> None:
        await asyncio.gather(*(self._sketch_in_turn() for _ in range(self._sketchers.count)))

    async def _sketch_in_turn(self) -> None:
        while task := await self._database.run(queue.claim_sketch):
            try:
                first_round = await self._sketchers.run(sketch_first_round, task.record, task.room_id)
            except Exception:
                logger.exception("The sketch of room %s failed", task.room_id)
            else:
                await self._database.run(queue.keep_sketch, task, first_round)

    async def _review_queued(self) -> None:
        if self._may_take_all:
            await self._database.run(queue.put_back)
            self._may_take_all = False
        while task := await self._database.run(queue.claim):
            self._held = task.room_id
            pace = asyncio.create_task(self._watch_pace(task.room_id))
            try:
                await self._work_out(task)
            except Refusal:
                raise
            except Exception:
                logger.exception("The review of room %s failed", task.room_id)
                await self._database.run(queue.give_up, task.room_id)
            finally:
                pace.cancel()
            self._held = None

    async def _watch_pace(self, room_id: int) -> None:
        while True:
            used = self.workers.cpu_seconds
            await asyncio.sleep(PACE_SECONDS)
            is_waiting = self.workers.cpu_seconds - used < LEAST_SHARE * PACE_SECONDS
            with suppress(Refusal):  # The database is away.
                await self._database.run(queue.note_pace, room_id, is_waiting)

    async def _work_out(self, task: queue.Task) -> None:
        """Rounds do not depend on each other, so each worker takes one."""
        left = range(len(task.rounds) + 1, len(task.record["rounds"]) + 1)
        for start in range(0, max(len(left), 1), self.workers.count):
            await self._sketch_all.idle.wait()
            numbers = left[start : start + self.workers.count]
            rounds = (self.workers.run(review_round, task.record, number, task.room_id) for number in numbers)
            task.rounds.extend(await asyncio.gather(*rounds))
            await self._database.run(queue.keep, task)
