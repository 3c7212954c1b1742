"""Upgrading the database of 969ab8a, grown to many matches: what the console and a visitor are told meanwhile."""

import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import psutil

from scripts.benchmark.harness.scenario import Figures, Run, Scenario, percentiles
from scripts.benchmark.small_site import footprint
from tests.support.server import ROOT

RELEASE = ROOT / "tests/upgrade/releases/969ab8a/sqlite.sql"
_PARTS_OF_A_MATCH = ("games_seat", "games_round", "games_move", "games_roundscore", "games_matchscore")
VISIT_SECONDS = 0.25


def grow(file: Path, matches: int) -> None:
    """Copy the release's finished matches in turn, each with all its rows."""
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(RELEASE.read_text(encoding="utf-8"))
        finished = [room for (room,) in database.execute("SELECT id FROM games_room WHERE phase = 'finished'")]
        (last,) = database.execute("SELECT max(id) FROM games_room").fetchone()
        database.execute("CREATE TEMPORARY TABLE copies (new_id INTEGER PRIMARY KEY, old_id INTEGER)")
        copies = ((last + 1 + number, finished[number % len(finished)]) for number in range(matches - last))
        database.executemany("INSERT INTO copies VALUES (?, ?)", copies)
        _copy(database, "games_room", "id", {"id": "new_id", "code": "printf('%06d', new_id)", "rematch": "NULL"})
        for table in _PARTS_OF_A_MATCH:
            _copy(database, table, "room_id", {"id": "NULL", "room_id": "new_id"})


def _copy(database: sqlite3.Connection, table: str, key: str, changed: dict[str, str]) -> None:
    columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM copies JOIN {table} ON {key} = old_id ORDER BY new_id")


def upgrade(run: Run) -> Figures:
    matches, server = run.size or 50_000, run.server()
    grow(server.data_dir / "dominoes.sqlite3", matches)
    started = time.monotonic()
    told_at: list[float] = []
    waits: list[float] = []
    printed_at, printed, refused = [started], "", 0
    try:
        server.launch()
        while server.process.poll() is None:
            time.sleep(VISIT_SECONDS)
            asked_at = time.monotonic()
            try:
                status, _page = server.request("GET", "/", headers={"Accept": "text/html"})
            except OSError:
                status = None
                refused += bool(told_at)
            waits.append(time.monotonic() - asked_at)
            if server.log != printed:
                printed = server.log
                printed_at.append(time.monotonic())
            if status == 200:
                break
            told_at += [time.monotonic()] if status == 503 else []
        else:
            raise RuntimeError(server.log)
        return {
            "matches": matches,
            "down_s": round(time.monotonic() - started, 1),
            "cpu_s": round(sum(psutil.Process(server.process.pid).cpu_times()[:4]), 1),
            "console_lines": len(printed.splitlines()),
            "longest_silence_s": round(max(later - earlier for earlier, later in pairwise(printed_at)), 1),
            "first_page_s": round(told_at[0] - started, 1) if told_at else None,
            "pages": len(told_at),
            "failed_visits_after_the_first_page": refused,
            "visit": {"p50_ms": percentiles(waits)["p50_ms"], "worst_ms": round(1000 * max(waits))},
            "afterwards": footprint(server),
        }
    finally:
        server.stop()


SCENARIOS: dict[str, Scenario] = {"upgrade": upgrade}
