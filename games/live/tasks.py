"""Background tasks on the event loop."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from games.base.refusals import Refusal

logger = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        # The loop holds tasks only weakly.
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, or a task begun during a request would inherit that request's thread executor.
        task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)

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
