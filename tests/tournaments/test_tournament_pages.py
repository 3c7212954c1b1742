"""Tournaments through the API and the pages."""

import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.clubs.models import ClubRoom
from dominoes_site.tournaments import limits
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import entries, organiser
from games.base import clock
from games.engine.shuffle import commitment_to
from games.models import Player
from tests.support.tables import guest, send
from tests.support.visitors import browser_of, call, refusal_of
from tests.tournaments.helpers import SHORT, Cup

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]
BODY = {"name": "Friday cup", "format": "swiss", **SHORT}
FORM = {"title": "Friday cup", "format": "swiss", "preset": "block", "wait": "60", "break": "0", "name": "Olga"}


def test_the_api_from_entering_to_the_first_round():
    olga, ada, bo, cy = (guest(name) for name in ("Olga", "Ada", "Bo", "Cy"))
    made = call("POST", "tournaments", BODY, olga)
    path = f"tournaments/{made.json()['code']}"
    assert (made.status_code, made.json()["url"]) == (201, f"http://testserver/t/{made.json()['code']}")
    assert refusal_of(call("POST", f"{path}/start", {}, olga)) == (409, "illegal")
    for verb, player in (("join", ada), ("join", ada), ("join", bo), ("join", cy), ("withdraw", cy), ("withdraw", cy)):
        assert call("POST", f"{path}/{verb}", {}, player).status_code == 200
    before = call("GET", path).json()
    assert (before["phase"], before["round"], before["room"], before["tables"]) == ("waiting", 0, None, [])
    assert [(row["name"], row["points"]) for row in before["standings"]] == [("Ada", 0), ("Bo", 0)]
    assert refusal_of(call("POST", f"{path}/start", {}, ada)) == (403, "forbidden")
    assert [call("POST", f"{path}/start", {}, olga).status_code for _ in range(2)] == [200, 200]
    state = call("GET", path, player=ada).json()
    [table] = state["tables"]
    assert (state["phase"], state["round"], state["room"]) == ("playing", 1, table["room"])
    assert table["players"] == [each["id"] for each in call("GET", f"rooms/{table['room']}").json()["players"]]
    for code in ("NOSUCH", "%00", "X" * 300):
        assert refusal_of(call("GET", f"tournaments/{code}")) == (404, "not_found")


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 61}, "60"),
        ({"format": "ladder"}, "format"),
        ({"variant": "chess"}, "variant"),
        ({"options": {"hand": 99}}, "hand"),
        ({"seats": 1}, "seats"),
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 2, "format": "knockout"}, "Swiss"),
        ({"wait_seconds": 4}, "wait_seconds"),
        ({"break_seconds": -1}, "break_seconds"),
        ({"break_seconds": 2**62}, "break_seconds"),
        ({"starts_at": 5}, "future"),
    ],
)
def test_bad_terms_are_refused_by_name(wrong, named):
    response = call("POST", "tournaments", BODY | wrong, guest())
    assert refusal_of(response) == (400, "malformed")
    assert named in response.json()["message"]


def test_each_limit_is_stated(monkeypatch):
    for name in ("ENTRANTS", "ROUND_ROBIN_SIDES", "TOURNAMENTS_RUN"):
        monkeypatch.setattr(limits, name, 2)
    monkeypatch.setattr(limits, "TOURNAMENTS_ENTERED", 1)
    swiss = Cup(2, start=False)
    robin, empty = Cup(2, "round_robin", start=False, organiser=swiss.organiser), Cup(0, start=False)
    for path, body, player, words in (
        (f"tournaments/{swiss.code}/join", {}, guest(), "it can have 2 players"),
        (f"tournaments/{robin.code}/join", {}, guest(), "it can have 2 players"),
        (f"tournaments/{empty.code}/join", {}, swiss.players[0], "You are in 1 unfinished"),
        ("tournaments", BODY, swiss.organiser, "You run 2 unfinished"),
    ):
        response = call("POST", path, body, player)
        assert refusal_of(response) == (409, "full")
        assert words in response.json()["message"]


def test_a_clubs_tournament_is_its_members_alone():
    olga, ada, stranger = guest("Olga"), guest("Ada"), guest("Stranger")
    club = call("POST", "clubs", {"name": "Sunday Bones"}, olga).json()["code"]
    call("POST", f"clubs/{club}/join", {}, ada)
    assert refusal_of(call("POST", "tournaments", BODY | {"club": club}, stranger)) == (403, "forbidden")
    code = call("POST", "tournaments", BODY | {"club": club}, olga).json()["code"]
    statuses = [call("POST", f"tournaments/{code}/join", {}, player).status_code for player in (olga, ada, stranger)]
    assert statuses == [200, 200, 403]
    call("POST", f"tournaments/{code}/start", {}, olga)
    room = ClubRoom.objects.get(club__code=club).room.code
    for path in (f"/c/{club}", f"/r/{room}", f"/t/{code}", f"/t/{code}/screen", f"/api/v1/tournaments/{code}"):
        assert ["Friday cup" in browser_of(who).get(path).text for who in (ada, stranger)] == [True, False], path
    assert browser_of(stranger).get(f"/t/{code}/standings.csv").status_code == 403


def test_an_organiser_who_is_removed_from_the_club_learns_no_new_link_and_its_runners_take_over():
    olga, ada, ben = guest("Olga"), guest("Ada"), guest("Ben")
    club = call("POST", "clubs", {"name": "Sunday Bones"}, ada).json()["code"]
    for player in (olga, ben):
        call("POST", f"clubs/{club}/join", {}, player)
    code = call("POST", "tournaments", BODY | {"club": club}, olga).json()["code"]
    for player in (ada, ben):
        call("POST", f"tournaments/{code}/join", {}, player)
    assert call("POST", f"tournaments/{code}/start", {}, ada).status_code == 403
    browser_of(ada).post(f"/c/{club}/members/{olga.public_id}/remove")
    assert browser_of(olga).get(f"/t/{code}").status_code == 403
    statuses = [call("POST", f"tournaments/{code}/start", {}, player).status_code for player in (olga, ben, ada)]
    assert statuses == [403, 403, 200]


def test_the_form_takes_the_start_in_the_organisers_zone(client):
    start = {"starts": "2026-12-17T20:00", "starts_utc": "2026-12-18T01:00:00.000Z", "plays": "on", "listed": "on"}
    page = client.post("/tournaments/new", FORM | start, follow=True)
    assert 'datetime="2026-12-18T01:00:00+00:00"' in page.text
    assert "You are in" in page.text
    assert client.get("/").text.count(f'id="my-{Tournament.objects.get().code}"') == 1


@pytest.mark.parametrize("wrong", [{"starts": "soon"}, {"starts": "2001-01-01T00:00"}, {"wait": "x"}, {"format": ""}])
def test_a_refused_form_keeps_what_was_typed_and_makes_no_guest(client, wrong):
    page = client.post("/tournaments/new", FORM | wrong)
    assert (page.status_code, 'value="Friday cup"' in page.text, "notice error" in page.text) == (400, True, True)
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


def test_the_lobby_lists_public_ones_until_they_finish_or_go_stale(client, fake_clock):
    public, private, stale = Cup(2, public=True), Cup(2), Cup(0, public=True, start=False)
    assert [cup.code in client.get("/").text for cup in (public, private, stale)] == [True, False, True]
    assert browser_of(public.organiser).get("/tournaments").text.count(f'href="{public.path}"') == 1
    public.play_round()
    public.state()
    assert public.code not in client.get("/tournaments").text
    fake_clock.advance(days=1)
    assert stale.code not in client.get("/").text


def test_only_the_organiser_has_the_tools_and_what_is_final_asks_first():
    cup = Cup(4)
    olga, ada = browser_of(cup.organiser), browser_of(cup.players[0])
    remove = f"do/remove?player={cup.players[1].public_id}"
    for path in ("do/pause", "do/more-time", "do/end", "do/start", "do/next-round", remove, "tables/1"):
        assert ada.post(f"{cup.path}/{path}").status_code == 403, path
    for path in ("do/end", remove):
        assert 'id="confirm"' in olga.get(f"{cup.path}/{path}").text
    assert (cup.row.is_cut_short, cup.row.entered) == (False, 4)
    assert "Five more minutes" in olga.post(f"{cup.path}/do/more-time", follow=True).text
    assert "Paused by the organiser" in olga.post(f"{cup.path}/do/pause", follow=True).text
    olga.post(f"{cup.path}/{remove}")
    assert "has removed you" in browser_of(cup.players[1]).get(cup.path).text


def test_a_correction_is_shown_to_everyone(client):
    cup = Cup(2)
    room = cup.lose(cup.rooms()[0])
    olga, path = browser_of(cup.organiser), f"{cup.path}/tables/{cup.row.tables.get().pk}"
    assert [olga.post(path, {"places": places}).status_code for places in ("1", "1,9", "x")] == [400] * 3
    olga.post(path, {"places": "2,1", "note": "<b>Agreed</b>"})
    assert cup.points()[cup.at(room)[1].public_id] == 1
    page = client.get(cup.path).text
    assert all(words in page for words in ("Corrected", "As played", "&lt;b&gt;Agreed"))
    olga.post(path, {"places": "1,2"})
    assert "Corrected" not in client.get(cup.path).text


def test_names_stay_text_in_the_spreadsheet(client):
    cup = Cup(1, start=False)
    cup.players.append(guest("=1+1"))
    entries.enter(cup.row, cup.players[1])
    cup.tool(organiser.start)
    [room] = cup.rooms()
    cup.lose(room, cup.at(room).index(cup.players[0]))
    rows = list(csv.reader(io.StringIO(client.get(f"{cup.path}/standings.csv").content.decode("utf-8-sig"))))
    assert [[*row[:3], *row[-2:]] for row in rows[1:]] == [
        ["1", "'=1+1", "1", "Player 0", "1"],
        ["2", "Player 0", "0", "'=1+1", "0"],
    ]


@pytest.mark.parametrize(("format", "seats"), [("swiss", 2), ("round_robin", 2), ("knockout", 2), ("knockout", 3)])
def test_more_entrants_and_rounds_take_no_more_queries(format, seats, fake_clock):
    def queries(count, rounds):
        cup = Cup(count, format, seats=seats, starts_at=clock.now() + 1000)
        for _ in range(rounds):
            fake_clock.advance(60)
            cup.state()
        olga = browser_of(cup.organiser, headers={"Accept-Language": "es"})
        olga.get("/")
        with CaptureQueriesContext(connection) as captured:
            for tail in ("", "?round=x&page=9", "/chart", "/players", "/screen?turn=7", "/standings.csv"):
                assert olga.get(cup.path + tail).status_code == 200
        return len(captured)

    assert queries(4, 1) == queries(8, 1 if format == "knockout" else 2)


def test_a_removed_player_comes_last_and_is_not_on_the_podium():
    cup = Cup(2, rounds=2)
    [room] = cup.rooms()
    winner, loser = cup.at(room)
    cup.lose(room)
    cup.tool(organiser.remove, winner.public_id)
    standings = [(row["name"], row["points"], row["place"]) for row in cup.state()["standings"]]
    assert standings == [(loser.name, 0, 1), (winner.name, 1, 2)]
    podium = re.search(r'id="podium".*?</ol>', browser_of(loser).get(cup.path).text, re.DOTALL)[0]
    assert [player.name in podium for player in (loser, winner)] == [True, False]


def test_a_gathering_table_says_who_is_not_there_yet():
    cup = Cup(2)
    [room] = cup.rooms()
    send(room, cup.players[0], "ready", commitment=commitment_to(room.next_secret), nonce="ab")
    page = browser_of(cup.organiser).get(cup.path).text
    assert re.findall(r'<bdi>([^<]*)</bdi> <i class="awaited">', page) == [cup.players[1].name]


def test_a_bye_that_a_latecomer_can_take_says_so():
    cup = Cup(3, "knockout")
    [resting] = set(cup.players) - set(cup.at(cup.rooms()[0]))
    page = browser_of(resting).get(cup.path).text
    assert "someone who comes late may still play you" in page
    assert "Through" not in page


def test_a_room_says_that_its_result_was_corrected():
    cup = Cup(2, rounds=1)
    [room] = cup.rooms()
    cup.lose(room)
    assert "has corrected" not in browser_of(cup.players[0]).get(f"/r/{room.code}").text
    cup.tool(organiser.correct, cup.row.tables.get().pk, (2, 1), "Resigned by a slip")
    page = browser_of(cup.players[0]).get(f"/r/{room.code}").text
    assert "has corrected this result in the tournament. <q><bdi>Resigned by a slip" in page
