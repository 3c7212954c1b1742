"""A guest with a long history logs in to an account, beside tables that play on."""

import asyncio
import sqlite3
import time
from contextlib import closing
from typing import Any

import requests
import uvloop

from scripts.benchmark.harness.scenario import Figures, Run, Scenario
from scripts.benchmark.play import warmed_up
from scripts.benchmark.results import shell
from scripts.benchmark.tournament import ALONE_SECONDS, TABLES, beside
from tests.support.server import Server

PASSWORD = "double six 66"
FILL = f"""
from django.test import Client
from games.storage.commit import perform
from tests.support.tables import guest, member, started
gran, rival, account = guest("Gran"), guest("Rival"), member("Account", "{PASSWORD}")
def play_out(room):
    while room.match.phase == "playing":
        room = room.play(room.match.legal[0])
    return room
for _ in range({{matches}}):
    perform(started([gran, rival], options={{{{"rounds": 1}}}}).id, play_out)
client = Client()
client.force_login(gran)
print(gran.pk, client.session.session_key)"""


async def _measure(server: Server, guest_id: str, session_key: str) -> Figures:
    browser = requests.Session()
    browser.trust_env = False
    browser.cookies["sessionid"] = session_key
    waits: Figures = {}

    def timed(name: str, path: str, **form: str) -> None:
        sent: Any = form and {**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        response = browser.request("POST" if form else "GET", server.url + path, data=sent, allow_redirects=False)
        response.raise_for_status()
        waits[f"{name}_ms"] = round(1000 * response.elapsed.total_seconds())

    def log_in() -> None:
        timed("form", "/login")
        timed("password", "/login", username="Account", password=PASSWORD, ask_first="1")
        timed("preview", "/login/confirm")
        timed("yes", "/login/confirm", answer="yes")
        with closing(sqlite3.connect(server.data_dir / "dominoes.sqlite3")) as database:
            while database.execute("SELECT 1 FROM games_seat WHERE player_id = ? LIMIT 1", [guest_id]).fetchall():
                time.sleep(0.2)

    tables = await warmed_up(server, TABLES, variant="fives", options={"target": 1000})
    alone = await beside(tables, lambda: time.sleep(ALONE_SECONDS))
    return {"alone": alone, "merging": await asyncio.wait_for(beside(tables, log_in), 300), **waits}


def merge(run: Run) -> Figures:
    matches = run.size or 5000
    with run.server() as server:
        guest_id, session_key = shell(server, FILL.format(matches=matches)).split()
        return {"matches": matches, **uvloop.run(_measure(server, guest_id, session_key))}


SCENARIOS: dict[str, Scenario] = {"merge": merge}
