"""The lobby's shared lists: read and drawn once, and still true for each viewer."""

import pytest

from games.models import Player, PlayerBlock
from games.queries.public_rooms import LIST_LENGTH, lobby_for
from tests.support.live import count_renders
from tests.support.tables import guest, seated, started
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


def open_by(host, **choices):
    return seated([host], seats=2, public=True, **choices).code


def codes(rooms):
    return [room.code for room in rooms]


@pytest.mark.parametrize("together", [False, True])
def test_everyone_gets_a_full_list_of_what_is_for_them(together):
    ada, bob, eve, pest = guest("Ada"), guest("Bob"), guest("Eve"), guest("Pest")
    older = [open_by(guest()) for _ in range(LIST_LENGTH + 1)][::-1]
    adas = [open_by(ada) for _ in range(2 * LIST_LENGTH + 1)][::-1]
    PlayerBlock.objects.create(blocker=bob, blocked=ada)
    PlayerBlock.objects.create(blocker=ada, blocked=pest)
    expected = {None: adas, eve.pk: adas, ada.pk: older, bob.pk: older, pest.pk: older}
    for viewer, rooms in expected.items():
        lobby = lobby_for(set(expected) if together else {viewer})
        assert codes(lobby.shown_to(viewer).open) == rooms[:LIST_LENGTH]


def test_only_the_hosts_block_hides_a_room_from_the_blocked():
    host, sitter, pest = guest("Host"), guest("Sitter"), guest("Pest")
    room = seated([host, sitter], seats=3, public=True)
    PlayerBlock.objects.create(blocker=sitter, blocked=pest)
    assert codes(lobby_for({pest.pk}).shown_to(pest.pk).open) == [room.code]
    PlayerBlock.objects.create(blocker=pest, blocked=sitter)
    assert lobby_for({pest.pk}).shown_to(pest.pk).open == []


def test_my_own_matches_are_not_offered_to_watch():
    ada, bob = guest("Ada"), guest("Bob")
    theirs = started([bob, guest("Eve")], public=True)
    for _ in range(LIST_LENGTH):
        started([ada, bob], public=True)
    assert codes(lobby_for({ada.pk}).shown_to(ada.pk).playing) == [theirs.code]


def test_a_row_is_drawn_once_a_language_and_again_when_it_changes(client, monkeypatch):
    host, drawn = guest("Host"), count_renders(monkeypatch)
    open_by(host)
    for browser in (client, browser_of(guest("Ada")), browser_of(guest("Bob"))):
        assert "1 seat free" in browser.get("/").text
        assert "1 of 2" not in browser.get("/", headers={"Accept-Language": "es"}).text
    assert len(drawn) == 2
    Player.objects.filter(pk=host.pk).update(name="Renamed")
    assert "Renamed" in client.get("/").text


def test_a_row_names_house_rules_and_bots(client):
    seated([guest()], seats=3, bots=["expert"], public=True, options={"target": 70})
    text = client.get("/").text
    assert all(words in text for words in ("Fives, house rules", "Expert bot", "1 seat free"))


@pytest.mark.parametrize(("path", "queries"), [("/", 14), ("/lobby", 8), ("/invitations", 6)])
def test_a_players_page_takes_few_queries(django_assert_num_queries, path, queries):
    ada = guest("Ada")
    browser = browser_of(ada)
    open_by(guest())
    started([ada, guest("Bob")], public=True)
    browser.get("/")
    with django_assert_num_queries(queries):
        assert browser.get(path).status_code == 200
