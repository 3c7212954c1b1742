"""The thread that commits sockets' actions. All that is waiting shares one transaction, and so one disk sync."""

import asyncio
import logging
import queue
import threading
import time
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection

from games import clock, metrics
from games.refusals import unavailable
from games.rooms.state import Action
from games.storage import downtime
from games.storage.commit import Job, JobResult, Outage, commit

logger = logging.getLogger(__name__)

MOST_QUEUED = 10_000
LARGEST_BATCH = 250
PULSE_SECONDS = 1.0
# Longer than a pulse, so that a disk with room for a pulse and none for a move still reads as failing.
FAILURE_MEMORY_SECONDS = 1.5
SILENCE_SECONDS = 8.0

_Entry = tuple[Job, asyncio.Future[JobResult]]


class Writer:
    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[_Entry | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._is_stopping = False
        self._pulsed_at = self._failed_at = float("-inf")
        self._pulse_time = 0
        self._is_failing = False

    @property
    def is_started(self) -> bool:
        return self._thread is not None

    @property
    def is_healthy(self) -> bool:
        now = time.monotonic()
        has_failed = self._is_failing or now - self._failed_at < FAILURE_MEMORY_SECONDS
        return not (self._is_stopping or has_failed) and now - self._pulsed_at < SILENCE_SECONDS

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._pulsed_at = time.monotonic()
        metrics.QUEUED_ACTIONS.set_function(self._queue.qsize)
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, room_id: int, action: Action) -> asyncio.Future[JobResult]:
        answer: asyncio.Future[JobResult] = self._loop.create_future()
        if self._is_stopping or self._queue.qsize() >= MOST_QUEUED:
            answer.set_result(JobResult(None, unavailable()))
        else:
            self._queue.put((Job(room_id, action), answer))
        return answer

    async def drain(self) -> None:
        """Refuse new actions, and commit those that are waiting."""
        self._is_stopping = True
        self._queue.put(None)
        if self._thread:
            await asyncio.to_thread(self._thread.join, SILENCE_SECONDS)

    def _run(self) -> None:
        next_pulse = 0.0
        is_last = False
        while not is_last:
            taken = self._take(wait=max(0.0, next_pulse - time.monotonic()))
            is_last = bool(taken) and taken[-1] is None
            entries = [entry for entry in taken if entry]
            try:
                # After an outage the lost time is given back first, before any clock is read. The monotonic clock
                # stands still while a computer sleeps, so only the server's own clock shows that gap.
                has_slept = clock.now() - self._pulse_time > downtime.LONGEST_GAP
                if self._is_failing or has_slept or is_last or time.monotonic() >= next_pulse:
                    next_pulse = time.monotonic() + PULSE_SECONDS
                    self._pulse()
                results = commit([job for job, _ in entries]) if entries else []
            except Exception as error:
                self._note_failure(error)
                results = [JobResult(None, unavailable())] * len(entries)
            if entries:
                self._loop.call_soon_threadsafe(_answer, entries, results)
        connection.close()

    def _take(self, wait: float) -> list[_Entry | None]:
        taken = []
        with suppress(queue.Empty):
            taken.append(self._queue.get(timeout=wait))
            while len(taken) < LARGEST_BATCH and not self._queue.empty():
                taken.append(self._queue.get_nowait())
        return taken

    def _pulse(self) -> None:
        downtime.pulse()
        self._pulsed_at, self._pulse_time = time.monotonic(), clock.now()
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


def _answer(entries: list[_Entry], results: list[JobResult]) -> None:
    for (_, answer), result in zip(entries, results, strict=True):
        if not answer.cancelled():
            answer.set_result(result)
