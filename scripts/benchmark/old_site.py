"""A new site and one with a pile of abandoned matches, each stopped for a moment as a laptop or a busy host is."""

import asyncio
import signal
from contextlib import ExitStack
from functools import partial

import uvloop

from scripts.benchmark.harness.scenario import Figures, Run, Scenario, cpu_seconds
from scripts.benchmark.play import at_a_human_pace, measured, warmed_up
from scripts.benchmark.results import shell, start_postgresql
from tests.support.server import Server

TABLES = 10
MOVES = 10
THINK_SECONDS = 0.3
STOPPED_SECONDS = 3
LOBBY_READS = 100
# Copies of one dealt room's row, with no clock and a `rev` that shows whether it was written again.
FILL = """
from django.db import connection
from games.models import Room
from tests.support.tables import guest, started
model = started([guest(), guest()], public=True)
Room.objects.update(rev=1, active_at=1)
columns = ", ".join(field.column for field in Room._meta.concrete_fields if field.name not in ("id", "code"))
with connection.cursor() as cursor:
    cursor.execute(f'''
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {size})
        INSERT INTO games_room (code, {{columns}}) SELECT CAST(n AS text), {{columns}} FROM numbers, games_room''')
    cursor.execute("ANALYZE")"""
WRITES = """
from django.db.models import F, Sum
from games.models import Room
print(Room.objects.filter(turn_seconds=None).aggregate(writes=Sum(F("rev") - 1))["writes"])"""


def old_site(run: Run, on_postgresql: bool = False) -> Figures:
    figures = {}
    with ExitStack() as stack:
        postgresql = start_postgresql(stack) if on_postgresql else None
        for name, size in {"new": 1, "old": run.size or 400_000}.items():
            database = {"DATABASE_URL": postgresql.new_database()} if postgresql else {}
            with run._replace(folder=f"{run.folder}/{name}").server(**database) as server:
                shell(server, FILL.format(size=size))
                figures[name] = {"abandoned": size, **uvloop.run(_through_a_gap(server))}
    return figures


async def _through_a_gap(server: Server) -> Figures:
    tables = await warmed_up(server, TABLES, variant="fives", turn_seconds=600, options={"target": 1000})
    cpu_before = cpu_seconds(server)
    for _ in range(LOBBY_READS):
        await asyncio.to_thread(server.request, "GET", "/")
    lobby_ms = 1000 * (cpu_seconds(server) - cpu_before) / LOBBY_READS
    written_before = int(await asyncio.to_thread(shell, server, WRITES))
    server.process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.sleep(STOPPED_SECONDS)
    finally:
        server.process.send_signal(signal.SIGCONT)
    moves = await measured(server, tables, lambda table: at_a_human_pace(table, THINK_SECONDS, MOVES))
    return {
        "gaps": server.log.count("of downtime"),
        "abandoned_rows_written": int(await asyncio.to_thread(shell, server, WRITES)) - written_before,
        "cpu_ms_a_lobby": round(lobby_ms, 1),
        **moves,
    }


SCENARIOS: dict[str, Scenario] = {"old_site": old_site, "old_site-postgresql": partial(old_site, on_postgresql=True)}
