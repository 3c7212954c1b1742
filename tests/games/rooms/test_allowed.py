from collections import Counter
from random import Random

import orjson
import pytest

from games.base.refusals import Refusal
from games.engine.match import Match
from games.live import chat
from games.protocol.seat_state import Frames, state_for
from games.rooms import permissions, seating
from games.rooms.kinds import Policy, RoomKind
from games.rooms.state import RoomState
from games.storage import finding, rematches
from tests.games.rooms.random_rooms import TO_THE_ROOM, as_action, messages_of, random_room, wander
from tests.support.tables import act, guest, paired_room, seated, started

pytestmark = pytest.mark.django_db


def is_taken(room, player_id, message_type):
    """Whether the room takes some message of this type. Nothing is committed."""
    for message in messages_of(message_type, room):
        try:
            as_action(message, player_id)(room)
        except Refusal:
            continue
        return True
    return False


def unsaved_room(setup, rules, seats):
    return RoomState(0, setup._replace(code="REMTCH"), tuple(seats), Match(rules), 0, "", None, 0)


def test_a_type_is_allowed_exactly_when_the_room_does_not_refuse_it(fake_clock, monkeypatch):
    # Trying a rematch must not open a room each time.
    monkeypatch.setattr(rematches, "create_room", unsaved_room)
    seen = Counter()
    for seed in range(40):
        chance = Random(seed)
        room, people = random_room(chance)
        for room in wander(room, people, chance, fake_clock, TO_THE_ROOM):  # noqa: B020
            for player_id in (None, *(player.pk for player in people)):
                taken = {name for name in TO_THE_ROOM if is_taken(room, player_id, name)}
                allowed = set(state_for(room, player_id)["allowed"])
                assert allowed.intersection(TO_THE_ROOM) == taken, (seed, room.rev, player_id)
                seen.update(taken)
    assert set(seen) == set(TO_THE_ROOM)


def test_the_frames_that_are_kept_between_moves_equal_fresh_states(fake_clock):
    reused = 0
    for seed in range(25):
        chance = Random(seed)
        earlier, people = random_room(chance)
        frames = Frames(earlier)
        for room in wander(earlier, people, chance, fake_clock, TO_THE_ROOM):
            frames.move_to(room)
            reused += room.differs_only_by_moves(earlier) and room.rev > earlier.rev
            earlier = room
            for player_id in (None, *(player.pk for player in people)):
                assert orjson.loads(frames.frame_for(player_id)) == orjson.loads(
                    orjson.dumps(state_for(room, player_id))
                )
    assert reused > 50


def test_chat_is_allowed_to_anyone_with_a_name():
    room, watcher = seated([guest()], seats=2), guest()
    chat.say(room, watcher.pk, "hello")
    with pytest.raises(Refusal, match="not_seated"):
        chat.say(room, None, "hello")
    assert [state_for(room, who)["allowed"] for who in (watcher.pk, None)] == [
        ["chat", "report", "attention", "ping"],
        ["attention", "ping"],
    ]


def test_a_paired_host_cannot_arrange_the_table():
    host = guest()
    room = paired_room(host, guest())
    assert {"remove", "add_bot", "sit", "start"}.isdisjoint(state_for(room, host.pk)["allowed"])
    with pytest.raises(Refusal, match="illegal"):
        act(room, seating.remove, host, 1, True)


def test_a_kind_of_room_is_one_policy(monkeypatch):
    player, stranger = guest(), guest()
    room = started([player], "block", bots=["easy"])
    room = room.play(room.match.legal[0]) if room.bot_to_move else room
    assert {"hint", "call_off"} <= set(permissions.allowed(room, player.pk))
    monkeypatch.setattr(RoomKind, "policy", Policy(may_vote=False, may_hint=False, may_watch=False))
    assert {"hint", "call_off"}.isdisjoint(permissions.allowed(room, player.pk))
    assert finding.room_state(room.code, player_id=player.pk).id == room.id
    with pytest.raises(Refusal, match="forbidden"):
        finding.room_state(room.code, player_id=stranger.pk)
