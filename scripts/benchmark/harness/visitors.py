"""People in browsers, as the server sees them. They parse as little as they can, to leave the cores to the server."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import NamedTuple, cast
from urllib.parse import urlencode

from scripts.benchmark.harness.line import AS_A_PAGE, Line, State
from tests.support.server import Server

PING_SECONDS = 60
FETCH_PAUSE_SECONDS = 1


class Answer(NamedTuple):
    """`body` may be compressed."""

    status: int
    headers: dict[str, str]
    body: bytes


class Refused(Exception):
    """Its argument is the HTTP status."""


class Browser:
    """Cookies, and one connection that is kept open until `hang_up`."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._cookies: dict[str, str] = {}
        self._link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> Answer:
        return await self._exchange("GET", path, "")

    async def post(self, path: str, **form: str) -> Answer:
        """Some page with a form must have been opened first."""
        return await self._exchange(
            "POST", path, urlencode({**form, "csrfmiddlewaretoken": self._cookies["csrftoken"]})
        )

    async def become_a_guest(self, name: str = "Ada") -> None:
        if "csrftoken" not in self._cookies:
            await self.get("/")
        await self.post("/", game="draw", name=name, pair="1")

    def copy(self) -> "Browser":
        other = Browser(self._server)
        other._cookies = dict(self._cookies)
        return other

    @property
    def login(self) -> dict[str, str]:
        """The headers that a socket's handshake has."""
        return {"Origin": self._server.url, "Cookie": self._cookie_header()}

    def hang_up(self) -> None:
        if self._link:
            self._link[1].close()
        self._link = None

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def _exchange(self, method: str, path: str, body: str) -> Answer:
        if self._link is None or self._link[0].at_eof():
            self._link = await asyncio.open_connection("127.0.0.1", self._server.port)
        reader, writer = self._link
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self._server.port}",
            "Accept: text/html",
            "Accept-Encoding: gzip, br",
            f"Cookie: {self._cookie_header()}",
        ]
        if body:
            lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"]
        writer.write("\r\n".join([*lines, "", body]).encode())
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in rest:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self._cookies[cookie] = content
        length = headers.get("content-length")
        content_read = reader.readexactly(int(length)) if length else reader.readuntil(b"0\r\n\r\n")
        answer = Answer(int(first.split()[1]), headers, await content_read)
        if answer.status >= 400:
            raise Refused(answer.status)
        return answer


class HomePage(Line):
    """An open home page that nobody touches. It asks the server for what the page's script would."""

    browser: Browser
    _idling: asyncio.Task[None]

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.fetches, self.updated_at = 0, 0.0
        self._wanted: asyncio.Queue[str] = asyncio.Queue(1)

    @classmethod
    async def visit(cls, server: Server, *, as_a_guest: bool = False) -> "HomePage":
        browser = Browser(server)
        await (browser.become_a_guest() if as_a_guest else browser.get("/"))
        browser.hang_up()
        return await cls.connect(server, browser)

    @classmethod
    async def connect(cls, server: Server, browser: Browser) -> "HomePage":
        page = cast(HomePage, await cls.open(server.port, "/ws/v1/me", browser.login))
        page.send({"type": "watch", "page": "home"})
        page.browser, page._idling = browser, asyncio.ensure_future(page._idle(browser))
        return page

    def close(self) -> None:
        """Raises whatever has gone wrong with the page meanwhile."""
        if not self._idling.cancel():
            self._idling.result()
        if self._failure:
            raise self._failure
        self.browser.hang_up()
        super().close()

    def _take(self, message: State) -> None:
        super()._take(message)
        if message["type"] == "parts":
            self.updated_at = time.perf_counter()
        elif message["type"] != "pong" and self._wanted.empty():
            self._wanted.put_nowait("/lobby")

    async def _idle(self, browser: Browser) -> None:
        while True:
            try:
                path = await asyncio.wait_for(self._wanted.get(), PING_SECONDS)
            except TimeoutError:
                self.send({"type": "ping"})
                continue
            with suppress(Refused):
                answer = await browser.get(path)
                self.fetches, self.bytes = self.fetches + 1, self.bytes + len(answer.body)
            await asyncio.sleep(FETCH_PAUSE_SECONDS)


async def open_home_pages(server: Server, count: int, at_once: int = 20) -> list[HomePage]:
    """Every other one is a guest's."""
    pages: list[HomePage] = []
    for start in range(0, count, at_once):
        numbers = range(start, min(count, start + at_once))
        pages += await asyncio.gather(*(HomePage.visit(server, as_a_guest=bool(number % 2)) for number in numbers))
    return pages


async def play_the_computer(server: Server) -> Line:
    """A newcomer's way from the home page to the first deal. Gives the table's socket, or raises Refused."""
    browser = Browser(server)
    try:
        await browser.get("/")
        room = (await browser.post("/", game="draw", level="easy")).headers["location"]
        await browser.get(room)
    finally:
        browser.hang_up()
    line = await Line.open(server.port, f"/ws/v1/rooms/{room.removeprefix('/r/')}{AS_A_PAGE}", browser.login)
    await line.until(bool)
    line.send({"type": "ready", "commitment": line.state["commitment"], "nonce": secrets.token_hex(16)})
    await line.until(lambda state: bool(state["round"]))
    return line
