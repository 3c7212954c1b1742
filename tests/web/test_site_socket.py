"""The socket of the pages outside a room, on real servers."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

from tests.support.waiting import wait_until


def site_socket(server, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return connect(f"ws://127.0.0.1:{server.port}/ws/v1/me", additional_headers=headers, proxy=None)


def ask(socket, **message):
    socket.send(json.dumps(message))
    while (answer := json.loads(socket.recv(30)))["type"] == "matches":
        pass
    return answer


def test_a_watcher_hears_of_a_new_public_room(server):
    with site_socket(server) as socket:
        assert ask(socket, type="watch_lobby") == {"type": "lobby"}
        server.api("rooms", {"variant": "draw", "public": True}, server.guest())
        assert json.loads(socket.recv(30)) == {"type": "lobby"}


def test_bad_messages_are_refused_and_the_socket_stays_open(server):
    with site_socket(server) as socket:
        for message in ({"type": ["seek"]}, {"type": "seek"}, {"type": "seek", "game": {}}, {}):
            assert ask(socket, **message)["code"] == "malformed"
        assert ask(socket, type="seek", game="draw")["code"] == "unauthorized"


def test_closing_the_socket_ends_the_search(server):
    count = "from dominoes_site.lobby.models import Seek; print(Seek.objects.filter(game='block').count())"
    with site_socket(server, server.guest()) as socket:
        assert ask(socket, type="seek", game="block")["type"] == "seeking"
        assert server.shell(count) == "1"
    wait_until(lambda: server.shell(count) == "0", 120)


def test_seekers_on_two_processes_are_paired_off_exactly(start_server):
    servers = [start_server(), start_server()]

    def search(number):
        server = servers[number % 2]
        with site_socket(server, server.guest(f"Player {number}")) as socket:
            return wait_until(lambda: ask(socket, type="seek", game="fives").get("code"))

    with ThreadPoolExecutor(6) as threads:
        assert sorted(Counter(threads.map(search, range(6))).values()) == [2, 2, 2]
