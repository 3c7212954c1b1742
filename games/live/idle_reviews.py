"""Reviewing matches that nobody has asked for, a round at a time, while the site has nothing better to do."""

import asyncio
import logging
import multiprocessing
import os
import time
from contextlib import suppress

from django.conf import settings

from games.base.refusals import Refusal
from games.bots.review.rounds import review_round
from games.live import review_queue as queue
from games.live import unasked_reviews
from games.live.tasks import DatabaseThreads, Tasks
from games.live.workers import Workers
from games.queries.reviews import in_order

logger = logging.getLogger(__name__)

# The server counts as idle if it used less than this share of one core during a rest of this many seconds.
MOST_SHARE, REST_SECONDS = 0.25, 0.5
# A service manager may end the worker just before the server. Waiting keeps that from counting against the match.
SECONDS_BEFORE_GIVING_UP = 5.0
# The worker is kept through the rests between rounds, but not through a busy spell.
WORKER_IDLE_SECONDS = 5.0


class IdleReviewer:
    """Its one worker has the lowest priority, so moves and bots come first.

    The reviews that people ask for have that priority too, so it is killed to make way for them.
    """

    def __init__(self, database: DatabaseThreads, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._workers = Workers(1, WORKER_IDLE_SECONDS)
        self._working: asyncio.Task[None] | None = None

    async def wake(self, *cause: object) -> None:
        if self._working is None or self._working.done():
            self._working = self._tasks.spawn(self.catch_up())

    def make_way(self) -> None:
        """Drop the round in hand. It goes on when it is next woken."""
        if self._working and not self._working.cancelling():
            self._working.cancel()

    async def stopped(self) -> None:
        """Call once its tasks are cancelled."""
        if self._working:
            await asyncio.wait([self._working])

    async def catch_up(self) -> None:
        try:
            with suppress(Refusal):  # The database is away, and polling will come back to it.
                while await self._do_next():
                    pass
        finally:
            await asyncio.to_thread(self._workers.stop, wait=True)

    async def _do_next(self) -> bool:
        await self._until_idle()
        if await self._database.run(queue.announce_some):
            return True
        if not (settings.IDLE_REVIEWS and (task := await self._database.run(unasked_reviews.claim))):
            return False
        try:
            while await self._add_round(task) and len(task.rounds) < len(task.record["rounds"]):
                await self._until_idle()
        except asyncio.CancelledError:
            await self._database.run(unasked_reviews.put_back, task.room_id)
            raise
        return True

    async def _until_idle(self) -> None:
        while True:
            used = time.process_time()
            await asyncio.sleep(REST_SECONDS)
            is_quiet = time.process_time() - used < MOST_SHARE * REST_SECONDS
            if is_quiet and not await self._database.run(in_order().exists):
                return

    async def _add_round(self, task: queue.Task) -> bool:
        """Whether to go on with this match. A worker that cannot start is no fault of the match, and raises."""
        worker_id = await self._workers.run(os.getpid)
        try:
            task.rounds.append(await self._workers.run(review_round, task.record, len(task.rounds) + 1, task.room_id))
            return await self._database.run(queue.keep, task)
        except asyncio.CancelledError:
            for child in multiprocessing.active_children():
                if child.pid == worker_id:
                    child.kill()
            raise
        except Refusal:
            raise
        except Exception:
            await asyncio.sleep(SECONDS_BEFORE_GIVING_UP)
            logger.exception("The review of room %s failed", task.room_id)
            await self._database.run(queue.give_up, task.room_id, False)
            return False
