"""The lobby's rows, pushed to open home pages."""

import asyncio
import json

import pytest

from dominoes_site.common.live import feed
from dominoes_site.lobby import live_page
from dominoes_site.lobby.live_page import HomePage
from games.notices.page import LOBBY
from games.queries.public_rooms import Lists, Lobby, Occupant, PublicRoom
from tests.support.live import Onlooker, count_renders, refresh
from tests.support.site_socket import ask, site_socket
from tests.support.sockets import seat_guests


def codes(page):
    return [name.removeprefix("open-row-") for name in page.rows["open-rooms"]]


class Site:
    """A lobby whose rooms are a list."""

    def __init__(self):
        self.rooms, self.readings = [], 0

    def open_room(self, host_id):
        host, number = Occupant(0, host_id, "Host", True, "", f"{host_id:016x}"), len(self.rooms)
        self.rooms.insert(0, PublicRoom(number, f"ROOM{number}", "draw", "draw", 2, None, 0, "{}", (host,)))

    def read(self, viewers):
        self.readings += 1
        return Lobby(Lists(list(self.rooms), []), [])


@pytest.fixture
def site(runtime, monkeypatch):
    site = Site()
    monkeypatch.setattr(live_page, "lobby_for", site.read)
    return site


def test_a_new_room_costs_one_reading_one_row_a_language_and_one_frame_a_page(site, monkeypatch):
    renders = count_renders(monkeypatch)
    pages = [Onlooker(player_id, "es" if player_id % 2 else "en") for player_id in range(1, 201)]
    site.open_room(host_id=999)
    refresh(HomePage(), pages)
    site.open_room(host_id=1)
    refresh(HomePage(), pages)
    refresh(HomePage(), pages)
    host, *others = pages
    assert (site.readings, len(renders)) == (3, 4)
    assert (len(host.frames), codes(host)) == (1, ["ROOM0"])
    assert {len(page.frames) for page in others} == {2}
    assert len({id(page.frames[-1]) for page in others}) == 2
    new, kept = json.loads(others[0].frames[-1])["rows"]["open-rooms"]
    assert ("1 seat free" in new["html"], kept) == (True, {"id": "open-row-ROOM0"})
    assert "seat free" not in others[1].frames[-1]


def test_it_finds_unannounced_changes_and_stops_when_nobody_looks(site, runtime, monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(HomePage, "recheck_seconds", 0.01)

    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.001)

    async def watch(page):
        running = feed.Feed.join(runtime, HomePage(), page.watcher)
        await until(lambda: page.frames)
        site.open_room(host_id=1)
        await until(lambda: codes(page))
        running.watchers.discard(page.watcher)
        await until(lambda: LOBBY not in runtime.hub.topics)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(watch(Onlooker()))


def rows_until(socket, is_wanted):
    """The first message whose open rooms, by their codes, are as wanted."""
    while True:
        message = json.loads(socket.recv(30))
        assert message["type"] != "lobby"
        rows = message.get("rows", {}).get("open-rooms")
        if rows is not None and is_wanted(rooms := {row["id"].removeprefix("open-row-"): row for row in rows}):
            return rooms


def test_a_page_follows_a_room_its_absent_host_and_a_block(server):
    token = server.guest()
    with site_socket(server, token) as socket:
        assert ask(socket, type="watch", page="home") == {"type": "matches"}
        (host,) = seat_guests(server, people=1, public=True)
        host_id = host.until(lambda state: True)["players"][0]["id"]
        rows_until(socket, lambda rooms: host.code in rooms)
        host.close()
        server.api(f"players/{host_id}/block", {}, token)
        rows_until(socket, lambda rooms: host.code not in rooms)
        server.api(f"players/{host_id}/unblock", {}, token)
        assert "host is away" in rows_until(socket, lambda rooms: host.code in rooms)[host.code]["html"]
        socket.send('{"type": "unwatch"}')
        socket.send('{"type": "watch", "page": "home"}')
        rows_until(socket, lambda rooms: all("html" in row for row in rooms.values()))
