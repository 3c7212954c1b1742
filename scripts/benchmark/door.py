"""The scenarios in which a crowd is at the door, while other tables play on."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from scripts.benchmark.harness.scenario import Figures, cpu_seconds, percentiles
from scripts.benchmark.harness.visitors import Browser, Refused, open_home_pages, play_the_computer
from scripts.benchmark.play import on_a_server, warmed_up
from tests.support.server import Server

OTHER_TABLES = 10
THINK_SECONDS = 0.5
ROOM_EVERY_SECONDS = 2
ROOMS_OPENED = 10
ARRIVAL_SECONDS = 5
LISTED = 12
SIGN_UPS = 30


@asynccontextmanager
async def beside_other_tables(server: Server) -> AsyncIterator[Figures]:
    """The figures are filled in at the end. The server's CPU time includes these tables' twenty moves a second."""
    tables = await warmed_up(server, OTHER_TABLES, variant="fives", options={"target": 1000})
    for table in tables:
        table.latencies.clear()
    figures: Figures = {}
    playing = asyncio.gather(*(table.play(lambda state: bool(figures), THINK_SECONDS) for table in tables))
    cpu_before, started = cpu_seconds(server), time.perf_counter()
    yield figures
    cpu, seconds = cpu_seconds(server) - cpu_before, time.perf_counter() - started
    figures |= {"seconds": round(seconds, 1), "cpu_seconds": round(cpu, 2), "core_percent": round(100 * cpu / seconds)}
    await playing
    latencies = [latency for table in tables for latency in table.latencies]
    figures["other_tables"] = {"moves": len(latencies), **percentiles(latencies)}


def open_a_public_room(server: Server) -> None:
    server.api("rooms", {"variant": "fives", "public": True}, server.guest())


async def fill_the_lobby(server: Server) -> None:
    for _ in range(LISTED):
        open_a_public_room(server)
    await warmed_up(server, LISTED, variant="fives", public=True)


async def home_pages(server: Server, count: int) -> Figures:
    """Idle home pages, with both lists full, while a public room opens every two seconds."""
    await fill_the_lobby(server)
    pages = await open_home_pages(server, count)
    await asyncio.sleep(ROOM_EVERY_SECONDS)
    for page in pages:
        page.bytes = page.fetches = 0
    updates = 0
    async with beside_other_tables(server) as figures:
        for _ in range(ROOMS_OPENED):
            opened_at = time.perf_counter()
            await asyncio.gather(asyncio.to_thread(open_a_public_room, server), asyncio.sleep(ROOM_EVERY_SECONDS))
            updates += sum(page.updated_at > opened_at for page in pages)
    for page in pages:
        page.close()
    changes = count * ROOMS_OPENED
    return {
        "pages": count,
        "percent_updated_before_the_next_room": round(100 * updates / changes),
        "fetches": sum(page.fetches for page in pages),
        "bytes_a_page_a_room": round(sum(page.bytes for page in pages) / changes),
        **figures,
    }


class Outcomes:
    """How each attempt ended, and how long it took."""

    def __init__(self) -> None:
        self.kept: list[object] = []
        self._seconds: dict[str, list[float]] = {}

    async def attempt(self, action: Callable[[], Awaitable[object]], after: float = 0) -> None:
        await asyncio.sleep(after)
        started, outcome = time.perf_counter(), "served"
        try:
            self.kept.append(await action())
        except Refused as refusal:
            outcome = f"status_{refusal}"
        except (OSError, EOFError, RuntimeError):
            outcome = "socket_failed"
        self._seconds.setdefault(outcome, []).append(time.perf_counter() - started)

    @property
    def figures(self) -> Figures:
        return {outcome: {"count": len(times), **percentiles(times)} for outcome, times in self._seconds.items()}


async def newcomers(server: Server, count: int) -> Figures:
    """They come within five seconds. Each one's time runs from asking for the home page to holding a hand."""
    await fill_the_lobby(server)
    await play_the_computer(server)
    outcomes, arrive = Outcomes(), partial(play_the_computer, server)
    async with beside_other_tables(server) as figures:
        await asyncio.gather(*(outcomes.attempt(arrive, ARRIVAL_SECONDS * number / count) for number in range(count)))
    return {"newcomers": outcomes.figures, **figures}


async def overload(server: Server, count: int) -> Figures:
    """More home pages are asked for in five seconds than can be drawn, while thirty people sign up."""
    await fill_the_lobby(server)
    joiners = [Browser(server) for _ in range(SIGN_UPS)]
    for browser in joiners:
        await browser.get("/signup")

    async def visit(path: str) -> None:
        browser = Browser(server)
        try:
            await browser.get(path)
        finally:
            browser.hang_up()

    pages, sign_ups, probes = Outcomes(), Outcomes(), Outcomes()
    attempts = [pages.attempt(partial(visit, "/"), ARRIVAL_SECONDS * number / count) for number in range(count)]
    attempts += [probes.attempt(partial(visit, "/healthz"), second) for second in range(2 * ARRIVAL_SECONDS)]
    for number, browser in enumerate(joiners):
        form = {"username": f"Player {number}", "password": "a long way round"}
        attempts.append(sign_ups.attempt(partial(browser.post, "/signup", **form)))
    async with beside_other_tables(server) as figures:
        await asyncio.gather(*attempts)
    return {"pages": pages.figures, "sign_ups": sign_ups.figures, "healthz": probes.figures, **figures}


async def requests(server: Server, count: int) -> Figures:
    """The server's CPU ms for one request of each kind, by a guest with one match, with both lists full."""
    await fill_the_lobby(server)
    browser = Browser(server)
    await browser.become_a_guest()
    room = (await browser.post("/", game="draw", level="easy")).headers["location"]
    stylesheet = re.findall(r"/static/\w+/css/common/\w+\.css", server.request("GET", "/")[1])[0]
    paths = {
        "home": "/",
        "room": room,
        "lobby": "/lobby",
        "invitations": "/invitations",
        "api_state": room.replace("/r/", "/api/v1/rooms/"),
        "qr_code": f"{room}/qr.svg",
        "static_file": stylesheet,
    }
    figures = {}
    for name, path in paths.items():
        await browser.get(path)
        before = cpu_seconds(server)
        for _ in range(count):
            await browser.get(path)
        figures[f"{name}_cpu_ms"] = round(1000 * (cpu_seconds(server) - before) / count, 2)
    return figures


SCENARIOS = {
    "home_pages": on_a_server(home_pages, 1000),
    "newcomers": on_a_server(newcomers, 500),
    "overload": on_a_server(overload, 4000),
    "requests": on_a_server(requests, 200),
}
