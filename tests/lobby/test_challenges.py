import pytest

from games.base import limits
from games.models import PlayerBlock, Room, Seat
from games.storage import rematches
from tests.support.results import win
from tests.support.tables import act, guest, member

pytestmark = pytest.mark.django_db


def challenge(client, rival, **sent):
    return client.post(f"/players/{rival.public_id}/challenge", {"name": "Ada", "preset": "fives", **sent})


def offered(client, **query):
    return [room.code for room in client.get("/invitations", query).context["rooms"]]


@pytest.fixture
def bob():
    return member("Bob")


def test_a_challenge_keeps_a_private_seat_until_it_is_accepted(client, bob):
    challenge(client, bob, clock=30, public="true", bots=1, seats=4)
    room = Room.objects.get()
    assert (room.seat_count, room.is_public, room.turn_seconds) == (2, False, 30)
    assert offered(client) == []
    client.force_login(bob)
    assert offered(client) == [room.code]
    client.post(f"/r/{room.code}/join")
    assert Seat.objects.get(number=1).player == bob
    assert offered(client) == []


def test_only_the_invited_player_can_decline(client, bob):
    challenge(client, bob)
    code = Room.objects.get().code
    for player, end in ((guest("Eve"), ""), (bob, "called_off")):
        client.force_login(player)
        client.post(f"/r/{code}/decline")
        assert Room.objects.get().end_reason == end
    assert offered(client) == []


def test_a_second_challenge_does_not_pile_up_on_the_same_player(client, bob):
    challenge(client, bob)
    challenge(client, bob, preset="block")
    client.force_login(bob)
    assert [room.preset for room in client.get("/invitations").context["rooms"]] == ["block"]


def test_nobody_challenges_themselves_a_blocker_or_a_banned_player(client, bob):
    ada = member("Ada")
    PlayerBlock.objects.create(blocker=bob, blocked=ada)
    client.force_login(ada)
    statuses = [challenge(client, rival).status_code for rival in (ada, bob, member("Eve", is_active=False))]
    assert statuses == [409, 403, 404]
    assert not Room.objects.exists()


def test_blocking_hides_a_challenge_that_was_already_sent(client, bob):
    challenge(client, bob)
    client.force_login(bob)
    challenger = Seat.objects.get(number=0).player
    assert client.post(f"/api/v1/players/{challenger.public_id}/block", {}, "application/json").status_code == 200
    assert offered(client) == []


def test_challenges_are_limited(client, bob, monkeypatch, fake_clock):
    monkeypatch.setattr(limits, "CHALLENGES", limits.CHALLENGES._replace(most=1))
    assert [challenge(client, bob).status_code for _ in range(2)] == [302, 429]


def test_a_rematch_is_not_offered_twice_on_the_page_of_its_match(client, bob):
    ada = member("Ada")
    room = act(win(ada, bob), rematches.offer_rematch, ada)
    rematch = room.setup.rematch["code"]
    client.force_login(bob)
    assert offered(client) == [rematch]
    assert offered(client, at=room.code) == offered(client, at=rematch.lower()) == []
