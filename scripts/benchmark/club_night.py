"""A club's night: some members play, the rest have the club's page open, and they change places as tables end."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Awaitable
from contextlib import suppress
from random import Random
from typing import TypeVar, cast

from scripts.benchmark.harness.line import AS_A_PAGE, Line, State
from scripts.benchmark.harness.scenario import Figures, cpu_seconds, percentiles
from scripts.benchmark.harness.tables import Table
from scripts.benchmark.harness.visitors import Browser, Refused
from scripts.benchmark.play import on_a_server
from tests.support.server import Server

SEATED = 0.4
THINK_SECONDS = 4
TABLE_SECONDS = 120
SECONDS = 60
SETTLING_SECONDS = 5
AT_ONCE = 8

Result = TypeVar("Result")


class Page(Line):
    """Any page of a member's. It reads the cards again when the pages' script would."""

    member: "Member | None" = None
    has_cards = False
    _reading: asyncio.Task[None] | None = None

    def _take(self, message: State) -> None:
        super()._take(message)
        is_elsewhere = message.get("code") != self.state.get("code")
        is_news = message["type"] == "invitations" and (self.has_cards or "code" not in message)
        is_awaited = message["type"] == "awaited" and self.member and self.member.is_in_club and is_elsewhere
        if self.member and (is_news or is_awaited) and (self._reading is None or self._reading.done()):
            self._reading = asyncio.ensure_future(self._read_cards(self.member))

    async def _read_cards(self, member: "Member") -> None:
        self.has_cards = b"<div></div>" not in b"".join((await member.get("/invitations", "invitations")).split())


class Member:
    """Everyone wants to be told of new tables, as the form for joining suggests."""

    def __init__(self, server: Server, requests: Counter[str]) -> None:
        self.server, self.browser, self.requests = server, Browser(server), requests
        self.page: Page | None = None
        self.is_in_club = False
        self._connection = asyncio.Lock()

    async def get(self, path: str, kind: str) -> bytes:
        async with self._connection:
            self.requests[kind] += 1
            try:
                return (await self.browser.get(path)).body
            except Refused:
                self.requests["refused"] += 1
                return b""

    async def post(self, path: str, **form: str) -> str:
        """Gives the address that it leads to."""
        while True:
            async with self._connection:
                try:
                    return (await self.browser.post(path, **form)).headers["location"]
                except Refused as refusal:
                    if refusal.args != (503,):
                        raise
            self.requests["refused"] += 1
            await asyncio.sleep(1)

    async def join(self, club: str, name: str) -> None:
        await self.get("/clubs", "clubs")
        await self.post(club, name=name, wanted="on")

    async def open_club(self, club: str) -> None:
        page = await self._open(club, "club", "/ws/v1/me")
        page.send({"type": "watch", "page": "club", "code": club.removeprefix("/c/")})

    async def open_room(self, room: str) -> Line:
        page = await self._open(room, "room", f"/ws/v1/rooms/{room.removeprefix('/r/')}{AS_A_PAGE}")
        await page.until(bool)
        return page

    def leave_page(self) -> None:
        if self.page:
            self.page.close()

    async def _open(self, path: str, kind: str, socket: str) -> Page:
        self.leave_page()
        await self.get(path, kind)
        self.page = cast(Page, await Page.open(self.server.port, socket, self.browser.login))
        self.page.member, self.is_in_club = self, kind == "club"
        return self.page


class MembersTable(Table):
    def __init__(self, lines: list[Line], latencies: list[float]) -> None:
        self.lines, self.latencies, self._chance = lines, latencies, Random(len(latencies))


class Night:
    def __init__(self, club: str, members: list[Member]) -> None:
        self.club, self.waiting = club, deque(members)
        self.latencies: list[float] = []
        self.tables_ended = 0

    async def open_table(self, wait: float = THINK_SECONDS) -> tuple[list[Member], Table]:
        host, other = pair = [self.waiting.popleft(), self.waiting.popleft()]
        room = await host.post(f"{self.club}/tables")
        lines = [await host.open_room(room)]
        await asyncio.sleep(wait)
        await other.post(f"{room}/join")
        return pair, MembersTable([*lines, await other.open_room(room)], self.latencies)

    async def keep_a_table(self, pair: list[Member], table: Table, seconds: float) -> None:
        """When its time is up someone resigns, both go back to the club, and the two who waited longest sit down."""
        while True:
            await _play_for(table, seconds)
            if table.is_playing:
                table.lines[0].send({"type": "resign"})
                await table.lines[0].until(lambda state: state["phase"] == "finished")
            self.tables_ended += 1
            for member in pair:
                await member.get(f"/r/{table.state['code']}/summary", "summary")
                await member.open_club(self.club)
            self.waiting.extend(pair)
            (pair, table), seconds = await self.open_table(), TABLE_SECONDS


def _play_for(table: Table, seconds: float) -> asyncio.Task[None]:
    end = time.perf_counter() + seconds
    return asyncio.ensure_future(table.play(lambda state: state["round"] and time.perf_counter() > end, THINK_SECONDS))


async def _a_few_at_once(steps: list[Awaitable[Result]]) -> list[Result]:
    results: list[Result] = []
    for start in range(0, len(steps), AT_ONCE):
        results += await asyncio.gather(*steps[start : start + AT_ONCE])
    return results


async def club_night(server: Server, size: int) -> Figures:
    requests: Counter[str] = Counter()
    founder, *others = members = [Member(server, requests) for _ in range(size)]
    await founder.get("/clubs", "clubs")
    club = await founder.post("/clubs", club="Bones", name="Founder")
    await _a_few_at_once([member.join(club, f"Member {number}") for number, member in enumerate(others)])
    night, count = Night(club, members), round(size * SEATED / 2)
    tables = await _a_few_at_once([night.open_table(0) for _ in range(count)])
    await _a_few_at_once([member.open_club(club) for member in night.waiting])
    playing = asyncio.gather(*(night.keep_a_table(*each, n * TABLE_SECONDS / count) for n, each in enumerate(tables)))
    await asyncio.sleep(SETTLING_SECONDS)
    requests.clear()
    night.latencies.clear()
    night.tables_ended = 0
    cpu_before, started = cpu_seconds(server), time.perf_counter()
    with suppress(TimeoutError):
        await asyncio.wait_for(playing, SECONDS)
    core = (cpu_seconds(server) - cpu_before) / (time.perf_counter() - started)
    for member in members:
        member.leave_page()
    return {
        "members": size,
        "tables": count,
        "tables_ended": night.tables_ended,
        "moves": len(night.latencies),
        "requests": dict(requests),
        "core_percent": round(100 * core, 1),
        **percentiles(night.latencies),
    }


SCENARIOS = {"club_night": on_a_server(club_night, 50)}
