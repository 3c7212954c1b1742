"""The socket of the pages outside a room, on real servers."""

import json

from tests.support.site_socket import ask, seek_at_once, site_socket
from tests.support.waiting import wait_until


def test_a_watcher_hears_of_a_new_public_room(server):
    with site_socket(server) as socket:
        assert ask(socket, type="watch", page="home")["type"] == "parts"
        code = server.api("rooms", {"variant": "draw", "public": True}, server.guest())["code"]
        wait_until(
            lambda: f"open-row-{code}" in [row["id"] for row in json.loads(socket.recv(30))["rows"]["open-rooms"]]
        )


def test_bad_messages_are_refused_and_the_socket_stays_open(server):
    with site_socket(server) as socket:
        for message in ({"type": ["seek"]}, {"type": "seek"}, {"type": "seek", "game": {}}, {}):
            assert ask(socket, **message)["code"] == "malformed"
        for wrong in ({"page": "nowhere"}, {"page": []}, {"code": 7}, {"view": {}}):
            assert ask(socket, **{"type": "watch", "page": "home", **wrong})["code"] == "malformed"
        for pair in (7, "\0", "f" * 33):
            assert "pair must be" in ask(socket, type="seek", game="partners", pair=pair)["message"]
        assert ask(socket, type="seek", game="draw")["code"] == "unauthorized"


def test_closing_the_socket_ends_the_search(server):
    count = "from dominoes_site.pairing.models import Seek; print(Seek.objects.filter(game='block').count())"
    with site_socket(server, server.guest()) as socket:
        assert ask(socket, type="seek", game="block")["type"] == "seeking"
        assert server.shell(count) == "1"
    wait_until(lambda: server.shell(count) == "0", 120)


def test_racing_seekers_are_paired_off_exactly(server):
    assert seek_at_once([server], 6) == [2, 2, 2]
    assert seek_at_once([server], 8, "six_love") == [4, 4]


def test_a_program_gets_the_public_rooms_by_their_codes(start_server):
    site = start_server()
    first = site.api("rooms", {"variant": "draw", "public": True}, site.guest("Ada"))["code"]
    with site_socket(site) as socket:
        rows = ask(socket, type="watch_lobby", rows=True)
        assert (rows["type"], rows["playing"], [row["code"] for row in rows["open"]]) == ("lobby_rows", [], [first])
        assert "Ada" in rows["open"][0]["html"]
        second = site.api("rooms", {"variant": "draw", "public": True}, site.guest("Bo"))["code"]
        rows = json.loads(socket.recv(30))
        assert ({row["code"]: "html" in row for row in rows["open"]}, rows["playing"]) == (
            {first: False, second: True},
            [],
        )
