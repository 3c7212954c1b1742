import asyncio
import json
import re
import traceback

import pytest
from django.db import connection

from games.notices.page import LOBBY, matches_topic, player_topic
from games.rooms import events, leaving, seating, voting
from games.storage import commit, membership, opening, rematches
from games.storage.loading import load_room
from tests.support.tables import act, dealt, finished, guest, member, moved, seated, started
from tests.support.visitors import merged

pytestmark = pytest.mark.django_db


@pytest.fixture
def changes(runtime, monkeypatch):
    """Each change as it is published. Tests run inside a transaction, so commits are taken as they come."""
    published = []
    monkeypatch.setattr(commit.transaction, "on_commit", lambda callback: callback())
    monkeypatch.setattr(runtime, "publish", published.extend)
    return published


class Socket:
    shown_rev, is_social, takes_patches = 0, False, False

    def __init__(self, player=None):
        self.player_id, self.heard = player and player.pk, []

    async def push(self, text):
        self.heard.append(json.loads(text))


def test_a_room_tells_what_happened_to_it(changes):
    host, friend = guest(), guest()
    room = opening.open_room(host, "fives", invited=friend)
    membership.join(room.code, friend)
    room = dealt(load_room(room.id))
    leader, lead = room.match.turn, room.match.legal[0]
    moved(room)
    membership.refresh_player(friend)
    act(room, leaving.resign, host)
    assert [change.events for change in changes] == [
        (events.RoomOpened(), events.Invited(friend.pk)),
        (events.InvitationEnded(friend.pk), events.SeatTaken(friend.pk)),
        (),
        (events.Dealt(1), events.TurnBegan(leader)),
        (events.Moved(lead), events.TurnBegan(1 - leader)),
        (events.SeatsChanged(),),
        (events.MatchEnded(),),
    ]
    assert all(change.after.events == () for change in changes)


def test_a_turn_begins_once_however_many_tiles_are_drawn(changes):
    match = finished(seated([guest(), guest()], "draw", options={"rounds": 3})).match
    happened = [event for change in changes for event in change.events]
    assert "draw" in [event.move for event in happened if isinstance(event, events.Moved)]
    turns = [
        seat
        for played in match.rounds
        for at, seat in enumerate(played.movers)
        if not at or played.movers[at - 1] != seat
    ]
    assert [event.seat for event in happened if isinstance(event, events.TurnBegan)] == turns
    assert (happened.count(events.RoundEnded()), happened.count(events.MatchEnded())) == (2, 1)


def test_pages_hear_only_of_what_concerns_them(runtime, changes):
    host, friend = guest(), guest()
    topics = {"lobby": LOBBY, "mine": matches_topic(host.pk), "invited": player_topic(friend.pk)}
    sockets = {name: Socket() for name in topics}
    for name, topic in topics.items():
        runtime.hub.subscribe(topic, sockets[name])

    def told():
        asyncio.run(runtime.delivery.deliver(changes))
        changes.clear()
        return {name for name, socket in sockets.items() if socket.heard and not socket.heard.clear()}

    room = opening.open_room(host, "fives", invited=friend, public=True)
    assert told() == {"lobby", "mine", "invited"}
    membership.join(room.code, friend)
    told()
    room = dealt(load_room(room.id))
    assert told() == {"lobby", "mine", "invited"}
    moved(room)
    assert told() == {"mine"}
    act(room, voting.call_off, friend)
    assert told() == set()


def test_a_right_that_time_gives_is_shown_without_a_commit(fake_clock, runtime):
    players = [guest(), guest()]
    room = started(players)
    socket = Socket(players[1 - room.match.turn])
    runtime.hub.enter(room, socket)
    asyncio.run(runtime.hub.show(room))
    for days in (1, 30, 1):
        fake_clock.advance(days=days)
        asyncio.run(runtime.sweeper.show_new_rights())
    assert [(state["rev"], "claim" in state["allowed"]) for state in socket.heard] == [
        (room.rev, False),
        (room.rev, True),
    ]


def test_every_write_to_a_room_or_a_seat_is_the_commits(runtime):
    writers = set()

    def note_writer(execute, sql, *arguments):
        if re.match(r'\s*(INSERT INTO|UPDATE|DELETE FROM) "?games_(room|seat)\b', sql):
            writers.add(any(frame.filename == commit.__file__ for frame in traceback.extract_stack()))
        return execute(sql, *arguments)

    visitor, other, account = guest(), guest(), member("Grace")
    with connection.execute_wrapper(note_writer):
        over = finished(seated([visitor, other], options={"rounds": 1}))
        act(over, rematches.offer_rematch, other)
        act(seated([other, visitor], seats=3), seating.start, other)
        membership.refresh_player(visitor)
        merged(visitor, account)
        membership.withdraw_player(account)
    assert writers == {True}
    assert load_room(over.id).seat_of(account.pk) == 0
