"""A room whose deadline cannot be met."""

import asyncio

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.live.sweeper import Sweeper
from games.models import Player, Room, StuckRoom
from games.storage import deadlines, downtime
from games.storage.commit import RoomAction, commit
from games.storage.loading import load_room
from tests.support.tables import due_rooms, guest, seated, started
from tests.support.visitors import PASSWORD, browser_of

pytestmark = pytest.mark.django_db


class OnThisThread:
    """Stands for the writer and the database's threads, which would not see a test's transaction."""

    is_healthy = True

    def __init__(self):
        self.submitted = []

    async def run(self, function, *arguments):
        return await sync_to_async(function)(*arguments)

    async def submit(self, room_id, action):
        self.submitted.append(room_id)
        await asyncio.sleep(0)
        return (await self.run(commit, [RoomAction(room_id, action)]))[0]


@pytest.fixture
def sweep(runtime, fake_clock):
    """Sweeps once a second for a while, and gives the rooms that were tried."""

    def run(seconds):
        parts = OnThisThread()
        sweeper = Sweeper(runtime.hub, parts, runtime.delivery, parts)
        for _ in range(seconds):
            fake_clock.advance(1)
            async_to_sync(sweeper.meet_deadlines_if_any)()
        return parts.submitted

    return run


def broken():
    room = seated([guest()], seats=2)
    Room.objects.filter(pk=room.id).update(variant="no such game", deadline=1)
    return room


def test_it_is_tried_ever_more_seldom_and_then_set_aside(sweep, caplog, client):
    room = broken()
    assert [len(sweep(seconds)) for seconds in (2, 4, 8, 16, 32, 64, 128)] == [1, 1, 1, 1, 1, 1, 0]
    assert caplog.text.count(f"Room {room.id} is set aside") == 1
    assert client.get("/healthz").json() == {"status": "ok", "rooms_set_aside": 1}


def test_more_of_them_than_one_sweep_takes_stop_no_other_clock(sweep, monkeypatch):
    monkeypatch.setattr("games.storage.commit.logger.disabled", True)
    first = Room.objects.get(pk=broken().id)
    fields = {field.attname: getattr(first, field.attname) for field in Room._meta.concrete_fields[1:]}
    Room.objects.bulk_create(Room(**fields | {"code": f"{n:06}"}) for n in range(deadlines.MOST_DUE))
    room = started([guest(), guest()], turn_seconds=5)
    sweep(5)
    assert load_room(room.id).seats[room.match.turn].timeouts == 1


def test_the_operator_sees_why_and_can_have_it_tried_again(sweep):
    room, operator = broken(), browser_of(Player.objects.create_superuser("Operator", PASSWORD))
    sweep(70)
    page = operator.get("/admin/games/stuckroom/").text
    assert all(words in page for words in (room.code, "Set aside", "no such game"))
    Room.objects.update(variant="fives")
    operator.post("/admin/games/stuckroom/", {"action": "try_again", "_selected_action": [room.id]})
    assert sweep(1) == [room.id]
    assert (load_room(room.id).setup.closed["reason"], deadlines.stuck_rooms().count()) == ("expired", 0)


def test_a_new_deadline_is_a_fresh_start(sweep):
    room = broken()
    sweep(70)
    Room.objects.update(deadline=2)
    assert due_rooms() == [room.id]
    sweep(1)
    assert StuckRoom.objects.get().attempts == 1


def test_broken_actions_cost_their_batch_one_more_attempt_however_many_they_are():
    rooms, runs = [seated([guest()], seats=2) for _ in range(10)], []

    def sound(room):
        runs.append(room.id)
        return room.noting()

    actions = [RoomAction(room.id, action) for room in rooms for action in (sound, lambda room: 1 / 0)]
    assert [bool(result.refusal) for result in commit(actions)] == [False, True] * 10
    assert (len(runs), [load_room(room.id).rev - room.rev for room in rooms]) == (20, [1] * 10)


def test_a_repair_that_never_works_is_tried_ever_more_seldom(runtime):
    room = seated([guest()], seats=2)
    runtime.hub.enter(room, None)
    audience = runtime.hub.audiences[room.id]
    assert sum(audience.may_try_again() for _ in range(1000)) == 11
    runtime.hub.remember(room._replace(rev=room.rev + 1))
    assert audience.may_try_again()


def test_a_public_one_is_left_out_of_the_lobby(client):
    sound, room = seated([guest()], seats=2, public=True), broken()
    Room.objects.update(is_public=True)
    page = client.get("/").text
    assert (sound.code in page, room.code in page) == (True, False)


def test_one_on_a_live_clock_does_not_keep_the_heartbeat_quick(sweep, fake_clock, django_assert_num_queries):
    started([guest(), guest()], turn_seconds=5)
    Room.objects.update(variant="no such game")
    (uptime := downtime.Uptime()).extend()
    sweep(7)
    uptime.extend()
    Room.objects.update(deadline=StuckRoom.objects.get().deadline)
    with django_assert_num_queries(1):
        uptime.extend()
