"""Sockets that ask for patches, and for the player's news."""

import json
from random import Random

import pytest

from games.protocol.patches import NoPatch, difference
from games.protocol.seat_state import Frames, state_for
from games.rooms.deals import deal
from tests.games.rooms.random_rooms import TO_THE_ROOM, random_room, wander
from tests.support.patches import patched
from tests.support.sockets import Client, seat_guests
from tests.support.sockets import deal as deal_to
from tests.support.tables import guest, seated


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1, "b": None}, {"a": None, "b": {"c": 2}}, {"a": None, "b": {"c": 2}}),
        ({"a": [1, 2, 3]}, {"a": [1, 2, 3, 4]}, {"a": {"3": 4}}),
        ({"a": [1, 2, 3]}, {"a": [1, 3]}, {"a": [1, 3]}),
        ({"a": [{"b": 1, "c": 1}]}, {"a": [{"b": 1, "c": 2}]}, {"a": {"0": {"c": 2}}}),
        ({"a": (1, 2, 3), "b": 1}, {"a": [1, 2, 3], "b": 1}, {"a": {}}),
    ],
)
def test_the_format(old, new, patch):
    assert as_json(difference(old, new)) == patch
    assert patched(as_json(old), patch) == as_json(new)


def test_a_lost_field_cannot_be_patched():
    with pytest.raises(NoPatch):
        difference({"options": {"target": 1}}, {"options": {"set": 1}})


class Receiver:
    def __init__(self, player_id):
        self.player_id, self.shown, self.state, self.bytes = player_id, None, None, 0

    def take(self, frames):
        text, self.shown = frames.patch_for(self.player_id, self.shown)
        message = json.loads(text)
        self.bytes += len(text.encode()) + 4
        self.state = patched(self.state, message["changes"]) if message["type"] == "patch" else message


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(6))
def test_patches_add_up_to_each_viewers_whole_state_even_if_some_are_skipped(seed, fake_clock):
    chance = Random(seed)
    room, people = random_room(chance)
    frames, receivers = Frames(room), [Receiver(None), *(Receiver(person.pk) for person in people)]
    for later in wander(room, people, chance, fake_clock, TO_THE_ROOM, steps=60):
        frames.move_to(later)
        for receiver in chance.sample(receivers, len(receivers) - 1):
            receiver.take(frames)
            assert receiver.state == as_json(state_for(later, receiver.player_id))


@pytest.mark.django_db
def test_a_train_for_eight_is_under_half_a_megabyte():
    room, chance = seated([guest() for _ in range(8)], "mexican_train"), Random(1)
    frames, receiver = Frames(room), Receiver(room.player_ids[0])
    while room.match.phase != "finished":
        room = room.play(chance.choice(room.match.legal)) if room.match.legal else deal(room)
        frames.move_to(room := room._replace(events=(), rev=room.rev + 1))
        receiver.take(frames)
    assert (len(room.match.rounds), receiver.bytes < 450_000) == (12, True), receiver.bytes


def test_only_a_socket_that_asks_gets_patches_and_none_is_compressed(server):
    plain, other = seat_guests(server)
    with Client(server, plain.code, plain.token, extras="patches", compression="deflate") as asking:
        assert asking.socket.protocol.extensions == []
        deal_to([plain, other])
        while asking.state["rev"] < plain.state["rev"]:
            asking.state = patched(asking.state, asking.next("patch")["changes"])
    assert asking.state == plain.state
    assert {message["type"] for message in plain.received} == {"state"}


def test_a_rooms_socket_carries_the_players_news_if_asked(server):
    here, _ = seat_guests(server)
    host = server.guest()
    with Client(server, here.code, here.token, extras="news") as page:
        code = server.api("rooms", {"variant": "fives"}, host)["code"]
        server.api(f"rooms/{code}/join", {}, here.token)
        page.next("awaited")
    with Client(server, here.code, here.token, extras="news") as later_page:
        later_page.next("awaited")
    here.send("ping")
    here.next("pong")
    assert {message["type"] for message in here.received} == {"state", "pong"}


def test_a_new_socket_is_not_told_that_its_own_room_waits(server):
    _, guest = seat_guests(server)
    with Client(server, guest.code, guest.token, extras="news") as page:
        page.send("ping")
        page.next("pong")
        assert "awaited" not in {message["type"] for message in page.received}
