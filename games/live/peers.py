"""The other processes on this database. Each keeps a row fresh, so none is missed when Redis is away or not set.

A process that does not hear another over Redis says so in its row. All then add who is at their tables to theirs.
"""

import time

from django.db import connection

from games.base import clock
from games.live.executor import DatabaseThreads
from games.live.presence import Headcount
from games.models import ServerProcess

EXCHANGE_SECONDS = 1.0
# A row that is older than this is of a process that has ended.
GONE_AFTER = 5 * clock.SECOND
# What was read is out of date after this.
TRUSTED_SECONDS = 3.0


class Peers:
    def __init__(self, process: str, presence: Headcount) -> None:
        self._process, self._presence = process, presence
        # A lock on the data folder keeps a second process off SQLite.
        self.may_exist = connection.vendor != "sqlite"
        # A thread of its own, so that a busy process is not taken for one that has ended.
        self._database = DatabaseThreads(1, "peers")
        self._unheard: set[str] = set()
        self._unknown: set[str] = set()
        self._is_asked = self._is_leaving = self._has_row = False
        self._read_at = float("-inf")

    @property
    def are_all_counted(self) -> bool:
        """Whether someone who is not counted is surely on no other process. Any thread may ask."""
        if not self.may_exist:
            return True
        return time.monotonic() - self._read_at < TRUSTED_SECONDS and not self._unknown

    def leave(self) -> None:
        """Let the row stand as it is while the sockets close, for the time that their players need to move over."""
        self._is_leaving = True

    async def exchange(self) -> None:
        if self._is_leaving:
            return
        counts = self._presence.at_tables() if self._unheard or self._is_asked else None
        others = await self._database.run(self._write_and_read, bool(self._unheard), counts)
        unheard = [other for other in others if not self._presence.hears(other.pk)]
        for other in unheard:
            if other.counts is not None:
                await self._presence.read_counts(other.pk, other.counts)
        self._unheard = {other.pk for other in unheard}
        self._unknown = {other.pk for other in unheard if other.counts is None}
        self._is_asked = any(other.needs_counts for other in others)
        self._read_at = time.monotonic()

    def _write_and_read(self, needs_counts: bool, counts: dict[str, int] | None) -> list[ServerProcess]:
        now = clock.now()
        ServerProcess(pk=self._process, seen_at=now, needs_counts=needs_counts, counts=counts).save()
        # The future is left out too, for when the clock has been set back.
        is_running = {"seen_at__range": (now - GONE_AFTER, now + GONE_AFTER)}
        if not self._has_row:
            self._has_row = True
            ServerProcess.objects.exclude(**is_running).delete()
        return list(ServerProcess.objects.filter(**is_running).exclude(pk=self._process))
