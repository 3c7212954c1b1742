"""What a site with the released data answers. The release and the latest version are asked in the same way."""

import io
import json
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.sockets import Client, deal, on_turn

RELEASE = Path(__file__).with_name("release")
SECRET_KEY = "the key of the released site " * 2
BOARDS = ("draw", "fives", "mexican_train", "block", "partners")
HOUR = 3_600_000

_PAST_BOARDS = """
import json
from django.test import Client
from games import clock
clock.now = lambda: {made_at}
print(json.dumps({{path: Client().get(path, headers={{"Host": "localhost"}}).json() for path in {paths}}}))
"""


class Visit:
    """A server, as the people of the cast reach it."""

    def __init__(self, server, cast):
        self.server, self.cast = server, cast
        self.people, self.rooms = cast["people"], cast["rooms"]

    def api(self, room, path="", body=None, by=None):
        return self.server.api(f"rooms/{self.rooms[room]['code']}{path}", body, by and self.people[by]["token"])

    def page(self, path, by):
        request = Request(self.server.url + path, headers={"Cookie": f"sessionid={self.people[by]['cookie']}"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()

    def socket(self, room, by, **options):
        return Client(self.server, self.rooms[room]["code"], self.people[by]["token"], **options)

    @contextmanager
    def table(self, room):
        with ExitStack() as sockets:
            yield [sockets.enter_context(self.socket(room, name)) for name in self.rooms[room]["people"]]

    def play_out(self, room):
        """Play to the end, by moves that do not depend on the order of `legal`. Gives the last state."""
        with self.table(room) as clients:
            while (mover := on_turn(clients)) or clients[0].state["phase"] != "finished":
                if mover:
                    mover.move(min(mover.state["legal"]))
                else:
                    deal(clients)
            return clients[0].state


def read_everything(visit):
    """In order: the later readings play matches, which changes the earlier ones."""
    known = [name for name, room in visit.rooms.items() if room["group"] == "ending_known"]
    return {
        "states": _states(visit),
        "records": {room: visit.api(room, "/record") for room in visit.rooms},
        "boards": _boards(visit),
        "past_boards": _past_boards(visit),
        "chat": {name: _chat(visit, name) for name in visit.people},
        "archives": {name: _archive(visit, name) for name in visit.people},
        "last_states": {room: _timeless(visit.play_out(room)) for room in known},
        "last_records": {room: visit.api(room, "/record") for room in known},
        "last_boards": _boards(visit),
    }


def _states(visit):
    return {
        f"{name}/{viewer or 'spectator'}": _timeless(visit.api(name, by=viewer))
        for name, room in visit.rooms.items()
        for viewer in [None, *room["people"]]
    }


def _timeless(state):
    """Starting after downtime puts deadlines off, and raises `rev` to say so. The time that is left stays."""
    hours_left = {key: state[key] and round((state[key] - state["now"]) / HOUR) for key in ("deadline", "claim_at")}
    return {key: value for key, value in state.items() if key not in ("now", "rev")} | hours_left


def _boards(visit):
    return {board: visit.server.api(f"leaderboards/{board}") for board in BOARDS}


def _past_boards(visit):
    """The week and the month in which the data was made."""
    paths = [f"/api/v1/leaderboards/{board}?period={period}" for board in BOARDS for period in ("week", "month")]
    return json.loads(visit.server.shell(_PAST_BOARDS.format(made_at=visit.cast["made_at"], paths=paths)))


def _chat(visit, name):
    with visit.socket("partners", name, social=True) as client:
        return client.next("chat")["lines"]


def _archive(visit, name):
    with zipfile.ZipFile(io.BytesIO(visit.page("/history/records.zip", name))) as archive:
        return sorted(archive.namelist())
