"""The whole of a busy evening on one process."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from functools import partial

import psutil

from scripts.benchmark.door import ROOM_EVERY_SECONDS, Outcomes, fill_the_lobby, open_a_public_room
from scripts.benchmark.harness.line import AS_A_PAGE, Line
from scripts.benchmark.harness.scenario import Figures, cpu_seconds
from scripts.benchmark.harness.tables import Table, connect_all, open_tables
from scripts.benchmark.harness.visitors import open_home_pages, play_the_computer
from scripts.benchmark.play import measured, on_a_server
from tests.support.server import Server

PLAYING, WATCHING, AT_HOME = 0.4, 0.2, 0.4
ARRIVING_A_SECOND = 0.001
# Spectators gather at this share of the tables.
WATCHED = 0.1
THINK_SECONDS = 4
SECONDS = 60


async def mix(server: Server, people: int) -> Figures:
    await fill_the_lobby(server)
    room = {"variant": "fives", "turn_seconds": 600}
    tables = open_tables(server, round(people * PLAYING / 2), AS_A_PAGE, **room)
    await connect_all(tables)
    # The tables are spread over a round, so that rounds end throughout.
    await asyncio.gather(*(_play_to(table, 1 + number % 25) for number, table in enumerate(tables)))
    watched = tables[: max(1, round(len(tables) * WATCHED))]
    paths = [f"/ws/v1/rooms/{watched[n % len(watched)].code}{AS_A_PAGE}" for n in range(round(people * WATCHING))]
    spectators = [await Line.open(server.port, path, {}) for path in paths]
    at_home = await open_home_pages(server, round(people * AT_HOME))
    # The load's own pauses would count as the server's.
    gc.collect()
    gc.disable()

    arrivals, per_second = Outcomes(), people * ARRIVING_A_SECOND
    arrive = partial(play_the_computer, server)
    around = asyncio.gather(
        *(arrivals.attempt(arrive, number / per_second) for number in range(round(SECONDS * per_second))),
        _every(ROOM_EVERY_SECONDS, partial(asyncio.to_thread, open_a_public_room, server)),
    )
    cpu_before, started = cpu_seconds(server), time.perf_counter()
    figures = await measured(
        server, tables, lambda table: table.play(lambda _: time.perf_counter() > started + SECONDS, THINK_SECONDS)
    )
    await around
    for page in at_home:
        page.close()
    return {
        "people": 2 * len(tables) + len(spectators) + len(at_home),
        **figures,
        "arrivals": arrivals.figures,
        "core_percent": round(100 * (cpu_seconds(server) - cpu_before) / (time.perf_counter() - started)),
        "memory_mb": psutil.Process(server.process.pid).memory_info().rss // 2**20,
    }


def _play_to(table: Table, seq: int) -> Awaitable[None]:
    return table.play(lambda state: state["seq"] >= seq)


async def _every(seconds: float, action: Callable[[], Awaitable[None]]) -> None:
    for _ in range(round(SECONDS / seconds)):
        await asyncio.gather(action(), asyncio.sleep(seconds))


SCENARIOS = {"mix": on_a_server(mix, 5000)}
