"""The scenarios in which matches are played."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from functools import partial
from typing import Any

import psutil
import uvloop

from scripts.benchmark.harness.line import AS_A_PAGE
from scripts.benchmark.harness.scenario import Figures, Run, Scenario, cpu_seconds, percentiles
from scripts.benchmark.harness.tables import Table, connect_all, open_tables
from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis

USUAL_TABLES = 100
WARM_UP_MOVES = 5
PACED_MOVES = 15
PACE_SECONDS = 2.0
EXPERT_MATCHES = 20
MOVES_A_TURN = 10
# The last slice runs to the end of the round, so round 12 includes the match's result.
TRAIN_SLICES = (12, 12, 12, 12, 12, 1000)


async def measured(
    server: Server | list[Server], tables: list[Table], play: Callable[[Table], Awaitable[None]]
) -> Figures:
    """All the server's CPU time, in every thread, over the moves played: deals and results are included."""
    servers = [server] if isinstance(server, Server) else server
    for table in tables:
        table.latencies.clear()
    cpu_before, started = sum(map(cpu_seconds, servers)), time.perf_counter()
    await asyncio.gather(*map(play, tables))
    cpu, seconds = sum(map(cpu_seconds, servers)) - cpu_before, time.perf_counter() - started
    latencies = [latency for table in tables for latency in table.latencies]
    return {
        "tables": len(tables),
        "moves": len(latencies),
        "moves_a_second": round(len(latencies) / seconds),
        "cpu_ms_a_move": round(1000 * cpu / len(latencies), 3),
        **percentiles(latencies),
    }


async def warmed_up(server: Server | list[Server], count: int, **room: Any) -> list[Table]:
    tables = open_tables(server, count, **room)
    await connect_all(tables)
    await asyncio.gather(*(table.play(lambda state: state["seq"] >= WARM_UP_MOVES) for table in tables))
    return tables


def at_a_human_pace(table: Table, think: float = PACE_SECONDS, moves: int = PACED_MOVES) -> Awaitable[None]:
    last = table.state["seq"] + moves
    return table.play(lambda state: state["seq"] >= last, think)


async def saturated(server: Server, count: int) -> Figures:
    """Whole matches of Fives to 250, each table moving as fast as it can."""
    return await measured(server, await warmed_up(server, count, variant="fives"), Table.play)


async def train(server: Server, count: int) -> Figures:
    """Tables in round 1 of Mexican Train and others in round 12, in turns, so that a busy moment falls on both."""
    groups = {number: await warmed_up(server, count, variant="mexican_train") for number in (1, 12)}
    await asyncio.gather(*(table.play(lambda state: state["round"] == 12) for table in groups[12]))
    slices: dict[int, list[Figures]] = {number: [] for number in groups}
    for moves in TRAIN_SLICES:
        for number, tables in groups.items():
            slices[number].append(await measured(server, tables, partial(within_round, number=number, moves=moves)))
    return {f"round_{number}_cpu_ms_a_move": mean_cpu(parts) for number, parts in slices.items()}


async def in_turns(servers: dict[str, list[Server]], count: int) -> Figures:
    """`saturated` on each server, a few moves at a time, so that a busy moment falls on all alike."""
    groups = {name: await warmed_up(server, count, variant="fives") for name, server in servers.items()}
    slices: dict[str, list[Figures]] = {name: [] for name in servers}
    while playing := [name for name, tables in groups.items() if any(table.is_playing for table in tables)]:
        for name in playing:
            slices[name].append(await measured(servers[name], groups[name], a_few_moves))
    return {f"{name}_cpu_ms_a_move": mean_cpu(parts) for name, parts in slices.items()}


def mean_cpu(parts: list[Figures]) -> float:
    cpu, moves = sum(part["cpu_ms_a_move"] * part["moves"] for part in parts), sum(part["moves"] for part in parts)
    return float(round(cpu / moves, 3))


def a_few_moves(table: Table) -> Awaitable[None]:
    return at_a_human_pace(table, think=0, moves=MOVES_A_TURN)


def within_round(table: Table, number: int, moves: int) -> Awaitable[None]:
    last = table.state["seq"] + moves
    return table.play(lambda state: state["seq"] >= last or len(state["pad"]) >= number)


async def paced(server: Server, count: int) -> Figures:
    """A move every two seconds at each table."""
    return await measured(server, await warmed_up(server, count, variant="fives"), at_a_human_pace)


async def memory(server: Server, count: int) -> Figures:
    """Resident memory for each page's socket in mid-match, its share of the room included."""
    process, tables = psutil.Process(server.process.pid), open_tables(server, count, AS_A_PAGE, variant="fives")
    before = process.memory_info().rss
    await connect_all(tables)
    await asyncio.gather(*(table.play(lambda state: state["seq"] >= 50) for table in tables))
    grown = process.memory_info().rss - before
    await asyncio.gather(*(table.close() for table in tables))
    await asyncio.sleep(2)
    return {
        "sockets": 2 * count,
        "kb_a_socket": round(grown / 1024 / (2 * count), 1),
        "rooms_kept_after_leaving": server.metric("dominoes_rooms_in_memory"),
    }


async def bots(server: Server, count: int) -> Figures:
    """People's moves alone, and then beside expert bots that never pause."""
    people = await warmed_up(server, count, variant="fives", options={"target": 1000})
    experts = await warmed_up(server, EXPERT_MATCHES, variant="fives", options={"target": 1000}, bots=["expert"])

    def pace(table: Table) -> Awaitable[None]:
        return at_a_human_pace(table, think=0.5, moves=40)

    alone = await measured(server, people, pace)
    thinking = asyncio.gather(*(table.play() for table in experts))
    beside = await measured(server, people, pace)
    still_playing = sum(table.is_playing for table in experts)
    thinking.cancel()
    await asyncio.gather(thinking, return_exceptions=True)
    return {"alone": alone, "beside_bots": beside, "expert_matches_still_playing": still_playing}


async def data(server: Server, count: int) -> Figures:
    """What one player receives in a whole match of Mexican Train for eight, and what a socket then takes in memory."""
    figures = {}
    for name, extras in (("page", AS_A_PAGE), ("whole_states", "?social=1")):
        process = psutil.Process(server.process.pid)
        tables = open_tables(server, count, extras, variant="mexican_train", seats=8)
        before = process.memory_info().rss
        await connect_all(tables)
        await asyncio.gather(*(table.play() for table in tables))
        lines = [line for table in tables for line in table.lines]
        figures[name] = {
            "most_kb_a_player": round(max(line.bytes for line in lines) / 1000),
            "frames_a_player": round(sum(sum(line.frames.values()) for line in lines) / len(lines)),
            "memory_kb_a_socket": round((process.memory_info().rss - before) / 1024 / len(lines)),
        }
    return figures


def cluster(run: Run) -> Figures:
    """`saturated` on two processes, each table with a seat on either, in turns with one process on SQLite."""
    with ExitStack() as stack:
        stack.callback((database := PostgreSQL().start()).remove)
        stack.callback((redis := Redis().start()).stop)
        shared = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url, "DOMINOES_SECRET_KEY": "shared" * 9}
        pair = [stack.enter_context(run._replace(folder=f"{run.folder}/{n}").server(**shared)) for n in range(2)]
        servers = {"sqlite": [stack.enter_context(run.server())], "cluster": pair}
        services = [psutil.Process(service.process.pid) for service in (database, redis)]
        figures = uvloop.run(in_turns(servers, run.size or USUAL_TABLES))
        seconds = sum(sum(each.cpu_times()[:4]) for parent in services for each in (parent, *parent.children()))
        moves = sum(server.metric("dominoes_moves_total") for server in pair)
        return figures | {"postgresql_and_redis_cpu_ms_a_move": round(1000 * seconds / moves, 3)}


def on_a_server(measure: Callable[[Server, int], Coroutine[Any, Any, Figures]], usual: int = USUAL_TABLES) -> Scenario:
    def scenario(run: Run) -> Figures:
        with run.server() as server:
            if run.against is None:
                return uvloop.run(measure(server, run.size or usual))
            with Server(f"{run.folder}/other", PYTHONPATH=str(run.against)) as other:
                return uvloop.run(in_turns({"this": [server], "other": [other]}, run.size or usual))

    return scenario


TAKEN_IN_TURNS = ["saturated"]
SCENARIOS = {measure.__name__: on_a_server(measure) for measure in (saturated, train, paced, memory, bots)}
SCENARIOS |= {"data": on_a_server(data, usual=20), "cluster": cluster}
