"""Tournaments: a hall with every page open, and what a page costs just after a result."""

import asyncio
import gc
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import cycle
from statistics import median
from typing import Any

from scripts.benchmark.harness.line import AS_A_PAGE, Line
from scripts.benchmark.harness.scenario import Figures, Scenario, cpu_seconds, exact_cpu_seconds, percentiles
from scripts.benchmark.harness.tables import Table
from scripts.benchmark.harness.visitors import Browser, Refused
from scripts.benchmark.play import on_a_server, warmed_up
from tests.support.server import Server

TABLES = 10
THINK_SECONDS = 0.3
ALONE_SECONDS = 5
RETRY_SECONDS = 5
SETTLE_SECONDS = 4
# Results come as if a whole round's did within this time, and are followed for RESULTS_SECONDS.
ROUND_SECONDS = 180
RESULTS_SECONDS = 20
REPEATS = 7


async def beside(tables: list[Table], work: Callable[[], Any]) -> Figures:
    return await moves_during(tables, asyncio.to_thread(work))


async def moves_during(tables: list[Table], work: Awaitable[None]) -> Figures:
    """The moves of other tables while the work is done."""
    for table in tables:
        table.latencies.clear()
    started, working = time.perf_counter(), asyncio.ensure_future(work)
    await asyncio.gather(*(table.play(lambda state: working.done(), THINK_SECONDS) for table in tables))
    await working
    latencies = [latency for table in tables for latency in table.latencies]
    figures = {"seconds": round(time.perf_counter() - started, 1), "moves": len(latencies), **percentiles(latencies)}
    return figures | {"worst_ms": round(1000 * max(latencies))}


class Entrant:
    """A browser that asks the server for what the pages' scripts would."""

    def __init__(self, server: Server, code: str) -> None:
        self._server, self._code, self.browser = server, code, Browser(server)
        self.refusals = 0

    async def enter(self, name: str) -> None:
        await self.browser.get(f"/t/{self._code}")
        await self.browser.post(f"/t/{self._code}/do/enter", name=name)
        self.browser.hang_up()

    async def watch(self) -> None:
        self.page = await Line.open(self._server.port, "/ws/v1/me", self.browser.login)
        self.page.send({"type": "watch", "page": "tournament", "code": self._code})

    async def go_to_table(self) -> tuple[float, float]:
        """When the call came, and when the table's first state did."""
        await self.page.until(lambda _: "tournament_table" in self.page.latest)
        called_at, self.room = time.perf_counter(), self.page.latest["tournament_table"]["room"]
        await self.get(f"/r/{self.room}")
        self.page.close()
        self.table = await Line.open(self._server.port, f"/ws/v1/rooms/{self.room}{AS_A_PAGE}", self.browser.login)
        await self.table.until(bool)
        seated_at = time.perf_counter()
        self.table.send({"type": "ready", "commitment": self.table.state["commitment"], "nonce": secrets.token_hex(16)})
        await self.table.until(lambda state: state["phase"] != "waiting")
        if self.table.latest.get("awaited", {"code": self.room}).get("code") != self.room:
            await self.get(f"/invitations?at={self.room}")
        return called_at, seated_at

    async def get(self, path: str) -> None:
        while True:
            try:
                await self.browser.get(path)
                return self.browser.hang_up()
            except Refused:
                self.refusals += 1
                await asyncio.sleep(RETRY_SECONDS)


async def hall(server: Server, count: int) -> Figures:
    """A round is called, and everyone goes to their table. Then all have the page open while results come in."""
    organiser = server.guest()
    code = server.api("tournaments", {"name": "Open", "format": "swiss", "variant": "block"}, organiser)["code"]
    entrants = [Entrant(server, code) for _ in range(count)]
    for number, entrant in enumerate(entrants):
        await entrant.enter(f"Player {number}")
        await entrant.watch()
    tables = await warmed_up(server, TABLES, variant="fives", options={"target": 1000})
    # The load's own pauses would count as the server's.
    gc.collect()
    gc.disable()
    figures: Figures = {"entrants": count}

    async def seat_everyone() -> None:
        cpu, started = cpu_seconds(server), time.perf_counter()
        start = asyncio.to_thread(server.api, f"tournaments/{code}/start", {}, organiser)
        times, _ = await asyncio.gather(asyncio.gather(*(each.go_to_table() for each in entrants)), start)
        figures["seating_cpu_s"] = round(cpu_seconds(server) - cpu, 1)
        figures["last_seated_s"] = round(max(seated for _, seated in times) - started, 1)
        figures["longest_from_call_s"] = round(max(seated - called for called, seated in times), 1)

    async def give_results() -> None:
        by_room: dict[str, list[Entrant]] = defaultdict(list)
        for entrant in entrants:
            by_room[entrant.room].append(entrant)
        pause, cpu, started = ROUND_SECONDS / len(by_room), cpu_seconds(server), time.perf_counter()
        for number, pair in enumerate(list(by_room.values())[: round(RESULTS_SECONDS / pause)], 1):
            pair[0].table.send({"type": "resign"})
            await asyncio.gather(*(each.get(f"/t/{code}") for each in pair))
            await asyncio.sleep(started + number * pause - time.perf_counter())
        figures["results"] = number
        figures["core_percent"] = round(100 * (cpu_seconds(server) - cpu) / (time.perf_counter() - started))

    figures["seating"] = await moves_during(tables, seat_everyone())
    for entrant in entrants:
        await entrant.watch()
    await asyncio.sleep(SETTLE_SECONDS)
    figures["while_results_come"] = await moves_during(tables, give_results())
    return figures | {"refusals": sum(each.refusals for each in entrants)}


# It runs in the site's shell. It plays the earlier rounds by concession, and prints a token for each room of the last.
_PLAYED_SO_FAR = """
import random
from dominoes_site.accounts.models import Token
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import entries, progress, rooms, walkovers
from games.models import Player, Seat
from games.storage.commit import RoomAction
cup = Tournament.objects.get(code="{code}")
for number in range({count}):
    entries.enter(cup, Player.objects.create_guest(f"Player {{number}}"))
cup.refresh_from_db(), progress.begin(cup), cup.save()
for number in range({rounds}):
    open_rooms = cup.tables.filter(is_open=True).values_list("room", flat=True)
    concede = lambda room: walkovers.concede(room, [random.randrange(2)])
    rooms.perform_all([RoomAction(room, concede) for room in open_rooms])
    progress.advance.carry_out(cup.pk)
for seat in Seat.objects.filter(room__tournament_table__tournament=cup, is_open=True, number=0)[:{results}]:
    print(seat.room.code, Token.issue(seat.player))
"""


async def after_a_result(server: Server, count: int) -> Figures:
    """The median CPU ms of each address, in the fourth round of a Swiss with a tenth as many entrants, and with all."""
    paths = {"page": "/t/{}", "chart": "/t/{}/chart", "api": "/api/v1/tournaments/{}"}
    paths["own_room"] = paths["api"] + "/room"
    figures: Figures = {}
    for size in (count // 10, count):
        terms = {"name": "Open", "format": "swiss", "variant": "block", "wait_seconds": 600, "break_seconds": 0}
        code = server.api("tournaments", terms, server.guest())["code"]
        script = _PLAYED_SO_FAR.format(code=code, count=size, rounds=4, results=len(paths) * REPEATS)
        seats = [line.split() for line in server.shell(script).splitlines()]
        costs: dict[str, list[float]] = defaultdict(list)
        for (room, token), name in zip(seats, cycle(paths)):
            login = {"Authorization": f"Bearer {token}"}
            server.request("GET", paths[name].format(code), headers=login)
            line = await Line.open(server.port, f"/ws/v1/rooms/{room}", login)
            line.send({"type": "resign"})
            await line.until(lambda state: state.get("phase") == "finished")
            line.close()
            # The tournament's own job runs after each result, and is not the page's cost.
            await asyncio.sleep(0.3)
            before = exact_cpu_seconds(server)
            server.request("GET", paths[name].format(code), headers=login)
            costs[name].append(exact_cpu_seconds(server) - before)
        figures[str(size)] = {name: round(1000 * median(each), 1) for name, each in costs.items()}
    return figures


SCENARIOS: dict[str, Scenario] = {
    "hall": on_a_server(hall, 1000),
    "tournament_pages": on_a_server(after_a_result, 1000),
}
