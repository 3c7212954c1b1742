import pytest
from django.test import Client
from django.utils import timezone

from dominoes_site.accounts.models import SeatLink
from games.storage import finding
from tests.support.tables import guest, member, started
from tests.support.visitors import browser_of, call, refusal_of, who

pytestmark = pytest.mark.django_db


def link_for(player, room):
    return call("POST", f"rooms/{room.code}/seat-link", {}, player).json()["url"]


def holders(room):
    return [seat.person.id for seat in finding.room_state(room.code).seats]


def test_opening_changes_nothing_and_the_button_works_once(client):
    ada = guest()
    room, first = started([ada, guest("Bo")]), browser_of(ada)
    url = link_for(ada, room)
    assert url.startswith(f"http://testserver/r/{room.code}/seat/")
    assert "Bring my seat here" in client.get(url).text
    assert who(client) is None
    assert client.post(url).url == f"/r/{room.code}"
    assert who(client) == who(first) == ada
    assert Client().post(url).status_code == 404
    assert client.get(url).url == f"/r/{room.code}"


@pytest.mark.parametrize("make", [guest, member])
def test_the_seat_joins_whoever_is_there_and_the_sender_gains_nothing(make):
    ada, bo, here = guest(), guest("Bo"), make("Cy")
    room, own_room = started([ada, bo]), started([here, bo])
    sender, receiver = browser_of(ada), browser_of(here)
    receiver.post(link_for(ada, room))
    assert holders(room) == holders(own_room) == [here.pk, bo.pk]
    assert (who(receiver), who(sender)) == (here, None)


def test_an_accounts_link_only_leads_to_the_login_page(client):
    ada = member("Ada")
    room = started([ada, guest("Bo")])
    assert f'href="/login?next=/r/{room.code}"' in client.post(link_for(ada, room)).text
    assert who(client) is None


def test_the_opponent_cannot_take_a_second_seat():
    ada, bo = guest(), guest("Bo")
    room = started([ada, bo])
    assert browser_of(bo).post(link_for(ada, room)).status_code == 409
    assert holders(room) == [ada.pk, bo.pk]


def test_a_link_expires_and_ends_when_the_guest_signs_up(client):
    ada = guest()
    room = started([ada, guest("Bo")])
    old = link_for(ada, room)
    SeatLink.objects.update(expires_at=timezone.now())
    assert client.post(old).status_code == 404
    newer = link_for(ada, room)
    browser_of(ada).post("/signup", {"username": "Ada", "password": "double six 66"})
    assert client.post(newer).status_code == 404
    assert who(client) is None


def test_a_spectator_gets_no_link():
    room = started([guest(), guest("Bo")])
    assert refusal_of(call("POST", f"rooms/{room.code}/seat-link", {}, guest("Cy"))) == (403, "not_seated")
