"""The thread that commits sockets' actions. All that is waiting shares one transaction, and so one disk sync."""

import asyncio
import logging
import queue
import threading
import time
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection

from games.base import metrics
from games.base.refusals import unavailable
from games.rooms.state import Action
from games.storage import downtime
from games.storage.commit import ActionResult, Outage, RoomAction, commit

logger = logging.getLogger(__name__)

MOST_QUEUED = 10_000
LARGEST_BATCH = 250
# Wait this long between commits, so that moves can share one. A commit costs several moves' worth of CPU however
# little it holds, and nobody notices a wait this short.
SPACING_SECONDS = 0.035
# At this many actions a second, batches fill quickly, so the shorter wait below is enough.
BUSY_FROM = 150
BUSY_SPACING_SECONDS = 0.012
# A hurried commit still waits this long per room in the last two batches, so that their replies go out first.
SECONDS_A_ROOM = 0.0002
HEARTBEAT_SECONDS = 1.0
# A failure is remembered for longer than a heartbeat, since a full disk may accept heartbeats and refuse moves.
FAILURE_MEMORY_SECONDS = 1.5
# The writer is unhealthy if its thread has not completed a heartbeat for this long.
SILENCE_SECONDS = 8.0

_Entry = tuple[RoomAction, asyncio.Future[ActionResult]]


class Writer:
    """The event loop gathers a batch, and hands it to the thread when that is free and the batch is due."""

    def __init__(self) -> None:
        self._gathered: list[_Entry] = []
        self._batches: queue.SimpleQueue[list[_Entry] | None] = queue.SimpleQueue()
        self._is_busy = self._is_stopping = self._is_failing = False
        self._timer: asyncio.Handle | None = None
        self._is_hurried = False
        self._spacing, self._counted, self._counted_since = SPACING_SECONDS, 0, time.monotonic()
        self._handed_over_at = self._well_at = self._failed_at = float("-inf")
        self._latest_rooms: tuple[set[int], set[int]] = set(), set()
        self._thread: threading.Thread | None = None
        self._uptime = downtime.Uptime()

    @property
    def is_started(self) -> bool:
        return self._thread is not None

    @property
    def is_healthy(self) -> bool:
        now = time.monotonic()
        has_failed = self._is_failing or now - self._failed_at < FAILURE_MEMORY_SECONDS
        return not (self._is_stopping or has_failed) and now - self._well_at < SILENCE_SECONDS

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._well_at = time.monotonic()
        metrics.QUEUED_ACTIONS.set_function(lambda: len(self._gathered))
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, room_id: int, action: Action) -> asyncio.Future[ActionResult]:
        answer: asyncio.Future[ActionResult] = self._loop.create_future()
        if self._is_stopping or len(self._gathered) >= MOST_QUEUED:
            answer.set_result(ActionResult(None, unavailable()))
            return answer
        self._gathered.append((RoomAction(room_id, action), answer))
        # A room that was in one of the last two batches is played by programs, and the usual wait would slow them.
        is_back = room_id in self._latest_rooms[0] or room_id in self._latest_rooms[1]
        if (is_back or len(self._gathered) >= LARGEST_BATCH) and not self._is_hurried:
            self._is_hurried = True
            self._plan()
        elif self._timer is None:
            self._plan()
        return answer

    async def drain(self) -> None:
        """Refuse new actions, and commit those that are waiting."""
        self._is_stopping = True
        while self._gathered:
            self._hand_over()
        self._batches.put(None)
        if self._thread:
            await asyncio.to_thread(self._thread.join, SILENCE_SECONDS)

    def _plan(self) -> None:
        """Set the timer that hands over the next batch. While a commit runs, `_answer` does it afterwards."""
        if self._is_busy:
            return
        if self._timer:
            self._timer.cancel()
        spacing = SECONDS_A_ROOM * sum(map(len, self._latest_rooms)) if self._is_hurried else self._spacing
        wait = self._handed_over_at + min(spacing, SPACING_SECONDS) - time.monotonic()
        self._timer = self._loop.call_later(max(0, wait), self._hand_over)

    def _hand_over(self) -> None:
        batch, self._gathered = self._gathered[:LARGEST_BATCH], self._gathered[LARGEST_BATCH:]
        self._timer, self._is_hurried = None, bool(self._gathered)
        if batch:
            self._follow_the_pace(len(batch))
            self._is_busy, self._handed_over_at = True, time.monotonic()
            self._latest_rooms = {each.room_id for each, _ in batch}, self._latest_rooms[0]
            self._batches.put(batch)

    def _follow_the_pace(self, gathered: int) -> None:
        self._counted += gathered
        if (seconds := time.monotonic() - self._counted_since) >= 1:
            self._spacing = BUSY_SPACING_SECONDS if self._counted / seconds >= BUSY_FROM else SPACING_SECONDS
            self._counted, self._counted_since = 0, time.monotonic()

    def _answer(self, batch: list[_Entry], results: list[ActionResult]) -> None:
        for (_, answer), result in zip(batch, results, strict=True):
            if not answer.cancelled():
                answer.set_result(result)
        self._is_busy = False
        if self._gathered:
            self._plan()

    def _run(self) -> None:
        next_heartbeat = 0.0
        while (batch := self._next_batch(wait=max(0.0, next_heartbeat - time.monotonic()))) is not None:
            try:
                # After an outage the lost time is given back first, before any clock is read.
                if self._is_failing or self._uptime.is_broken or time.monotonic() >= next_heartbeat:
                    next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
                    self._beat(must_write=self._is_failing)
                if self._uptime.is_broken:  # That heartbeat was itself held up.
                    self._beat(must_write=True)
                results = commit([each for each, _ in batch]) if batch else []
            except Exception as error:
                self._note_failure(error)
                results = [ActionResult(None, unavailable())] * len(batch)
            if batch:
                self._loop.call_soon_threadsafe(self._answer, batch, results)
        with suppress(DatabaseError):
            self._beat(must_write=True)
        connection.close()

    def _next_batch(self, wait: float) -> list[_Entry] | None:
        try:
            return self._batches.get(timeout=wait)
        except queue.Empty:
            return []

    def _beat(self, must_write: bool) -> None:
        self._uptime.extend(must_write)
        self._well_at = time.monotonic()
        if self._is_failing:
            self._is_failing = False
            logger.info("The database can be written again")

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            is_expected = isinstance(error, Outage | DatabaseError)
            logger.error("The database cannot be written: %s", " ".join(str(error).split()), exc_info=not is_expected)
        self._is_failing, self._failed_at = True, time.monotonic()
        with suppress(DatabaseError):
            connection.close()
