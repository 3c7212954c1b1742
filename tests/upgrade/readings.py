"""What a site with a release's data answers. The release and the latest version are asked in the same way."""

import csv
import html
import io
import re
import zipfile
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import parse_qsl
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.sockets import Client, deal, on_turn

BOARDS = ("draw", "fives", "mexican_train", "block", "partners")
HOUR = 3_600_000


class Visit:
    """A server, as the people of the cast reach it."""

    def __init__(self, server, cast):
        self.server, self.cast = server, cast
        self.people, self.rooms = cast["people"], cast["rooms"]

    def api(self, room, path="", body=None, by=None):
        return self.server.api(f"rooms/{self.rooms[room]['code']}{path}", body, by and self.people[by]["token"])

    def visit(self, path, cookie):
        """The status and the body, after any redirects."""
        request = Request(self.server.url + path, headers={"Cookie": f"sessionid={cookie}"})
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read()

    def page(self, path, by):
        status, body = self.visit(path, self.people[by]["cookie"])
        assert status == 200, (path, by, status)
        return body

    def socket(self, room, by, **options):
        return Client(self.server, self.rooms[room]["code"], self.people[by]["token"], **options)

    def play_out(self, room):
        return self.play_to_the_end(self.rooms[room]["code"], self.rooms[room]["people"])

    def play_to_the_end(self, code, people):
        """Play moves that do not depend on the order of `legal`, and return the last state."""
        with ExitStack() as sockets:
            clients = [sockets.enter_context(Client(self.server, code, self.people[name]["token"])) for name in people]
            while (mover := on_turn(clients)) or clients[0].state["phase"] != "finished":
                if mover:
                    mover.move(min(mover.state["legal"]))
                else:
                    deal(clients)
            return clients[0].state


def read_everything(visit):
    """The order matters: the later readings play matches, which would change the earlier answers."""
    known = [name for name, room in visit.rooms.items() if room["group"] == "ending_known"]
    return {
        "states": _states(visit),
        "records": {room: _of_room(visit, room, "/record") for room in visit.rooms},
        "boards": _boards(visit),
        "past_boards": _past_boards(visit),
        "chat": {name: _chat(visit, name) for name in visit.people},
        "archives": {name: _archive(visit, name) for name in visit.people},
        **{kind: _asked(visit, kind) for kind in visit.cast.get("asked", ())},
        "last_states": {room: _timeless(visit.play_out(room)) for room in known},
        "last_records": {room: visit.api(room, "/record") for room in known},
        "last_boards": _boards(visit),
    }


def _states(visit):
    return {
        f"{name}/{viewer or 'spectator'}": _timeless(_of_room(visit, name, by=viewer))
        for name, room in visit.rooms.items()
        for viewer in [None, *room["people"]]
    }


def _timeless(state):
    """Downtime puts deadlines off, holds clocks for a minute and raises `rev`. The time that is left stays."""
    moments = [key for key in ("deadline", "claim_at") if state.get(key)]
    hours_left = {key: round((state[key] - state["now"]) / HOUR) for key in moments}
    return {key: value for key, value in state.items() if key not in ("now", "rev", "held_until")} | hours_left


def _of_room(visit, room, path="", by=None):
    """The answer about a room, or the status with which it is refused, as today's daily deal is to others."""
    address, token = f"/api/v1/rooms/{visit.rooms[room]['code']}{path}", by and visit.people[by]["token"]
    status, answer = visit.server.request("GET", address, token=token)
    return answer if status == 200 else {"status": status}


def _boards(visit):
    return {board: visit.server.api(f"leaderboards/{board}") for board in BOARDS}


def _past_boards(visit):
    """The week and the month in which the data was made."""
    paths = [f"/api/v1/leaderboards/{board}?period={period}" for board in BOARDS for period in ("week", "month")]
    return {path: visit.server.request("GET", path)[1] for path in paths}


def _chat(visit, name):
    with visit.socket("partners", name, social=True) as client:
        return client.next("chat")["lines"]


def _archive(visit, name):
    with zipfile.ZipFile(io.BytesIO(visit.page("/history/records.zip", name))) as archive:
        return sorted(archive.namelist())


def _asked(visit, kind):
    """The cast lists further addresses, by who asks for them."""
    read = {"api": _call, "pages": _facts, "sheets": _sheet}[kind]
    return {f"{by}: {path}": read(visit, path, by) for by, paths in visit.cast["asked"][kind].items() for path in paths}


def _call(visit, path, by):
    return visit.server.api(path, token=visit.people[by]["token"])


def _facts(visit, path, by):
    """A page without its wording: its status, the names and codes that it shows, its progress bars and its rules."""
    status, body = visit.visit(path, visit.people[by]["cookie"])
    page = html.unescape(body.decode().partition("<main")[2])
    return {
        "status": status,
        "shows": {fact: True for fact in visit.cast["facts"] if fact in page},
        "progress": [int(value) for value in re.findall(r'<progress[^>]* value="(\d+)"', page)],
        "rules": {link["title"]: link for link in _links_to_rules(page)},
    }


def _links_to_rules(page):
    links = [dict(parse_qsl(query)) for query in re.findall(r'href="/new\?([^"]+)"', page)]
    return [link for link in links if "title" in link]


def _sheet(visit, path, by):
    """The spreadsheet's rows, without its headings."""
    return list(csv.reader(io.StringIO(visit.page(path, by).decode("utf-8-sig"))))[1:]
