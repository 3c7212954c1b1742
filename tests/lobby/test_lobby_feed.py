"""The lobby's rows, pushed to open home pages."""

import asyncio
import json

import pytest

from dominoes_site.lobby import feed
from games.notices.page import LOBBY
from games.queries.public_rooms import Lists, Lobby, Occupant, PublicRoom
from tests.support.site_socket import ask, site_socket
from tests.support.sockets import seat_guests


class Page:
    def __init__(self, player_id=None):
        self.player_id, self.frames = player_id, []

    async def push(self, text):
        self.frames.append(text)

    def codes(self):
        return [row["code"] for row in json.loads(self.frames[-1])["open"]]


class Site:
    """A feed whose rooms are a list."""

    def __init__(self, runtime):
        self.feed, self.rooms, self.readings = feed.Feed(runtime), [], 0

    def open_room(self, host_id):
        host, number = Occupant(0, host_id, "Host", True, "", f"{host_id:016x}"), len(self.rooms)
        self.rooms.insert(0, PublicRoom(number, f"ROOM{number}", "draw", "draw", 2, None, 0, "{}", (host,)))

    def read(self, viewers):
        self.readings += 1
        return Lobby(Lists(list(self.rooms), []), [])


@pytest.fixture
def site(runtime, monkeypatch):
    site = Site(runtime)
    monkeypatch.setattr(feed, "lobby_for", site.read)
    feed._row.cache_clear()
    return site


def test_a_new_room_costs_one_reading_one_row_a_language_and_one_frame_a_page(site, runtime, monkeypatch):
    monkeypatch.setattr(runtime.tasks, "spawn", lambda work: work.close())
    pages = [Page(player_id) for player_id in range(1, 201)]

    async def watch():
        site.open_room(host_id=999)
        for page in pages:
            site.feed.add(page, "es" if page.player_id % 2 else "en")
        await site.feed.refresh()
        site.open_room(host_id=1)
        await site.feed.refresh()
        await site.feed.refresh()

    asyncio.run(watch())
    host, *others = pages
    assert (site.readings, feed._row.cache_info().misses) == (3, 4)
    assert (len(host.frames), host.codes()) == (1, ["ROOM0"])
    assert {len(page.frames) for page in others} == {2}
    assert len({id(page.frames[-1]) for page in others}) == 2
    new, kept = json.loads(others[0].frames[-1])["open"]
    assert ("1 of 2 seats taken" in new["html"], kept) == (True, {"code": "ROOM0"})
    assert "seats taken" not in others[1].frames[-1]


def test_it_finds_unannounced_changes_and_stops_when_nobody_looks(site, runtime, monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(feed, "RECHECK_SECONDS", 0.01)

    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.001)

    async def watch(page):
        site.feed.add(page, "en")
        await until(lambda: page.frames)
        site.open_room(host_id=1)
        await until(page.codes)
        site.feed.remove(page)
        await until(lambda: LOBBY not in runtime.hub.topics)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(watch(Page()))


def rows_until(socket, is_wanted):
    """The first message whose open rooms, by their codes, are as wanted."""
    while True:
        message = json.loads(socket.recv(30))
        assert message["type"] != "lobby"
        if message["type"] == "lobby_rows" and is_wanted(rooms := {row["code"]: row for row in message["open"]}):
            return rooms


def test_a_page_follows_a_room_its_absent_host_and_a_block(server):
    token = server.guest()
    with site_socket(server, token) as socket:
        assert ask(socket, type="watch_lobby") == {"type": "matches"}
        (host,) = seat_guests(server, people=1, public=True)
        host_id = host.until(lambda state: True)["players"][0]["id"]
        rows_until(socket, lambda rooms: host.code in rooms)
        host.close()
        server.api(f"players/{host_id}/block", {}, token)
        rows_until(socket, lambda rooms: host.code not in rooms)
        server.api(f"players/{host_id}/unblock", {}, token)
        assert "host is away" in rows_until(socket, lambda rooms: host.code in rooms)[host.code]["html"]
        socket.send('{"type": "unwatch_lobby"}')
        socket.send('{"type": "watch_lobby"}')
        rows_until(socket, lambda rooms: all("html" in row for row in rooms.values()))
