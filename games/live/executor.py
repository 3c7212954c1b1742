"""Database work for async code. Channels would run it all on one thread, where a slow call stalls every socket."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from games.base.refusals import unavailable

Result = TypeVar("Result")


class DatabaseThreads:
    def __init__(self, count: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(max_workers=count, thread_name_prefix=name)

    async def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Run a function on one of the threads. An outage comes back as the refusal `unavailable`."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, _call, function, arguments)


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
