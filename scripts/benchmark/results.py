"""What finished matches cost to look at: a profile and a leaderboard at two sizes, and the download of them all."""

import io
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from typing import Any, NamedTuple

from scripts.benchmark.harness.piles import RIVAL, VISITOR
from scripts.benchmark.harness.scenario import Figures, Run, Scenario, cpu_seconds
from tests.support import services
from tests.support.server import ROOT, Server

REQUESTS = 25
SECONDS_A_PAGE = 4
LOG_IN = f"""
from django.test import Client
from games.models import Player
client = Client()
client.force_login(Player.objects.get(username="{VISITOR}"))
print(client.cookies.output(attrs=[], header="", sep=";"))"""
ANALYZE = "from django.db import connection; connection.cursor().execute('ANALYZE')"
# Random legal moves through the write path, as one action a round.
PLAY = f"""
from random import Random
from games.models import Player
from games.storage.commit import perform
from tests.support.tables import dealt, member, seated
pair = [member(name) for name in ("{VISITOR}", "{RIVAL}")]
def play_round(room):
    match = room.match
    while match.phase == "playing":
        match = match.play(Random(match.seq + room.id).choice(match.legal))
    return room._replace(match=match)
for _ in range({{matches}}):
    room = seated(pair, "fives")
    while room.match.phase != "finished":
        room = perform(dealt(room).id, play_round)
    print(room.code)"""


class Site(NamedTuple):
    server: Server
    cookie: str

    def fetch(self, path: str) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=600)) as link:
            link.request("GET", path, headers={"Cookie": self.cookie})
            response = link.getresponse()
            if response.status != 200:
                raise RuntimeError(f"{path} answered {response.status}")
            return response.read()

    def seconds_for(self, path: str) -> float:
        started = time.perf_counter()
        self.fetch(path)
        return time.perf_counter() - started


def shell(server: Server, code: str) -> str:
    """With one namespace, so that the code's functions can see its imports."""
    return server.shell(f"exec({code!r}, {{}})")


def play_matches(server: Server, count: int) -> list[str]:
    """Whole matches of Fives between the visitor and a rival. Gives their codes."""
    return shell(server, PLAY.format(matches=count)).split()


def profile(run: Run, on_postgresql: bool = False) -> Figures:
    def paths(size: int) -> dict[str, str]:
        return {"profile": f"/players/{RIVAL}", "history": "/history", "last_history": f"/history?page={size // 20}"}

    return _at_two_sizes(run, "matches", run.size or 10_000, paths, on_postgresql)


def leaderboard(run: Run, on_postgresql: bool = False) -> Figures:
    def paths(size: int) -> dict[str, str]:
        return {
            "wins": "/leaderboards/fives",
            "rating": "/leaderboards/fives?by=rating",
            "last_wins": f"/leaderboards/fives?page={size // 25}",
            "last_rating": f"/leaderboards/fives?by=rating&page={size // 25}",
            "last_of_api": f"/api/v1/leaderboards/fives?page={size // 100}",
        }

    return _at_two_sizes(run, "players", run.size or 100_000, paths, on_postgresql)


def download(run: Run) -> Figures:
    matches, costs = run.size or 100, []
    with run.server() as server:
        play_matches(server, matches)
        site = Site(server, shell(server, LOG_IN))
        for _ in range(5):
            before = cpu_seconds(server)
            records = zipfile.ZipFile(io.BytesIO(site.fetch("/history/records.zip"))).namelist()
            costs.append((cpu_seconds(server) - before) / len(records))
    return {"matches": len(records), "cpu_ms_a_match": round(1000 * statistics.median(costs), 2)}


def _at_two_sizes(
    run: Run, pile: str, larger: int, paths: Callable[[int], dict[str, str]], on_postgresql: bool
) -> Figures:
    """Median milliseconds for a tenth of the size and for all of it, before `ANALYZE` and after."""
    with ExitStack() as stack:
        postgresql = start_postgresql(stack) if on_postgresql else None
        sites = {}
        for size in (larger // 10, larger):
            database = {"DATABASE_URL": postgresql.new_database()} if postgresql else {}
            server = run._replace(folder=f"{run.folder}/{size}").server(**database)
            ours = {**server.environment, "PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "dominoes_site.settings"}
            subprocess.run(
                [sys.executable, "-m", "scripts.benchmark.harness.piles", pile, str(size)], env=ours, check=True
            )
            sites[size] = Site(stack.enter_context(server), shell(server, LOG_IN))
        figures = {"sizes": list(sites), "without_statistics": _in_turns(sites, paths)}
        for site in sites.values():
            site.server.stop()
            shell(site.server, ANALYZE)
            site.server.start()
        return {**figures, "with_statistics": _in_turns(sites, paths)}


def start_postgresql(stack: ExitStack) -> Any:
    untyped: Any = services
    postgresql = untyped.PostgreSQL()
    with (postgresql.folder / "data/postgresql.conf").open("a") as settings:
        settings.write("autovacuum = off\n")
    stack.callback(postgresql.start().remove)
    return postgresql


def _in_turns(sites: dict[int, Site], paths: Callable[[int], dict[str, str]]) -> Figures:
    """The sizes take turns, so that a busy moment falls on both alike."""
    figures = {}
    for name in paths(0):
        turns: list[list[float]] = []
        until = time.monotonic() + SECONDS_A_PAGE
        while len(turns) < REQUESTS and time.monotonic() < until:
            turns.append([site.seconds_for(paths(size)[name]) for size, site in sites.items()])
        figures[name] = [round(1000 * statistics.median(of_size), 1) for of_size in zip(*turns, strict=True)]
    return figures


SCENARIOS: dict[str, Scenario] = {
    "profile": profile,
    "profile-postgresql": partial(profile, on_postgresql=True),
    "leaderboard": leaderboard,
    "leaderboard-postgresql": partial(leaderboard, on_postgresql=True),
    "download": download,
}
