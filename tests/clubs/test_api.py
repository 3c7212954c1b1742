"""Clubs through the API, and their socket on a real server."""

import json

import pytest
from websockets.sync.client import connect

from dominoes_site.clubs import limits
from dominoes_site.clubs.models import Club, ClubRoom
from games.models import Room
from games.rooms import leaving
from games.storage import finding, membership
from games.words import catalog
from tests.clubs.helpers import club_of, club_win, members_of, runners_of
from tests.support.forms import Browser
from tests.support.results import win
from tests.support.site_socket import ask, site_socket
from tests.support.tables import act, dealt, guest
from tests.support.visitors import call, refusal_of


def test_a_guest_makes_a_club_and_joining_twice_is_joining_once(db):
    made = call("POST", "clubs", {"name": " Sunday  Bones "}, guest("Ada"))
    code, bo = made.json()["code"], guest("Bo")
    assert (made.status_code, made.json()) == (201, {"code": code, "url": f"http://testserver/c/{code}"})
    answers = [call("POST", f"clubs/{typed}/join", {}, bo) for typed in (code, code.lower())]
    assert [(each.status_code, each.json()) for each in answers] == [(200, made.json())] * 2
    club = Club.objects.get()
    assert (club.name, members_of(club), runners_of(club)) == ("Sunday Bones", ["Ada", "Bo"], ["Ada"])


@pytest.mark.parametrize("body", [{}, {"name": " "}, {"name": "x" * 49}, {"name": "a\nb"}, {"name": 5}, {"nam": "x"}])
def test_a_bad_name_makes_no_club(db, body):
    assert refusal_of(call("POST", "clubs", body, guest())) == (400, "malformed")
    assert not Club.objects.exists()


def test_strangers_are_refused(db):
    club, stranger = club_of(guest()), guest("Sam")
    board = f"clubs/{club.code}/leaderboards/fives"
    assert refusal_of(call("POST", "rooms", {"variant": "fives", "club": club.code}, stranger)) == (403, "forbidden")
    assert refusal_of(call("GET", board, player=stranger)) == (403, "forbidden")
    assert refusal_of(call("GET", board)) == (401, "unauthorized")
    for wrong in ("B" * 12, "", "\x00"):
        assert refusal_of(call("POST", "rooms", {"variant": "fives", "club": wrong}, stranger)) == (404, "not_found")
    assert refusal_of(call("POST", f"clubs/{'B' * 12}/join", {}, stranger)) == (404, "not_found")
    assert not Room.objects.exists()


def test_the_leaderboard_is_of_the_clubs_rooms_alone_house_rules_included(db, fake_clock):
    ada, bo = guest("Ada"), guest("Bo")
    club = club_of(ada, bo)
    win(bo, ada)
    club_win(club_of(ada, bo), bo, ada)
    code = call("POST", "rooms", {"variant": "fives", "options": {"target": 70}, "club": club.code}, ada).json()["code"]
    membership.join(code, bo)
    act(dealt(finding.room_state(code)), leaving.resign, bo)

    def read(path):
        return call("GET", f"clubs/{club.code}/leaderboards/{path}", player=bo)

    alike = {"guest": True, "bot_account": False, "name_only": False, "played": 1, "played_in_person": 0}
    alike |= {"points": 0, "difference": 0, "full_difference": 0}
    assert read("fives").json()["players"] == [
        {"id": ada.public_id, "name": "Ada", "wins": 1, "place": 1, "average_place": 1, **alike},
        {"id": bo.public_id, "name": "Bo", "wins": 0, "place": 2, "average_place": 2, **alike},
    ]
    assert [game for game in catalog.games() if read(game).json()["players"]] == ["fives"]
    assert read("fives?period=tonight").json() == read("fives?period=season").json() == read("fives").json()
    fake_clock.advance(days=1)
    nobody = {"players": [], "order": "wins", "ranked_by": "Most wins first, then fewest played."}
    assert read("all?period=tonight").json() == read("fives?page=2").json() == nobody
    assert refusal_of(read("chess")) == (404, "not_found")


def test_each_limit_has_a_refusal_that_names_it(db, monkeypatch):
    for name in ("MEMBERS", "CLUBS_A_PLAYER", "WAITING_TABLES_A_MEMBER"):
        monkeypatch.setattr(limits, name, 2)
    monkeypatch.setattr(limits, "UNFINISHED_TABLES", 3)
    ada, bo = guest("Ada"), guest("Bo")
    club, _other = club_of(ada, bo), club_of(ada)

    def refused(response):
        return *refusal_of(response), response.json()["message"]

    full = call("POST", f"clubs/{club.code}/join", {}, guest("Cy"))
    assert refused(full) == (409, "club_full", "This club is full: it may have at most 2 members.")
    assert call("POST", f"clubs/{club.code}/join", {}, bo).status_code == 200
    third = call("POST", "clubs", {"name": "Third"}, ada)
    assert refused(third) == (409, "club_limit", "A player may be in at most 2 clubs. Leave one first.")
    assert Club.objects.count() == 2
    opened = [call("POST", "rooms", {"variant": "draw", "club": club.code}, host) for host in (ada, ada, ada, bo, bo)]
    assert [each.status_code for each in opened] == [201, 201, 429, 201, 429]
    assert "already waiting at 2 of" in opened[2].json()["message"]
    assert "at most 3 unfinished tables" in opened[4].json()["message"]
    assert ClubRoom.objects.count() == Room.objects.count() == 3


def test_watching_is_for_members_and_ends_for_one_who_leaves(server):
    ada, bo, cy = server.guest("Ada"), Browser(server), Browser(server)
    code = server.api("clubs", {"name": "Bones"}, ada)["code"]
    bo.submit(f"/c/{code}", name="Bo")
    cy.submit(f"/c/{code}", name="Cy")
    watch = {"type": "watch", "page": "club", "code": code}

    def until(socket, wanted):
        while wanted not in socket.recv(30):
            pass

    def is_shown_to_cy():
        page = server.request("GET", f"/c/{code}", headers={"Cookie": f"sessionid={cy.cookie('sessionid')}"})
        return "<bdi>Bo</bdi>" in page[1]

    for token in (server.guest("Sam"), None):
        with site_socket(server, token) as stranger:
            assert ask(stranger, **watch) == {"type": "watch_ended"}
            assert json.loads(stranger.recv(30))["code"] == "forbidden"
    url, login = f"ws://127.0.0.1:{server.port}/ws/v1/me", {"Cookie": f"sessionid={bo.cookie('sessionid')}"}
    with connect(url, additional_headers=login, origin=server.url, proxy=None) as page:
        for message, is_seen in ((watch, True), ({"type": "unwatch"}, False), (watch, True)):
            page.send(json.dumps(message))
            page.send(json.dumps({"type": "ping"}))
            until(page, '"pong"')
            assert is_shown_to_cy() is is_seen
        until(page, server.api("rooms", {"variant": "draw", "club": code}, ada)["code"])
        bo.submit(f"/c/{code}/leave")
        until(page, '"watch_ended"')
        server.api(f"clubs/{code}/join", {}, server.guest("Di"))
        assert ask(page, type="ping")["type"] == "pong"
        bo.submit(f"/c/{code}", name="Bo")
        assert not is_shown_to_cy()
