"""Visitors on the socket of the pages outside a room."""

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
    return json.loads(socket.recv(30))


def seek_at_once(servers, people, game="fives"):
    """Guests spread over the servers all seek a match; gives how many of them were sent to each room."""

    def search(number):
        server = servers[number % len(servers)]
        with site_socket(server, server.guest(f"Player {number}")) as socket:
            return wait_until(lambda: ask(socket, type="seek", game=game).get("code"))

    with ThreadPoolExecutor(people) as threads:
        return list(Counter(threads.map(search, range(people))).values())
