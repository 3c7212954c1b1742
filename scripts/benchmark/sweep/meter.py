"""Timing a piece of work in this process, on a database that is put back after every write."""

import gc
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from django.db import connection

from dominoes_site.server.sqlite.lock import FairLock

MOST_TRIES = 4
# Slow work is tried fewer times, which keeps a whole run short.
ENOUGH_MS = 250


class Cost(NamedTuple):
    """CPU time: all of it, and the longest stretch under the write lock, for which moves would wait."""

    ms: float
    write_ms: float = 0.0


class SkippedError(Exception):
    """The work could not be done as a user would, for the reason given."""


class Meter:
    def __init__(self, database: Path) -> None:
        self.costs: dict[str, Cost] = {}
        self.skipped: dict[str, str] = {}
        connection.close()
        self._database, self._untouched = database, shutil.copy(database, database.with_name("untouched.sqlite3"))
        gc.collect()
        gc.freeze()

    def time(self, name: str, work: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> None:
        """Keep the cheapest try, since the first also compiles templates and imports modules."""
        tries: list[Cost] = []
        while len(tries) < MOST_TRIES and sum(cost.ms for cost in tries) < ENOUGH_MS:
            connection.introspection.table_names()  # A new connection reads the schema here.
            changes = connection.connection.total_changes
            try:
                prepare()
                with _writes() as writes:
                    started = time.process_time()
                    work()
                    tries.append(Cost(1000 * (time.process_time() - started), 1000 * max(writes, default=0)))
            except SkippedError as why:
                self.skipped[name] = str(why)
                return
            finally:
                if connection.connection is None or connection.connection.total_changes != changes:
                    connection.close()
                    shutil.copy(self._untouched, self._database)
        self.costs[name] = min(tries)


@contextmanager
def _writes() -> Iterator[list[float]]:
    """Collects the CPU seconds of each holding of the write lock."""
    acquire, release = FairLock.acquire, FairLock.release
    taken_at: list[float] = []
    held: list[float] = []

    def acquired(*arguments: Any, **options: Any) -> bool:
        taken_at.append(time.process_time())
        return acquire(*arguments, **options)

    def released(lock: FairLock) -> None:
        held.append(time.process_time() - taken_at.pop())
        release(lock)

    with patch.object(FairLock, "acquire", acquired), patch.object(FairLock, "release", released):
        yield held
