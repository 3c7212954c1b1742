"""Reviews on a real server."""

import json

from tests.support.site_socket import ask, site_socket
from tests.support.sockets import play_match, seat_guests


def ask_for_a_review(server, rounds):
    clients = seat_guests(server, "fives", options={"rounds": rounds})
    play_match(clients)
    for client in clients:
        client.close()
    code, token = clients[0].code, "a" * 32
    csrf = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    assert server.request("POST", f"/r/{code}/replay/review", {}, headers=csrf)[0] == 200
    return code


def follow(server, code, until):
    """Follow a review's progress as a visitor without a login."""
    with site_socket(server) as socket:
        told = [ask(socket, type="watch_review", code=f" {code.lower()}")]
        while not until(told[-1]):
            told.append(json.loads(socket.recv(180)))
    assert {(each["type"], each["code"]) for each in told} == {("review", code)}
    return server.request("GET", f"/r/{code}/replay/review?draft")[1]
