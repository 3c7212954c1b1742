"""What an old site puts away by itself, and what it must not."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import ForeignObjectRel
from django.test import Client
from django.utils import timezone

from dominoes_site.accounts.models import Token
from dominoes_site.clubs.access import file_room
from games.base import clock
from games.live import housekeeping
from games.models import Player, PlayerBlock, Room, RoomNews
from games.queries.lobby import my_matches
from games.rooms import leaving, voting
from games.rooms.seats import Person, SeatRequest
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.clubs.helpers import club_of
from tests.support.tables import act, guest, member, moved, seated, started

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(housekeeping, "ROWS_AT_ONCE", 2)


def keep_house():
    return sum(housekeeping.pieces())


def long_after():
    long_ago = clock.as_datetime(clock.now() - housekeeping.GUESTS_KEPT_FOR - 1)
    Player.objects.update(date_joined=long_ago, last_login=long_ago)


def test_an_abandoned_match_rests_until_someone_plays_on(fake_clock, client):
    players = [guest(), guest()]
    room = started(players, public=True)
    mover = players[room.match.turn]
    fake_clock.advance(days=60)
    assert keep_house() == 0
    fake_clock.advance(1)
    assert (keep_house(), keep_house(), load_room(room.id)) == (1, 0, room)
    assert room.code not in client.get("/").text
    client.force_login(mover)
    home = client.get("/").text
    assert (f"/r/{room.code}" in home, "Left unfinished" in home) == (True, True)
    assert client.get("/next/count").json() == {"waiting": 0}
    moved(room)
    assert (keep_house(), Room.objects.get().is_resting) == (0, None)
    assert my_matches(mover)[0].status != "resting"


def test_a_resting_match_can_still_be_claimed(fake_clock):
    players = [guest(), guest()]
    room = started(players)
    fake_clock.advance(days=61)
    assert keep_house() == 1
    assert act(room, leaving.claim, players[1 - room.match.turn]).match.winners == (1 - room.match.turn,)


def test_a_resting_match_leaves_room_in_its_club(fake_clock):
    club = club_of(guest())
    file_room(club, started([guest(), guest()]).id)
    assert club.rooms.unfinished().count() == 1
    fake_clock.advance(days=61)
    keep_house()
    assert club.rooms.unfinished().count() == 0


def test_a_guest_goes_once_their_last_session_has_expired():
    guests = [guest() for _ in range(5)]
    for each in guests:
        Client().force_login(each)
    long_after()
    assert keep_house() == 0
    alive = next(row for row in Session.objects.all() if row.get_decoded()["_auth_user_id"] == str(guests[3].pk))
    Session.objects.exclude(pk=alive.pk).update(expire_date=timezone.now() - timedelta(seconds=1))
    keep_house()
    assert (list(Session.objects.all()), list(Player.objects.all())) == ([alive], [guests[3]])


def test_only_a_guest_with_nothing_worth_keeping_goes():
    kept = [guest() for _ in range(10)]
    act(started(kept[:1], bots=["easy"]), leaving.resign, kept[0])
    act(seated(kept[1:3]), voting.call_off, kept[1])
    seated(kept[3:4], seats=2)
    Token.issue(kept[4])
    PlayerBlock.objects.create(blocker=kept[5], blocked=kept[6])
    Player.objects.filter(pk=kept[7].pk).update(is_superuser=True)
    Player.objects.filter(pk=kept[8].pk).update(is_active=False)
    table = started([kept[9], account := member("Bo")])
    _idle, stood_up, asker = guest(), guest(), guest()
    unused = act(seated([stood_up], seats=2), voting.call_off, stood_up)
    RoomNews.objects.create(player=stood_up, room_id=unused.id, kind="unanswered")
    request = SeatRequest(Person.of(asker), is_refused=True)
    assert perform(table.id, lambda room: room.change_setup(requests=(request,))).setup.requests
    long_after()
    kept += [account, member("Cy"), guest("New")]
    assert keep_house() == 3
    assert (set(Player.objects.all()), Room.objects.count()) == (set(kept), 4)
    assert load_room(table.id).setup.requests == ()


@pytest.mark.sqlite_only("PostgreSQL reads through any small table")
@pytest.mark.parametrize("model", [Player, Room])
def test_removing_a_row_reads_through_no_table_that_points_at_it(model):
    """It would do so for each row, with the write lock held."""
    fields = [each.field for each in model._meta.get_fields(include_hidden=True) if isinstance(each, ForeignObjectRel)]
    plans = {str(field): field.model._base_manager.filter(**{field.name: 1}).order_by().explain() for field in fields}
    assert [name for name, plan in plans.items() if "SCAN" in plan] == []
