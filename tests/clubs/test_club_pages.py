"""Making and joining a club by its pages, its tables, and who is shown what."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from dominoes_site.clubs import live
from dominoes_site.clubs.models import Club, ClubRoom
from dominoes_site.clubs.services import clubs, members
from games.engine.catalog import PRESETS
from games.live.presence import seat_key
from games.models import Player, PlayerBlock, Room
from games.rooms import leaving
from games.storage import membership, rematches
from games.storage.finding import room_state
from tests.clubs.helpers import club_of, club_table, club_win, members_of, runners_of, table_of
from tests.support.results import HOSTILE_NAMES, win
from tests.support.tables import act, dealt, guest, started
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db
PAGES = ("/qr.svg", "/new", "/standings", "/standings/players.csv", "/members", "/leave")
RUNNERS_PAGES = ("/rules", "/settings", "/season", "/link")


def part(text, name):
    return re.search(rf'<section[^>]* id="{name}".*?</section>', text, re.DOTALL)[0]


def test_a_newcomer_makes_a_club_in_one_step_and_another_joins_with_a_name(client):
    link = client.post("/clubs", {"club": "Sunday Bones", "name": "Ada"}).url
    assert Client().post(link, {"name": "Bo", "wanted": "on"}).url == link
    club = Club.objects.get()
    assert (members_of(club), runners_of(club)) == (["Ada", "Bo"], ["Ada"])
    assert f'value="http://testserver{link}"' in client.get(link).text
    assert client.get(f"{link}/qr.svg").content.startswith(b"<svg")
    assert all(f'href="{link}"' in client.get(path).text for path in ("/", "/clubs"))
    assert Client().get("/join", {"code": f"http://testserver{link}"}).url == link


def test_a_refused_form_leaves_no_guest_behind(client, monkeypatch):
    refused = client.post("/clubs", {"club": " ", "name": "Ada"})
    assert (refused.status_code, "give the club a name" in refused.text) == (400, True)
    assert 'value="Bones"' in client.post("/clubs", {"club": "Bones", "name": ""}).text
    club = club_of(guest())
    monkeypatch.setattr("dominoes_site.clubs.limits.MEMBERS", 1)
    assert "This club is full" in client.post(f"/c/{club.code}", {"name": "Bo"}).text
    assert Player.objects.count() == 1


def test_a_stranger_sees_nothing_of_a_club(client):
    ada, bo, sam = guest("Ada"), guest("Bo"), guest("Sam")
    club = club_of(ada, bo)
    rooms = [club_win(club, ada, sam), club_table(club, [ada, sam], seats=3, public=True)]
    for stranger in (client, browser_of(sam)):
        invitation = stranger.get(f"/c/{club.code}").text
        assert not any(word in invitation for word in ("Ada", "Bo<", rooms[1].code))
        for path in (*PAGES, *RUNNERS_PAGES):
            refused = stranger.get(f"/c/{club.code}{path}")
            assert (refused.status_code, club.name in refused.text) == (403, False), path
        for path in ("/tables", "/new", "/notices"):
            assert stranger.post(f"/c/{club.code}{path}").status_code == 403
        of_rooms = [
            path
            for room in rooms
            for path in (f"/r/{room.code}", f"/r/{room.code}/club", f"/invitations?at={room.code}")
        ]
        for path in ("/", "/clubs", f"/players/{ada.public_id}", f"/api/v1/rooms/{rooms[0].code}", *of_rooms):
            text = stranger.get(path, follow=True).text
            assert not any(secret in text for secret in (club.name, club.code)), path
    assert client.get(f"/c/{club.code}/standings", headers={"Accept": "text/html"}).url == f"/c/{club.code}"
    assert all(club.name in browser_of(bo).get(f"/r/{room.code}").text for room in rooms)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_page_opens_and_keeps_names_as_text(language):
    ada, bo = guest(HOSTILE_NAMES[0]), guest(HOSTILE_NAMES[1])
    club = club_of(ada, bo, guest(HOSTILE_NAMES[1]), name=HOSTILE_NAMES[0])
    clubs.start_season(club, ada.pk, 1, HOSTILE_NAMES[1])
    played, page = club_win(club, ada, bo), browser_of(ada, headers={"Accept-Language": language})
    club_table(club, [bo], seats=2)
    of_bo = [f"/members/{bo.public_id}{end}" for end in ("", "/remove", "/place")]
    own = [f"/c/{club.code}{path}" for path in ("", *PAGES, *RUNNERS_PAGES, *of_bo) if not path.endswith(".csv")]
    for path in (*own, "/", "/clubs", "/invitations", f"/r/{played.code}", f"/r/{win(ada, bo).code}/club"):
        answer = page.get(path)
        assert answer.status_code == 200, path
        assert not any(name in answer.text for name in HOSTILE_NAMES[:2]), path


def test_new_table_has_the_saved_rules_and_a_second_tap_leads_back_to_it():
    ada, bo = guest("Ada"), guest("Bo")
    club = club_of(ada, bo)
    rules = {"preset": "fives", "seats": 3, "clock": 60, "length": 70, "public": "true", "bots": "\x00"}
    assert browser_of(ada).post(f"/c/{club.code}/rules", rules | {"length": -1}).status_code == 400
    browser_of(ada).post(f"/c/{club.code}/rules", rules)
    page = browser_of(bo)
    first, second = (page.post(f"/c/{club.code}/tables").url for _tap in range(2))
    room = Room.objects.get()
    assert first == second == f"/r/{room.code}"
    assert (room.variant, room.seat_count, room.turn_seconds, room.options["target"]) == ("fives", 3, 60, 70)
    assert (room.is_public, room.club_room.club) == (False, club)
    page.post(f"/c/{club.code}/new", {"preset": "block"})
    assert [table.room.variant for table in club.rooms.order_by("room")] == ["fives", "block"]
    assert "Fives, house rules" in page.get(f"/c/{club.code}").text


def test_a_game_for_a_crowd_has_room_for_everyone_and_a_second_tap_leads_back_to_it():
    ada = guest()
    club, page = club_of(ada), browser_of(ada)
    page.post(f"/c/{club.code}/rules", {"preset": "chicken_foot"})
    first, second = (page.post(f"/c/{club.code}/tables").url for _tap in range(2))
    assert (first, Room.objects.get().seat_count) == (second, 8)


def test_a_game_for_a_crowd_has_room_for_everyone_when_it_is_not_the_clubs_own():
    ada = guest()
    browser_of(ada).post(reverse("club-other-table", args=[club_of(ada).code]), {"preset": "train_box", "seats": "2"})
    assert Room.objects.get().seat_count == 8


def test_any_preset_can_be_the_clubs_rules(settings):
    settings.RATE_LIMITS = False
    ada = guest()
    club, page = club_of(ada), browser_of(ada)
    for key in PRESETS:
        page.post(f"/c/{club.code}/rules", {"preset": key})
        assert room_state(page.post(f"/c/{club.code}/tables").url[3:]).setup.preset == key


def test_the_page_shows_who_is_here_and_what_each_table_offers(runtime):
    ada, bo, cy, di, _away = people = [guest(name) for name in ("Ada", "Bo", "Cy", "Di", "Away")]
    club = club_of(*people)
    running_table, open_table = dealt(club_table(club, [bo, cy])), club_table(club, [di], seats=2)
    own, over = club_table(club, [ada], seats=2), club_win(club, bo, cy)
    runtime.presence.adjust([seat_key(running_table.id, bo.pk), live.presence_key(club.pk, di.pk)], +1)
    text = browser_of(ada).get(f"/c/{club.code}").text
    here = re.findall(r"<bdi>(\w+)</bdi>(?:<small>(.*?)</small>)?", part(text, "club-here"))
    assert here == [("Ada", "you"), ("Di", ""), ("Bo", "at a table")]
    offers = re.findall(r'id="(?:sit|go)-(\w+)".*?>([\w ]+)<', part(text, "club-tables"))
    assert offers == [(own.code, "My seat"), (open_table.code, "Sit down"), (running_table.code, "Watch")]
    assert f"/r/{over.code}/replay" in part(text, "club-latest")


def test_a_table_becomes_a_club_with_its_people_rules_and_series():
    ada, bo = guest("Ada"), guest("Bo")

    def rematch(room):
        code = act(room, rematches.offer_rematch, ada).setup.rematch["code"]
        membership.join(code, bo)
        return dealt(room_state(code))

    second = act(rematch(win(ada, bo, options={"target": 70})), leaving.resign, bo)
    third, page, path = rematch(second), browser_of(ada), f"/r/{second.code}/club"
    assert f'href="{path}"' in page.get(f"/r/{second.code}").text
    link = page.post(path, {"club": "Bones"}).url
    club = Club.objects.get()
    assert (members_of(club), runners_of(club)) == (["Ada", "Bo"], ["Ada"])
    assert table_of(club, "tonight") == [("Ada", 2, 2), ("Bo", 0, 2)]
    assert "You are in this table’s new club" in browser_of(bo).get(f"/invitations?at={second.code}").text
    assert not club.memberships.get(player=bo).wants_notices
    assert browser_of(bo).post(path, {"club": "Another"}).url == link
    act(third, leaving.resign, ada)
    assert table_of(club) == [("Ada", 2, 3), ("Bo", 1, 3)]
    assert room_state(page.post(f"{link}/tables").url[3:]).match.rules.options == second.match.rules.options


def test_only_a_player_at_a_finished_table_makes_it_a_club_and_never_with_someone_who_blocks_them():
    ada, bo, form = guest("Ada"), guest("Bo"), {"club": "Bones"}
    over, page = win(ada, bo), browser_of(ada)
    assert page.post(f"/r/{started([ada, bo]).code}/club", form).status_code == 409
    assert browser_of(guest("Sam")).post(f"/r/{over.code}/club", form).status_code == 403
    alone = act(started([ada], bots=["easy"]), leaving.resign, ada)
    assert "Make this table a club" not in page.get(f"/r/{alone.code}").text
    PlayerBlock.objects.create(blocker=bo, blocked=ada)
    page.post(f"/r/{over.code}/club", form)
    assert members_of(Club.objects.get()) == ["Ada"]
    assert browser_of(bo).post(f"/r/{over.code}/club", form).status_code == 409
    assert ClubRoom.objects.count() == 1


@pytest.mark.parametrize("has_left", [False, True])
def test_one_tap_on_a_fellow_member_opens_a_table_of_the_club_where_the_two_last_played(has_left):
    ada, ben = guest("Ada"), guest("Ben")
    club = club_of(ada, ben)
    club_win(club, ada, ben)
    if has_left:
        members.leave(club, ben.pk)
    code = browser_of(ada).post(reverse("play-again", args=[ben.public_id])).url.removeprefix("/r/")
    assert Room.objects.filter(code=code).exists()
    assert club.rooms.filter(room__code=code).exists() != has_left
