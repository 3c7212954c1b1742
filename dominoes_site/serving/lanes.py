"""A few threads and the queue before them. Work that would wait too long is turned away before any of it is done."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from games.base import metrics

Result = TypeVar("Result")

# How far one piece of work moves the running mean, so that one slow page turns nobody away.
_WEIGHT = 0.02
# A job that was let in may wait this many times the patience, so that a refusal is nearly always a quick one.
_GRACE = 1.4


class Busy(Exception):
    """The work was not begun, and never will be."""


class Lane:
    """Only the event loop calls it. It takes a job that can expect to begin within `patience` seconds.

    A job runs alone for its first `head_start` seconds. Python runs one thread at a time, so a second would gain little
    and would be one more for a move to wait behind; the other threads are there so that a slow job stops nobody.
    """

    def __init__(
        self, name: str, threads: int, patience: float, head_start: float = 0, mean_seconds: float = 0
    ) -> None:
        self.name, self.patience = name, patience
        self._head_start = head_start
        self._gate, self._latest_is_done = threading.Lock(), threading.Event()
        self._latest_is_done.set()
        self.unfinished = 0
        self.mean_seconds = mean_seconds
        self._count = threads
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        metrics.QUEUED_REQUESTS.labels(name).set_function(lambda: self.unfinished)

    async def run(self, work: Callable[[], Result], abandoned: asyncio.Future[object]) -> Result:
        """Raises Busy at once if the queue is hopeless, and later if it is abandoned or its turn does not come."""
        ahead = self.unfinished - self._count
        if ahead * self.mean_seconds / self._count > self.patience:
            raise Busy
        job = self._threads.submit(self._timed, work)
        # Cancelling fails once a thread has begun the job, which is then seen through.
        timer = asyncio.get_running_loop().call_later(self.patience * _GRACE, job.cancel)
        abandoned.add_done_callback(lambda _: job.cancel())
        self.unfinished += 1
        try:
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise Busy from None
        finally:
            self.unfinished -= 1
            timer.cancel()

    def _timed(self, work: Callable[[], Result]) -> Result:
        started = time.monotonic()
        with self._gate:
            self._latest_is_done.wait(self._head_start)
            self._latest_is_done = is_done = threading.Event()
        try:
            return work()
        finally:
            is_done.set()
            self.mean_seconds += _WEIGHT * (time.monotonic() - started - self.mean_seconds)
