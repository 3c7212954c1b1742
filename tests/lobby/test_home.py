import re

import pytest

from games.base import limits
from games.models import Player, PlayerBlock, Room
from games.storage import finding, opening
from tests.support.results import HOSTILE_NAMES, quick_match
from tests.support.tables import guest, member, moved, seated, started

pytestmark = pytest.mark.django_db


def room_from(response):
    assert response.status_code == 302
    return Room.objects.get(code=response.url.removeprefix("/r/"))


def codes(response, which):
    return re.findall(rf'id="{which}-row-(\w+)"', response.text)


def test_a_name_and_a_game_give_a_private_room(client):
    room = room_from(client.post("/", {"game": "mexican_train", "name": "  Ada  "}))
    assert (room.preset, room.seat_count, room.is_public, room.turn_seconds) == ("mexican_train", 8, False, None)
    assert room.seats.first().player.name == "Ada"
    assert client.get("/").context["game"] == "mexican_train"


@pytest.mark.parametrize(("game", "bots"), [("fives", 1), ("partners", 3), ("chicken_foot", 1)])
def test_the_computer_needs_no_name(client, game, bots):
    room = room_from(client.post("/", {"game": game, "level": "expert"}))
    assert [seat.bot for seat in room.seats.all()] == ["", *["expert"] * bots]


@pytest.mark.parametrize(
    ("sent", "seats"),
    [
        ({"game": "chicken_foot"}, 8),
        ({"game": "draw"}, 2),
        ({"game": "house", "house_rules": "preset=chicken_foot&seats=5"}, 5),
        ({"game": "house", "house_rules": "preset=chicken_foot&seats=2&hand=12"}, 4),
    ],
)
def test_a_game_for_a_crowd_has_room_for_as_many_as_its_rules_allow(client, sent, seats):
    assert room_from(client.post("/", {"name": "Ada", **sent})).seat_count == seats


def test_a_nameless_guest_is_asked_for_a_name_before_playing_people(client):
    client.post("/", {"game": "draw", "level": "easy"})
    assert client.post("/", {"game": "draw"}).status_code == 400
    room_from(client.post("/", {"game": "draw", "name": "Ada"}))
    assert Player.objects.get().name == "Ada"
    assert not client.get("/").context["needs_name"]


def test_a_nameless_guest_is_asked_for_a_name_by_an_invitation(client):
    client.post("/", {"game": "draw", "level": "easy"})
    code = seated([guest("Host")], seats=2).code
    assert 'id="join-name"' in client.get(f"/r/{code}").text
    client.post(f"/r/{code}/join", {"name": "Ada"})
    assert finding.room_state(code).seats[1].person.name == "Ada"


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        ({"name": " "}, "Please give a name"),
        ({"name": "x" * 33}, "at most 32"),
        ({"name": "Ada", "game": "chess"}, "Choose one of the games"),
        ({"name": "Ada", "level": "genius"}, "not possible here"),
        ({"name": "Ada", "game": "chess", "pair": "1"}, "Choose one of the games"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(client, sent, complaint):
    response = client.post("/", {"game": "block", **sent})
    assert response.status_code == 400
    assert complaint in response.text
    assert f'value="{sent["name"]}"' in response.text
    assert not Room.objects.exists()
    assert not Player.objects.exists()


def test_opening_rooms_is_limited(client, monkeypatch, fake_clock):
    monkeypatch.setattr(limits, "ROOMS", limits.ROOMS._replace(most=1))
    assert [client.post("/", {"game": "draw", "name": "Ada"}).status_code for _ in range(2)] == [302, 429]


@pytest.mark.parametrize("form", ["{}", " {} ", "https://example.org/r/{}", "http://10.0.0.2:8000/r/{}/?from=chat"])
def test_the_code_box_forgives_case_spaces_and_a_whole_link(client, form):
    code = seated([guest()], seats=2).code
    assert client.get("/join", {"code": form.format(f"{code[:3].lower()} {code[3:]}")}).url == f"/r/{code}"


def test_a_wrong_code_stays_in_the_box_and_counts_as_a_guess(client, monkeypatch, fake_clock):
    monkeypatch.setattr(limits, "CODE_GUESSES", limits.CODE_GUESSES._replace(most=1))
    response = client.get("/join", {"code": "bcd fgh"})
    assert response.status_code == 404
    assert 'value="bcd fgh"' in response.text
    assert "no table with that code" in response.text
    assert client.get("/join", {"code": "BCDFGJ"}).status_code == 429


def test_the_lobby_lists_public_rooms_only(client):
    ada, bob = guest(), guest("Bob")
    waiting, playing = seated([ada], seats=2, public=True), started([ada, bob], public=True)
    unlisted = [seated([ada], seats=2), started([ada, bob]), seated([ada, bob], public=True)]
    unlisted.append(quick_match([ada, bob], public=True))
    response = client.get("/")
    assert codes(response, "open") == [waiting.code]
    assert codes(response, "playing") == [playing.code]
    assert not any(room.code in response.text for room in unlisted)


def test_open_rooms_leave_out_my_own_and_those_of_someone_i_blocked(client):
    ada, bob, eve = guest(), guest("Bob"), guest("Eve")
    _, bobs, _ = (seated([host], seats=2, public=True) for host in (ada, bob, eve))
    PlayerBlock.objects.create(blocker=ada, blocked=eve)
    client.force_login(ada)
    assert codes(client.get("/"), "open") == [bobs.code]


def test_my_matches_put_my_turn_first(client):
    ada, bob = member("Ada"), member("Bob")

    def on_turn(seat):
        room = started([ada, bob])
        while room.match.turn != seat:
            room = moved(room)
        return room

    empty, theirs, challenge = seated([ada], seats=2), on_turn(1), opening.open_room(bob, "draw", invited=ada)
    mine = on_turn(0)
    quick_match([ada, bob])
    client.force_login(ada)
    assert [(match.room.code, match.status) for match in client.get("/").context["my_matches"]] == [
        (mine.code, "my_turn"),
        (challenge.code, "invited"),
        (theirs.code, "their_turn"),
        (empty.code, "gathering"),
    ]


def test_only_the_host_cancels_a_room(client):
    ada = guest()
    room = seated([ada], seats=2)
    assert client.post(f"/r/{room.code}/cancel").status_code == 403
    client.force_login(guest("Eve"))
    assert client.post(f"/r/{room.code}/cancel").status_code == 403
    client.force_login(ada)
    assert [client.post(f"/r/{room.code}/cancel").url for _ in range(2)] == ["/", "/"]
    assert Room.objects.get().end_reason == "called_off"


def test_a_late_cancel_is_no_vote_to_call_the_match_off(client):
    ada = guest()
    room = started([ada, guest("Bob")])
    client.force_login(ada)
    assert client.post(f"/r/{room.code}/cancel").status_code == 409
    assert not any(seat.vote for seat in Room.objects.get().seats.all())


@pytest.mark.parametrize("name", HOSTILE_NAMES[:2])
def test_names_stay_text_on_every_page(client, name):
    me, other = guest(name), guest(name)
    seated([other], seats=2, public=True)
    opening.open_room(other, "draw", invited=me)
    opening.open_room(me, "draw", invited=other)
    quick_match([me, other])
    client.force_login(me)
    profile = f"/players/{other.public_id}"
    for path in ("/", "/lobby", "/invitations", "/history", "/leaderboards/fives", profile, f"{profile}/challenge"):
        text = client.get(path).text
        assert name not in text, path
        assert "alert(1)" in text, path
