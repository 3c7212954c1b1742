"""Finished matches of every shape, made on a running server's database."""

import json

from django.test import Client

from games.models import Player
from games.rooms import leaving
from tests.support.results import beat, win
from tests.support.server import ROOT
from tests.support.tables import act, finished, guest, member, seated, send, started


def rated():
    ada, ben = member("Adelaida"), member("Benjamín")
    win(ben, ada, turn_seconds=600)
    for _ in range(2):
        win(ada, ben)
    room = finished(started([ada, ben], turn_seconds=600))
    return room, room.match.winners[0]


def family():
    people = [guest(name) for name in ("Ada", "Abuela María del Carmen", "W" * 32, "Cy", "Di")]
    for options in ({"first_engine": 1}, {"first_engine": 1}, {"first_engine": 3}):
        room = finished(started(people, "mexican_train", bots=["medium"] * 3, options=options))
    return room, 0


def partners():
    people = [guest(name) for name in ("Ada", "Ben", "Cy")]
    for _ in range(3):
        room = finished(started(people, "block", bots=["easy"], options={"teams": True, "rounds": 1}))
    return room, None


def lost_to_a_bot():
    ada = guest()
    for _ in range(2):
        room = act(started([ada], bots=["easy"]), leaving.resign, ada)
    return room, 0


def new_best():
    ada = guest()
    beat(ada, "easy")
    return beat(ada, "expert"), 0


def shared():
    ada = guest()
    room = started([ada], "draw", bots=["easy"] * 3)
    return act(room, leaving.resign, ada), 0


def called_off():
    people = [guest("Ada"), guest("Ben")]
    room = started(people)
    for player in people:
        room = send(room, player, "call_off")
    return room, 0


def closed():
    ada = guest()
    return send(seated([ada], seats=2), ada, "call_off"), 0


def describe(name):
    room, seat = globals()[name]()
    client = Client()
    if seat is not None:
        client.force_login(Player.objects.get(pk=room.seats[seat].person.id))
    return json.dumps([room.code, {name: cookie.value for name, cookie in client.cookies.items()}])


def make(server, name):
    """The room's code, and the cookies of the player from whose seat it is to be seen."""
    root = str(ROOT)
    script = f"import sys; sys.path.insert(0, {root!r}); from {__name__} import describe; print(describe({name!r}))"
    code, cookies = json.loads(server.shell(script))
    return code, [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
