"""A busy server runs no full garbage collection, so whatever ends must be freed by its reference counts."""

import asyncio
import json
import signal
import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from scripts.benchmark.harness.line import AS_A_PAGE, Line
from scripts.benchmark.harness.tables import open_tables
from scripts.benchmark.harness.visitors import Browser, HomePage, Refused, play_the_computer
from tests.support import cycle_census
from tests.support.waiting import wait_until

TIMES = 3
# These last as long as a connection or a room does, so they outlive the young collections.
LONG_LIVED = (
    *("twisted.", "autobahn.", "txaio.", "daphne.", "asyncio.", "_asyncio.", "dominoes_site.server."),
    *("dominoes_site.common.consumers.", "dominoes_site.common.live.", "dominoes_site.play.consumers."),
    *("games.live.", "games.rooms.state.", "games.storage.", "games.engine.match."),
)


def reset(transport):
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()


async def socket_closed_politely(site):
    line = await Line.open(site.port, "/ws/v1/me", {})
    line._protocol.send_close(1001)
    line._flush()
    with suppress(ConnectionError):
        await line.until(lambda state: False)


async def socket_reset(site):
    reset((await Line.open(site.port, "/ws/v1/me", {}))._transport)


async def socket_refused(site):
    for path, headers in (("/ws/v1/rooms/NOSUCH", {}), ("/ws/none", {}), ("/ws/v1/me", {"Authorization": "Bearer x"})):
        with suppress(ConnectionError):
            await (await Line.open(site.port, path, headers)).until(lambda state: False)


async def socket_left_during_its_handshake(site):
    for key in ("dGhlIHNhbXBsZSBub25jZQ==", "malformed"):
        _, writer = await asyncio.open_connection("127.0.0.1", site.port)
        headers = f"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}"
        writer.write(f"GET /ws/v1/me HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n\r\n".encode())
        writer.close()


async def socket_closed_by_the_server(site):
    line = await Line.open(site.port, "/ws/v1/me", {})
    line.send({"type": "ping", "padding": "x" * 100_000})
    with suppress(ConnectionError):
        await line.until(lambda state: False)


async def messages_refused(site):
    [table] = open_tables(site, 1, AS_A_PAGE, variant="draw")
    await table.connect()
    for message in ({"type": "nonsense"}, {"type": "move", "seq": 9, "move": "pass"}, {"type": "claim"}):
        line = await table.line_for(0)
        line.send(message)
        with suppress(RuntimeError):
            await line.until(lambda state: False)
        line.close()
    await table.close()


async def home_page(site):
    page = await HomePage.visit(site, as_a_guest=True)
    await page.until(lambda state: "matches" in page.latest)
    page.close()


async def match(site):
    [table] = open_tables(site, 1, AS_A_PAGE, variant="draw", public=True, turn_seconds=600, options={"target": 50})
    await table.connect()
    spectator = await Line.open(site.port, f"/ws/v1/rooms/{table.code}{AS_A_PAGE}", {})
    await table.play()
    spectator.close()
    await table.close()


async def match_against_the_computer(site):
    (await play_the_computer(site)).close()


async def pages(site):
    browser = Browser(site)
    for path in ("/", "/no-such-page", "/api/v1/me", "/api/v1/rooms/NOSUCH", "/login", "/leaderboards/fives"):
        with suppress(Refused):
            await browser.get(path)
    browser.hang_up()


async def page_abandoned(site):
    for request in (b"", b"GET / HT", b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"):
        _, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(request)
        await asyncio.sleep(0.002)
        reset(writer.transport)


SOCKETS = (
    socket_closed_politely,
    socket_reset,
    socket_refused,
    socket_left_during_its_handshake,
    socket_closed_by_the_server,
)
VISITS = (messages_refused, home_page, match, match_against_the_computer, pages, page_abandoned)


def cycles_after(site, visits):
    async def visit_often():
        for visit in visits * TIMES:
            await visit(site)
        # daphne forgets closed connections once a second, and a feed ends a second after its last watcher.
        await asyncio.sleep(2.5)

    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, visit_often()).result()
    census = site.data_dir / "cycles.json"
    census.unlink(missing_ok=True)
    site.process.send_signal(signal.SIGUSR1)
    wait_until(census.exists, 30, "the census")
    return json.loads(census.read_text())


def test_connections_and_rooms_leave_no_reference_cycles(start_server):
    site = start_server(command=(sys.executable, cycle_census.__file__))
    cycles = cycles_after(site, SOCKETS + VISITS)
    assert cycles["django.template.context.ContextDict"] >= TIMES, "the census should find Django's own cycles"
    assert "tempfile.SpooledTemporaryFile" not in cycles, "a request that has ended should not keep its body"
    assert site.metric("dominoes_sockets") == site.metric("dominoes_rooms_in_memory") == 0
    assert {name: count for name, count in cycles.items() if name.startswith(LONG_LIVED)} == {}
