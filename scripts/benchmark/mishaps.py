"""The scenarios around the moves: a restart, a crowd of spectators, broken rooms, and nobody at all."""

import asyncio
import json
import time
from contextlib import suppress
from hashlib import sha256
from random import Random

import psutil

from scripts.benchmark.harness.line import AS_A_PAGE, Line, State
from scripts.benchmark.harness.scenario import Figures, cpu_seconds
from scripts.benchmark.harness.tables import Table, connect_all, open_tables
from scripts.benchmark.play import PACE_SECONDS, at_a_human_pace, measured, on_a_server, warmed_up
from tests.support.server import Server

TURN_SECONDS = 15
DOWN_SECONDS = 5
LONGEST_RETURN_SECONDS = 60
ARRIVAL_SECONDS = 10
WATCHED_SECONDS = 30

_LOG_EVERYONE_IN = """
import json
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from dominoes_site.accounts.models import Token
keys = {}
with transaction.atomic():
    for token in Token.objects.select_related("player"):
        session = SessionStore()
        session["_auth_user_id"] = str(token.player_id)
        session["_auth_user_backend"] = settings.AUTHENTICATION_BACKENDS[0]
        session["_auth_user_hash"] = token.player.get_session_auth_hash()
        session.create()
        keys[token.digest] = session.session_key
print(json.dumps(keys))
"""
_BREAK_UNSTARTED_ROOMS = """
from games.models import Room
Room.objects.filter(started_at=None).update(variant="no such game", deadline=1)
"""


def use_cookies(server: Server, tables: list[Table]) -> None:
    """Browsers log in with a cookie, which costs the server more than a token."""
    keys = json.loads(server.shell(_LOG_EVERYONE_IN))
    for table in tables:
        digests = [sha256(token.encode()).hexdigest() for token in table.tokens]
        table.logins = [{"Cookie": f"sessionid={keys[digest]}", "Origin": server.url} for digest in digests]


async def restart(server: Server, count: int, extras: str = AS_A_PAGE) -> Figures:
    """A kill in mid-play. Every page comes back in the same second, and its player moves if it is their turn."""
    tables = open_tables(server, count, extras, variant="fives", turn_seconds=TURN_SECONDS)
    use_cookies(server, tables)
    await connect_all(tables)
    await asyncio.gather(*(at_a_human_pace(table, think=0.5, moves=4) for table in tables))
    server.kill()
    await asyncio.sleep(DOWN_SECONDS)
    await asyncio.to_thread(server.start)
    started, cpu_before = time.perf_counter(), cpu_seconds(server)
    back_after: list[float] = []
    figures: Figures = {"tables": count, "sockets": count * (2 if "news" in extras else 4)}

    async def page(table: Table, seat: int) -> None:
        await asyncio.sleep(Random(f"{table.code}{seat}").random())
        sockets = [table.line_for(seat)]
        if "news" not in extras:
            sockets.append(Line.open(server.port, "/ws/v1/me", table.logins[seat]))
        table.lines[seat], *_ = await asyncio.gather(*sockets)
        back_after.append(time.perf_counter() - started)
        if len(back_after) == 2 * count:
            figures["cpu_ms_a_page"] = round(1000 * (cpu_seconds(server) - cpu_before) / len(back_after), 2)
        await asyncio.sleep(PACE_SECONDS)
        await table.take_turn(seat)

    def is_over(state: State) -> bool:
        since = time.perf_counter() - started
        return since > LONGEST_RETURN_SECONDS or (
            len(back_after) == 2 * count and since > back_after[-1] + TURN_SECONDS
        )

    async def come_back(table: Table) -> None:
        with suppress(OSError, RuntimeError, TimeoutError):
            async with asyncio.timeout(LONGEST_RETURN_SECONDS):
                await asyncio.gather(page(table, 0), page(table, 1))
            await table.agree()
            await table.play(is_over, PACE_SECONDS)

    await asyncio.gather(*map(come_back, tables))
    timed_out = server.shell("from games.models import Round; print(Round.objects.exclude(events='[]').count())")
    return figures | {
        "pages_not_back": 2 * count - len(back_after),
        "last_back_after_s": round(max(back_after), 1),
        "tables_with_a_time_out": int(timed_out),
    }


async def restart_with_two_sockets(server: Server, count: int) -> Figures:
    """The same restart, for clients that take whole states and open a second socket for news."""
    return await restart(server, count, "?social=1")


async def spectators(server: Server, count: int) -> Figures:
    (table,) = await warmed_up(server, 1, extras=AS_A_PAGE, variant="fives")
    cpu_before, lines = cpu_seconds(server), list(table.lines)
    for _ in range(count):
        lines.append(await Line.open(server.port, f"/ws/v1/rooms/{table.code}{AS_A_PAGE}", {}))
        await asyncio.sleep(ARRIVAL_SECONDS / count)
    arrived_at = time.perf_counter()
    while any(line.latest.get("presence", {}).get("watching") != count for line in lines):
        await asyncio.sleep(0.1)
    return {
        "spectators": count,
        "presence_frames": sum(line.frames["presence"] for line in lines),
        "all_told_after_s": round(time.perf_counter() - arrived_at, 1),
        "cpu_ms_a_spectator": round(1000 * (cpu_seconds(server) - cpu_before) / count, 2),
    }


async def stuck(server: Server, count: int) -> Figures:
    """Rooms that cannot be read fall due all at once, beside tables that play and one whose clock runs out."""
    playing = await warmed_up(server, 50, variant="fives", options={"target": 1000})
    (timed,) = await warmed_up(server, 1, variant="fives", turn_seconds=TURN_SECONDS)
    deadline = timed.state["deadline"]
    open_tables(server, count, variant="fives")
    await asyncio.to_thread(server.shell, _BREAK_UNSTARTED_ROOMS)
    moves = asyncio.create_task(measured(server, playing, lambda table: at_a_human_pace(table, 1, WATCHED_SECONDS)))
    late_ms = None
    with suppress(TimeoutError):
        async with asyncio.timeout(WATCHED_SECONDS):
            await timed.lines[0].until(lambda state: bool(state["events"]))
            late_ms = timed.state["now"] - deadline
    figures = await moves
    return {"broken_rooms": count, "time_out_late_ms": late_ms, "tracebacks": server.log.count("Traceback"), **figures}


async def idle(server: Server, seconds: int) -> Figures:
    """Nobody is connected, and a match with days on its clock is waiting."""
    (table,) = await warmed_up(server, 1, variant="fives", turn_seconds=3 * 24 * 60 * 60)
    await table.close()
    await asyncio.sleep(5)
    process = psutil.Process(server.process.pid)
    written, cpu = process.io_counters().write_bytes, cpu_seconds(server)
    await asyncio.sleep(seconds)
    return {
        "seconds": seconds,
        "mb_written_a_day": round((process.io_counters().write_bytes - written) / 1e6 * 24 * 60 * 60 / seconds, 1),
        "percent_of_a_core": round(100 * (cpu_seconds(server) - cpu) / seconds, 2),
    }


SCENARIOS = {
    measure.__name__: on_a_server(measure, usual)
    for measure, usual in (
        (restart, 1000),
        (restart_with_two_sockets, 1000),
        (spectators, 500),
        (stuck, 200),
        (idle, 1200),
    )
}
