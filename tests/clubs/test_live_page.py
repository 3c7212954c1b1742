"""A club's page as it is pushed: what many viewers cost, and what each of them is shown."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.clubs.live_page import ClubPage
from dominoes_site.clubs.models import Club
from dominoes_site.clubs.services import members
from games.live.presence import seat_key
from games.models import Player, Room, Seat
from games.storage import membership
from tests.clubs.helpers import club_of, club_table, club_win
from tests.support.live import Onlooker, count_renders, refresh
from tests.support.tables import guest
from tests.support.visitors import browser_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("runtime")]


def watching(club, people):
    pages = [Onlooker(player.pk) for player in people]
    refresh(ClubPage(club.pk), pages)
    return pages


def offers(page):
    return re.findall(r'id="(?:sit|go)-\w+".*?>([\w ]+)<', "".join(page.rows["club-table-rows"].values()))


@pytest.mark.parametrize("size", [4, 40])
def test_a_new_table_costs_the_same_however_many_watch(monkeypatch, size):
    people = [guest(f"Member {number}") for number in range(size)]
    club, renders = club_of(*people), count_renders(monkeypatch)
    club_win(club, *people[:2])
    club_table(club, people[1:3])
    host, *others = pages = watching(club, people)
    club_table(club, people[:1], seats=2)
    renders.clear()
    with CaptureQueriesContext(connection) as queries:
        refresh(ClubPage(club.pk), pages)
    assert (len(queries), renders) == (7, ["clubs/parts/table.html"] * 2)
    assert (offers(host), offers(others[-1])) == (["My seat", "Watch"], ["Sit down", "Watch"])
    assert len({id(page.frames[-1]) for page in others[2:]}) == 1
    message = json.loads(others[-1].frames[-1])
    assert (message["parts"], ["html" in row for row in message["rows"]["club-table-rows"]]) == ({}, [True, False])
    refresh(ClubPage(club.pk), pages)
    browser_of(people[-1]).get(f"/c/{club.code}")
    assert ({len(page.frames) for page in pages}, set(renders[2:]) - {"clubs/parts/here.html"}) == ({2}, set())


def test_each_member_is_sent_only_what_is_true_of_them():
    ada, bo, lost, again = [guest(name) for name in ("Ada", "Bo", "Cy", "Cy")]
    club = club_of(ada, bo, lost, again)
    club_win(club, ada, bo)
    for page, name in zip(watching(club, [ada, bo]), ("Ada", "Bo"), strict=True):
        assert re.findall(r"<bdi>(\w+)</bdi><small>you", page.text) == [name]
        assert re.findall(r'class="me".*?<bdi>(\w+)', page.text, re.DOTALL) == [name]
        for secret in ("change-rules", "data-runs", "A second", lost.public_id):
            assert (secret in "".join(page.frames)) == (name == "Ada")
        assert "<!--" not in page.text


def test_a_seat_is_offered_only_to_those_who_may_take_it(runtime):
    ada, bo, cy, _di = people = [guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
    club = club_of(*people)
    room, pages = club_table(club, [ada], seats=2), watching(club, people)

    def shown():
        refresh(ClubPage(club.pk), pages)
        return [(*offers(page), "Sit with" in page.text) for page in pages]

    assert (shown()[1], "host is away" in pages[1].text) == (("Sit down", False), True)
    runtime.presence.adjust([seat_key(room.id, ada.pk)], +1)
    Room.objects.filter(pk=room.id).update(barred=[bo.pk])
    assert shown() == [("My seat", False), ("Watch", False), ("Sit down", True), ("Sit down", True)]
    Seat.objects.filter(room=room.id, player=None).update(invited=cy)
    assert shown() == [("My seat", False), ("Watch", False), ("Sit down", True), ("Watch", False)]


def test_a_change_that_nobody_announces_shows_in_every_part():
    ada, bo, cy = people = [guest(name) for name in ("Ada", "Bo", "Cy")]
    club = club_of(*people)
    club_win(club, ada, bo)
    membership.join(club_table(club, [ada], seats=3).code, cy)
    pages = watching(club, people)
    Player.objects.filter(pk=ada.pk).update(name="Adele")
    Club.objects.filter(pk=club.pk).update(rules={"preset": "block"})
    club.seasons.update(name="Spring")
    refresh(ClubPage(club.pk), pages)
    assert (">Ada<" in pages[1].text, pages[1].text.count(">Adele<")) == (False, 4)
    assert "Block" in pages[1].parts["club-new-table"]
    assert "Spring" in pages[1].parts["club-facts"]


def test_whoever_is_removed_or_banned_is_told_so_and_sent_no_more():
    ada, bo, cy = people = [guest(name) for name in ("Ada", "Bo", "Cy")]
    club = club_of(*people)
    stays, *gone = pages = watching(club, people)
    members.remove(club, ada.pk, bo.public_id)
    Player.objects.filter(pk=cy.pk).update(is_active=False)
    room = club_table(club, [ada], seats=2)
    refresh(ClubPage(club.pk), pages)
    assert [page.frames[1:] for page in gone] == [['{"type":"watch_ended"}']] * 2
    assert room.code in stays.text
    assert "You were removed" in browser_of(bo).get(f"/c/{club.code}").text
    page = ClubPage(club.pk)
    club.delete()
    refresh(page, [stays])
    assert stays.has_ended


def test_the_first_load_has_a_token_of_its_own_in_a_shared_form():
    ada, bo = guest("Ada"), guest("Bo")
    club = club_of(ada, bo)
    for player in (ada, bo):
        browser = browser_of(player)
        form = browser.get(f"/c/{club.code}").text.partition('id="club-new-table"')[2]
        browser.handler.enforce_csrf_checks = True
        token = re.search(r'value="(\w+)"', form)[1]
        assert browser.post(f"/c/{club.code}/tables", {"csrfmiddlewaretoken": token}).status_code == 302
