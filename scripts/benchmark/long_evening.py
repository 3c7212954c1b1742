"""`mix`'s crowd for a long time, in which people leave and others come, and matches end and new ones start.

The tables, the home pages and the pings each have a process, so that the work of one does not delay another's timing.
"""

import asyncio
import gc
import multiprocessing
import os
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from random import Random
from typing import Any

import psutil
import uvloop

from scripts.benchmark.door import ROOM_EVERY_SECONDS, fill_the_lobby, open_a_public_room
from scripts.benchmark.evening import AT_HOME, PLAYING, THINK_SECONDS, WATCHED, WATCHING
from scripts.benchmark.harness.line import AS_A_PAGE, Line
from scripts.benchmark.harness.scenario import Figures, Run, cpu_seconds, percentiles
from scripts.benchmark.harness.tables import AT_ONCE, Table
from scripts.benchmark.harness.visitors import Browser, HomePage
from tests.support.server import Server

PEOPLE, SECONDS = 10_000, 600
# A socket stays open for this long on average.
STAY_SECONDS = 180
# When a spectator's or a home page's socket closes, a newcomer takes the place this often. Otherwise it reconnects.
NEWCOMERS = 1 / 3
# The matches differ in length, so that they end throughout.
TARGETS = (50, 100, 150, 250)
PING_SECONDS = 0.005
chance = Random(0)


class Evening:
    """One process's part in the measurement: when it ends, and what happened meanwhile."""

    def __init__(self, server: Server, people: int, seconds: int) -> None:
        self.server, self.people, self.seconds = server, people, seconds
        self.counts: Counter[str] = Counter()

    def begin(self) -> None:
        # The load's own collections would count as the server's pauses.
        gc.disable()
        self._ends_at = time.monotonic() + self.seconds

    @property
    def seconds_left(self) -> float:
        return max(0, self._ends_at - time.monotonic())

    async def departures(self) -> AsyncIterator[bool]:
        """Yields whenever one place's socket is to close, and says whether a newcomer takes that place."""
        while (stay := chance.expovariate(1 / STAY_SECONDS)) < self.seconds_left:
            await asyncio.sleep(stay)
            is_newcomer = chance.random() < NEWCOMERS
            self.counts.update(sockets_closed=1, newcomers=is_newcomer)
            yield is_newcomer


class Place:
    """A table whose players are replaced by new ones when its match ends."""

    table: Table

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.latencies: list[float] = []

    async def start_a_match(self) -> None:
        room = {"variant": "fives", "turn_seconds": 600, "options": {"target": chance.choice(TARGETS)}}
        self.table = await asyncio.to_thread(Table, [self._evening.server], room, chance.getrandbits(32), AS_A_PAGE)
        await self.table.connect()

    async def play(self) -> None:
        self.table.latencies = self.latencies
        while self._evening.seconds_left:
            await self._play_for(min(self._evening.seconds_left, chance.expovariate(2 / STAY_SECONDS)))
            if not self.table.is_playing:
                await self.table.close()
                await self.start_a_match()
                self.table.latencies = self.latencies
                self._evening.counts.update(matches_ended=1, sockets_closed=2, newcomers=2)
            elif self._evening.seconds_left:
                seat = chance.randrange(2)
                self.table.lines[seat].close()
                self.table.lines[seat] = await self.table.line_for(seat)
                self._evening.counts.update(sockets_closed=1)

    async def watch(self, is_newcomer: bool = False) -> Line:
        server, code = self._evening.server, self.table.code
        if is_newcomer:
            await (browser := Browser(server)).get(f"/r/{code}")
            browser.hang_up()
        return await Line.open(server.port, f"/ws/v1/rooms/{code}{AS_A_PAGE}", {})

    async def _play_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        await self.table.play(lambda _: time.monotonic() >= until, THINK_SECONDS)


async def _at_the_tables(evening: Evening, others: list[Connection]) -> Figures:
    server = evening.server
    await fill_the_lobby(server)
    places = [Place(evening) for _ in range(round(evening.people * PLAYING / 2))]
    watched = places[: max(1, round(len(places) * WATCHED))]
    door = asyncio.Semaphore(AT_ONCE)

    async def sit_down(place: Place) -> None:
        async with door:
            await place.start_a_match()

    async def play_the_opening(place: Place) -> None:
        # The tables are spread over a round, so that rounds end throughout.
        seq = chance.randint(1, 25)
        await place.table.play(lambda state: state["seq"] >= seq)

    async def come_to_watch(place: Place) -> Line:
        async with door:
            return await place.watch()

    async def spectate(line: Line) -> None:
        async for is_newcomer in evening.departures():
            line.close()
            line = await chance.choice(watched).watch(is_newcomer)

    async def open_public_rooms() -> None:
        while evening.seconds_left:
            await asyncio.gather(asyncio.to_thread(open_a_public_room, server), asyncio.sleep(ROOM_EVERY_SECONDS))

    await asyncio.gather(*map(sit_down, places))
    await asyncio.gather(*map(play_the_opening, places))
    spectators = await asyncio.gather(
        *(come_to_watch(watched[n % len(watched)]) for n in range(round(evening.people * WATCHING)))
    )
    await asyncio.to_thread(lambda: [other.recv() for other in others])
    before, cpu_before = _state_of(server), cpu_seconds(server)
    for other in others:
        other.send("begin")
    evening.begin()
    around = [open_public_rooms(), *map(spectate, spectators), *(place.play() for place in places)]
    playing = asyncio.gather(*around)
    await asyncio.wait([playing], timeout=evening.seconds_left)
    cpu = cpu_seconds(server) - cpu_before
    await playing
    latencies = [latency for place in places for latency in place.latencies]
    return {
        "moves": len(latencies),
        **percentiles(latencies),
        "worst_move_ms": round(1000 * max(latencies)),
        "core_percent": round(100 * cpu / evening.seconds),
        "at_the_start": before,
        "at_the_end": await asyncio.to_thread(_state_of, server),
    }


def _state_of(server: Server) -> Figures:
    return {
        "sockets": round(server.metric("dominoes_sockets")),
        "memory_mb": psutil.Process(server.process.pid).memory_info().rss // 2**20,
    }


async def _at_home(evening: Evening, parent: Connection) -> Figures:
    async def idle(page: HomePage) -> None:
        async for is_newcomer in evening.departures():
            page.close()
            if is_newcomer:
                page = await HomePage.visit(evening.server, as_a_guest=chance.random() < 0.5)
            else:
                page = await HomePage.connect(evening.server, page.browser)

    async def come_home(as_a_guest: bool) -> HomePage:
        async with door:
            browser = first.copy()
            if as_a_guest:
                await browser.become_a_guest()
                browser.hang_up()
            return await HomePage.connect(evening.server, browser)

    # Those who are there from the start share one load of the page, which shortens the set-up.
    first, door = Browser(evening.server), asyncio.Semaphore(AT_ONCE)
    await first.get("/")
    pages = await asyncio.gather(*(come_home(bool(n % 2)) for n in range(round(evening.people * AT_HOME))))
    # Nothing is timed here, so this process gives way to the server and to those that do time it.
    os.nice(10)
    await _begin_together(evening, parent)
    await asyncio.gather(*map(idle, pages))
    return {}


async def _pinging(evening: Evening, parent: Connection) -> Figures:
    """The server answers the protocol's ping in the turn of its event loop that reads it."""
    line = await Line.open(evening.server.port, "/ws/v1/me", {})
    await _begin_together(evening, parent)
    pauses = []
    while evening.seconds_left:
        received = line.bytes
        line.ping()
        sent_at = unanswered_at = time.perf_counter()
        # A pause counts only up to the last moment at which there was surely no answer, in case this process stalls.
        while True:
            now = time.perf_counter()
            await asyncio.sleep(PING_SECONDS)
            if line.bytes > received or not evening.seconds_left:
                break
            unanswered_at = now
        pauses.append(unanswered_at - sent_at + PING_SECONDS)
    return {"worst_pause_ms": round(1000 * max(pauses)), "pauses_over_50_ms": sum(pause > 0.05 for pause in pauses)}


async def _begin_together(evening: Evening, parent: Connection) -> None:
    parent.send("ready")
    await asyncio.to_thread(parent.recv)
    evening.begin()


Part = Callable[[Evening, Connection], Coroutine[Any, Any, Figures]]


def _take_part(part: Part, evening: Evening, parent: Connection) -> None:
    async def report_and_stay() -> None:
        parent.send((await part(evening, parent), evening.counts))
        with suppress(EOFError):
            await asyncio.to_thread(parent.recv)

    uvloop.run(report_and_stay())


def long_evening(run: Run) -> Figures:
    with run.server() as server, ExitStack() as stack:
        evening, others = Evening(server, run.size or PEOPLE, run.seconds or SECONDS), []
        for part in (_at_home, _pinging):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("fork").Process(target=_take_part, args=(part, evening, theirs))
            process.start()
            stack.callback(process.kill)
            theirs.close()
            others.append(ours)
        figures = uvloop.run(_at_the_tables(evening, others))
        for their_figures, counts in (other.recv() for other in others):
            figures |= their_figures
            evening.counts.update(counts)
    return {"people": evening.people, "seconds": evening.seconds, **evening.counts, **figures}


SCENARIOS = {"long_evening": long_evening}
