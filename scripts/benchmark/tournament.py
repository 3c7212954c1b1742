"""A large Swiss is paired and seated twice, beside tables that play on."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import uvloop

from scripts.benchmark.play import warmed_up
from scripts.benchmark.scenario import Figures, Run, Scenario, percentiles
from scripts.benchmark.tables import Table
from tests.support.server import Server

TABLES = 10
THINK_SECONDS = 0.3
ALONE_SECONDS = 5
POLL_SECONDS = 1


async def beside(tables: list[Table], work: Callable[[], Any]) -> Figures:
    for table in tables:
        table.latencies.clear()
    started, working = time.perf_counter(), asyncio.ensure_future(asyncio.to_thread(work))
    await asyncio.gather(*(table.play(lambda state: working.done(), THINK_SECONDS) for table in tables))
    await working
    latencies = [latency for table in tables for latency in table.latencies]
    seconds, worst = round(time.perf_counter() - started, 1), round(1000 * max(latencies))
    return {"seconds": seconds, "moves": len(latencies), **percentiles(latencies), "worst_ms": worst}


async def _measure(server: Server, count: int) -> Figures:
    organiser, tokens = server.guest(), [server.guest(str(number)) for number in range(count)]
    terms = {"name": "Open", "format": "swiss", "variant": "block", "wait_seconds": 5, "break_seconds": 0}
    code = server.api("tournaments", terms, organiser)["code"]
    path = f"tournaments/{code}"
    for token in tokens:
        server.api(f"{path}/join", {}, token)
    tables = await warmed_up(server, TABLES, variant="fives", options={"target": 1000})
    figures = {"entrants": count, "alone": await beside(tables, lambda: time.sleep(ALONE_SECONDS))}
    figures["start"] = await beside(tables, lambda: server.api(f"{path}/start", {}, organiser))

    def see_second_round() -> None:
        while server.api(path)["round"] < 2:
            time.sleep(POLL_SECONDS)

    # Nobody comes, so all the walkovers fall due together. Everyone is then level with a neighbour whom they have
    # met, and the next round needs the whole matching.
    figures["walkovers_and_next_round"] = await asyncio.wait_for(beside(tables, see_second_round), 120)
    return figures


def tournament(run: Run) -> Figures:
    with run.server() as server:
        return uvloop.run(_measure(server, run.size or 500))


SCENARIOS: dict[str, Scenario] = {"tournament": tournament}
