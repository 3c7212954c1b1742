"""Running work without blocking the event loop: background tasks, and threads for the database."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from games.base.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)


Result = TypeVar("Result")


class Tasks:
    """Background tasks whose failures are logged, and which can all be cancelled at shutdown."""

    def __init__(self) -> None:
        # The loop holds tasks only weakly.
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A fresh context, or a task begun during a request would inherit that request's thread executor.
        task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Do something again and again, whatever goes wrong with any one time."""

        async def loop() -> None:
            while True:
                try:
                    await work()
                except Refusal:
                    pass  # The database is away, which the writer reports.
                except Exception:
                    logger.exception("Background work failed, and will be tried again")
                await asyncio.sleep(seconds)

        self.spawn(loop())

    def cancel_all(self) -> None:
        for task in self._running:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("Background work failed", exc_info=task.exception())


class DatabaseThreads:
    """Channels would run all database work on one thread, where a slow call stalls every socket."""

    def __init__(self, count: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(max_workers=count, thread_name_prefix=name)
        self.unfinished = 0

    async def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Run a function on one of the threads. An outage comes back as the refusal `unavailable`."""
        self.unfinished += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, _call, function, arguments)
        finally:
            self.unfinished -= 1


def _call(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    try:
        return function(*arguments)
    except DatabaseError as error:
        connection.close()
        raise unavailable() from error
    finally:
        # PostgreSQL's connection goes back to its pool; SQLite's is dear to open, so the thread keeps it.
        if connection.vendor != "sqlite":
            connection.close()
