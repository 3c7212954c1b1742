"""Reviews: one with a chosen mistake, and those on a real server."""

import json

from dominoes_site.play.scene import rewound
from games.bots.choice import tactics_for
from games.engine.view import seat_view
from games.models import Review
from tests.support.site_socket import ask, site_socket
from tests.support.sockets import play_match, seat_guests
from tests.support.tables import finished, guest, seated

GAMES = {
    "fives": {"rounds": 2},
    "mexican_train": {"set": 9, "hand": 8, "first_engine": 1, "last_engine": 1},
    "chicken_foot": {"hand": 8, "first_engine": 1, "last_engine": 1},
}


def with_a_mistake(variant="fives"):
    """A finished room whose stored review faults a choice of three or more in its last round, and that choice."""
    room = finished(seated([guest("Ada"), guest("Bob")], variant, options=GAMES[variant]))
    number, last = len(room.match.rounds), room.match.rounds[-1]
    for index, move in enumerate(last.moves):
        match = rewound(room.match, number, index)
        like = tactics_for(seat_view(match, match.turn)).equivalents if len(match.legal) > 2 else {}
        if len(others := [other for other in dict.fromkeys(like.values()) if other != like[move]]) >= 2:
            moment = {"round": number, "move": index, "seat": match.turn, "played": move, "best": others[0]}
            choice = {**moment, "cost": 4.0, "error": 1.0, "mistake": True, "reason": None}
            result = {"choices": [choice], "seats": [{"margin": 0}] * 2, "rounds": [{"margin": [0, 0]}] * number}
            Review.objects.create(room_id=room.id, status="done", result=result, asked_at=0)
            return room, match, choice, others[1]
    raise AssertionError("this deal has no choice of three")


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
