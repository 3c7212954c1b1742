"""A lone seeker plays the computer, and the search goes on."""

import pytest
from django.test import Client

from dominoes_site.pairing import services
from dominoes_site.pairing.models import Seek
from games.models import MatchScore, Room
from games.storage.loading import load_room
from tests.support.tables import dealt, guest, send, started

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def play(client, game="fives", level="easy"):
    return client.post(f"/pairing/{game}/meanwhile", {"level": level})


def test_the_search_keeps_its_place_from_the_waiting_page_to_the_table(fake_clock):
    ada = guest()
    at_the_page = services.begin(ada.pk, "fives")
    fake_clock.advance(40)
    services.look(ada.pk, at_the_page)
    play(browser_of(ada))
    services.give_up(at_the_page)
    assert services.look(ada.pk, services.begin(ada.pk, "fives")) == services.Waiting(40, None, 0)


def test_a_seeker_who_never_reaches_the_table_is_paired_with_nobody(fake_clock):
    ada, bob = guest(), guest("Bob")
    services.begin(ada.pk, "fives")
    play(browser_of(ada))
    fake_clock.advance(7)
    assert services.look(bob.pk, services.begin(bob.pk, "fives")).others == 0


def test_asking_again_leads_to_the_same_match_until_it_is_over():
    ada = guest()
    client = browser_of(ada)
    first = play(client, "partners").url
    assert play(client, "partners").url == first
    room = dealt(load_room(Room.objects.get().pk))
    assert [seat.bot for seat in room.seats] == ["", "easy", "easy", "easy"]
    assert play(client, "partners").url == first
    assert first not in (play(client, "partners", "medium").url, play(client, "fives").url)
    send(room, ada, "resign")
    assert play(client, "partners").url != first


def test_only_its_lone_player_searches_from_a_table():
    ada, bob = guest(), guest("Bob")
    client = browser_of(ada)
    address = play(client).url
    assert 'id="seeking"' in client.get(address).text
    assert 'id="seeking"' not in client.get(address.partition("?")[0]).text
    assert 'id="seeking"' not in browser_of(bob).get(address).text
    assert 'id="seeking"' not in client.get(f"/r/{started([ada, bob]).code}?seeking=1").text


def test_turning_a_pairing_down_calls_it_off_and_leaves_the_bots_match_alone():
    ada, bob = guest(), guest("Bob")
    client = browser_of(ada)
    seek = services.begin(ada.pk, "fives")
    paired = services.look(bob.pk, services.begin(bob.pk, "fives"))
    assert services.stop(ada.pk, seek) == paired
    with_bot = play(client).url.partition("?")[0]
    assert browser_of(guest("Eve")).post(f"/r/{paired.code}/turn-down").status_code == 403
    assert "Only a table that was found for you" in client.post(f"{with_bot}/turn-down").text
    assert [client.post(f"/r/{paired.code}/turn-down").status_code for _ in range(2)] == [200, 200]
    assert Room.objects.get(code=paired.code).closed == {"reason": "cancelled", "seat": 0}
    assert Room.objects.exclude(code=paired.code).get().phase == "waiting"
    assert not MatchScore.objects.exists()
    assert not Seek.objects.exists()


def test_bad_requests_open_nothing():
    client = browser_of(guest())
    assert "Choose one of the computer’s levels." in play(client, level="wizard").text
    assert play(client, "all_fives").status_code == 404
    assert play(Client()).url == "/?game=fives"
    assert not Room.objects.exists()
