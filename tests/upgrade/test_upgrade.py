"""The released version's database, migrated by the latest server as it starts."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.utils.html import escape

from games.engine.records import final_match
from tests.support.seeds import use_seed
from tests.support.server import Server
from tests.support.sockets import play_match, seat_guests
from tests.support.visitors import Browser
from tests.upgrade.corrections import correct
from tests.upgrade.readings import RELEASE, SECRET_KEY, Visit, read_everything


def released(name):
    return (RELEASE / name).read_text(encoding="utf-8")


CAST = json.loads(released("cast.json"))
ANSWERS = correct(json.loads(released("answers.json")), CAST)
DATABASES = [
    pytest.param("sqlite", marks=pytest.mark.xdist_group("upgrade_sqlite")),
    pytest.param("postgresql", marks=[pytest.mark.xdist_group("upgrade_postgresql"), pytest.mark.long]),
]


@pytest.fixture(scope="module", params=DATABASES)
def site(request, tmp_path_factory):
    """Its `answers` are read before any test can change them."""
    folder, url = tmp_path_factory.mktemp("upgraded"), None
    if request.param == "sqlite":
        with closing(sqlite3.connect(folder / "dominoes.sqlite3")) as database:
            database.executescript(released("sqlite.sql"))
    else:
        url = request.getfixturevalue("postgresql").new_database()
        with psycopg.connect(url) as database:
            database.execute(released("postgresql.sql"))
    use_seed("upgrade")
    with Server(folder, DATABASE_URL=url, DOMINOES_SECRET_KEY=SECRET_KEY) as server:
        visit = Visit(server, CAST)
        visit.answers = read_everything(visit)
        yield visit
    assert "Traceback" not in server.log, server.log


def known_to(old, new):
    """`new` without the fields that later versions have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: known_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(known_to, old, new))
    return new


def assert_plays_out(site, room):
    last = site.play_out(room)
    record = site.api(room, "/record")
    match = final_match(record)
    assert (match.end, list(match.scores), list(match.winners)) == (None, last["scores"], last["winners"])
    return record


@pytest.mark.parametrize("kind", ANSWERS)
def test_it_answers_as_the_release_did(site, kind):
    for name, answer in ANSWERS[kind].items():
        assert known_to(answer, site.answers[kind][name]) == answer, name


@pytest.mark.parametrize("room", [name for name, room in CAST["rooms"].items() if room["group"] == "ending_open"])
def test_a_match_with_rounds_to_deal_is_played_to_its_end(site, room):
    before = ANSWERS["states"][f"{room}/spectator"]
    rounds = assert_plays_out(site, room)["rounds"]
    assert rounds[0]["moves"][: before["seq"]] == before["moves"]
    assert len(rounds) > 1


@pytest.mark.parametrize("name", ["Ada", "Íñigo 🎲"])
def test_an_old_password_logs_in(site, name):
    browser = Browser(site.server)
    browser.submit("/login", username=name, password=CAST["password"])
    with browser.socket(CAST["rooms"]["partners"]["code"]) as client:
        assert client.state["players"][client.state["seat"]]["id"] == CAST["people"][name]["id"]


@pytest.mark.parametrize("name", ["Ada", "Gus"])
def test_an_old_cookie_leads_to_its_owners_matches(site, name):
    history = site.page("/history", name).decode()
    over = [room for room in CAST["rooms"].values() if room["group"] == "over"]
    assert [room["code"] in history for room in over] == [name in room["people"] for room in over]


def test_every_page_of_the_old_data_opens(site):
    shown = {"/": "Ada", "/account": "ada@example.org", "/leaderboards/fives?by=rating": CAST["people"]["Bo"]["id"]}
    shown |= {f"/players/{person['id']}": name for name, person in CAST["people"].items()}
    shown |= {f"/r/{room['code']}": room["code"] for room in CAST["rooms"].values()}
    for room in map(CAST["rooms"].get, ("house_partners", "stand_in", "deleted_rival")):
        shown[f"/r/{room['code']}/replay"] = room["people"][0]
    for path, words in shown.items():
        assert words in site.page(path, "Ada").decode(), path


def test_a_stored_address_goes_on_getting_turn_emails_without_being_confirmed(site):
    code = (
        "from games.notices.mail import Player, _reader; print(_reader(0, Player.objects.get(username='ada').pk).email)"
    )
    assert site.server.shell(code) == "ada@example.org"


def test_stored_rooms_say_what_they_counted_for_and_keep_their_verdicts(site):
    def stakes(room):
        state = site.answers["states"][f"{room}/spectator"]
        return state["counted"], state["uncounted"], state["unrated"]

    expected = {
        "rated": (True, None, None),
        "house_partners": (False, "earlier", "house_rules"),
        "against_a_bot": (False, "one_side", "bot"),
        "called_off": (False, "called_off", "no_clock"),
        "draw": (True, None, "no_clock"),
        "paired": (True, None, None),
    }
    assert {room: stakes(room) for room in expected} == expected
    offer = site.answers["states"]["rated/spectator"]["rematch"]
    assert (offer["code"], offer["kept"], offer["begun"]) == (CAST["rooms"]["rematch"]["code"], [0], False)


def test_the_report_still_waits_for_the_operator(site):
    [line] = [line for line in ANSWERS["chat"]["Ada"] if line["name"] == "Gus"]
    assert escape(line["text"]) in site.page("/admin/games/report/?is_handled__exact=0", "Operator").decode()


@pytest.mark.parametrize(("room", "invited"), [("challenge", "Íñigo 🎲"), ("rematch", "Ada")])
def test_an_invitation_keeps_its_seat_and_can_be_taken_up(site, room, invited):
    code = CAST["rooms"][room]["code"]
    assert code in site.page("/invitations", invited).decode()
    assert site.server.request("POST", f"/api/v1/rooms/{code}/join", {}, CAST["people"]["Hal"]["token"])[0] == 409
    site.api(room, "/join", {}, invited)
    assert_plays_out(site, room)


def test_a_paired_room_is_dealt_and_rated(site):
    assert_plays_out(site, "paired")
    state = site.api("paired")
    assert (state["paired"], state["rated"]) == (True, True)


def test_an_open_vote_is_carried_by_the_other_player(site):
    with site.socket("vote", "Bo") as client:
        client.send("call_off")
        assert client.until(lambda state: state["end"])["end"]["reason"] == "called_off"


def test_new_players_and_rooms_fit_in_beside_the_old(site):
    assert play_match(seat_guests(site.server, "block", options={"rounds": 1}))["phase"] == "finished"
