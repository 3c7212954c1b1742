"""Reviews of whole matches of Fives: one alone, and then many asked for at once, beside a table that plays on."""

import json
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from websockets.sync.client import connect

from scripts.benchmark.harness.scenario import Figures, Run, Scenario, cpu_seconds, percentiles
from scripts.benchmark.results import play_matches
from tests.support import sockets
from tests.support.server import Server

CROWD_SECONDS = 50
MOVE_SECONDS = 0.2
_TOKEN = "a" * 32
_CSRF = {"Cookie": f"csrftoken={_TOKEN}", "X-CSRFToken": _TOKEN}


class Asker:
    """Does as the replay's page does, and notes how many seconds passed until each thing could be shown."""

    def __init__(self, server: Server, code: str) -> None:
        self._server, self._code, self._path = server, code, f"/r/{code}/replay/review?draft"
        self.first_shown: float | None = None
        self.finished: float | None = None

    def wait(self, seconds: float) -> "Asker":
        self._asked_at = time.monotonic()
        self._server.request("POST", self._path, {}, headers=_CSRF)
        with suppress(TimeoutError):
            self._listen(until=self._asked_at + seconds)
        return self

    def _listen(self, until: float) -> None:
        drafted = -1
        with connect(f"ws://127.0.0.1:{self._server.port}/ws/v1/me", proxy=None) as socket:
            socket.send(json.dumps({"type": "watch_review", "code": self._code}))
            while not self.finished:
                progress = json.loads(socket.recv(max(0, until - time.monotonic())))
                if progress["status"] == "done" or (progress["has_draft"] and progress["done"] > drafted):
                    drafted = progress["done"]
                    self._read()

    def _read(self) -> None:
        status = self._server.request("GET", self._path)[1]
        waited = round(time.monotonic() - self._asked_at, 1)
        if status.get("draft") or status.get("result"):
            self.first_shown = self.first_shown or waited
        if status.get("result"):
            self.finished = waited


def _play_until(server: Server, is_over: threading.Event) -> list[float]:
    table: Any = sockets
    clients, latencies = table.seat_guests(server, "block", options={"target": 500}), []
    while not is_over.wait(MOVE_SECONDS):
        if mover := table.on_turn(clients):
            started = time.perf_counter()
            mover.move()
            latencies.append(time.perf_counter() - started)
        elif clients[0].state["phase"] == "finished":
            break
        else:
            table.deal(clients)
    for client in clients:
        client.close()
    return latencies


def reviews(run: Run) -> Figures:
    crowd, is_over = run.size or 50, threading.Event()
    with run.server() as server, ThreadPoolExecutor(crowd + 1) as threads:
        first, *codes = play_matches(server, crowd + 1)
        alone = Asker(server, first).wait(120)
        moves = threads.submit(_play_until, server, is_over)
        before = cpu_seconds(server)
        askers = list(threads.map(lambda code: Asker(server, code).wait(CROWD_SECONDS), codes))
        spent = cpu_seconds(server) - before
        is_over.set()
        shown = [asker.first_shown for asker in askers if asker.first_shown]
        return {
            "alone": {"first_shown_s": alone.first_shown, "finished_s": alone.finished},
            "at_once": crowd,
            "shown": len(shown),
            "first_shown_s": shown and {"median": statistics.median_low(shown), "last": max(shown)},
            "finished": sum(bool(asker.finished) for asker in askers),
            "server_share_of_a_core": round(spent / CROWD_SECONDS, 3),
            "moves": percentiles(moves.result()),
        }


SCENARIOS: dict[str, Scenario] = {"reviews": reviews}
