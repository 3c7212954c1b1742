"""Keeps SQLite's planner statistics fresh. PostgreSQL's autovacuum does that by itself."""

from contextlib import suppress

from django.db import connection, transaction

from games.base import clock
from games.base.refusals import Refusal
from games.live.executor import DatabaseThreads
from games.live.tasks import Tasks

BETWEEN_LOOKS = 10 * clock.MINUTE
# The statistics of a small table would have it read through, also once it has grown.
LEAST_ROWS = 1000
# Of each index, which keeps the write lock short at any size.
ROWS_SAMPLED = 1000


class Analyzer:
    """Looks as a match ends, and never by a timer, so that an idle server writes nothing."""

    def __init__(self, database: DatabaseThreads, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._next_look = 0
        self._analysed_at_row: dict[str, int] = {}

    async def look_if_due(self, *cause: object) -> None:
        if connection.vendor == "sqlite" and clock.now() >= self._next_look:
            self._next_look = clock.now() + BETWEEN_LOOKS
            self._tasks.spawn(self._look())

    def refresh(self) -> list[str]:
        """Analyse the tables that have doubled since this process last did, and name them."""
        analysed = []
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA analysis_limit = {ROWS_SAMPLED}")
            for table in connection.introspection.django_table_names(only_existing=True):
                cursor.execute(f'SELECT count(*) FROM (SELECT 1 FROM "{table}" LIMIT {LEAST_ROWS})')
                if cursor.fetchone()[0] < LEAST_ROWS:
                    continue
                (last_row,) = cursor.execute(f'SELECT max(rowid) FROM "{table}"').fetchone()
                if last_row >= 2 * self._analysed_at_row.get(table, 0):
                    with transaction.atomic():
                        cursor.execute(f'ANALYZE "{table}"')
                    self._analysed_at_row[table] = last_row
                    analysed.append(table)
        return analysed

    async def _look(self) -> None:
        with suppress(Refusal):
            await self._database.run(self.refresh)
