"""The lists of a player's matches judge from stored columns, and must agree with the room that they would replay."""

from collections import Counter
from random import Random

import pytest

from games.queries.lobby import my_matches
from tests.games.rooms.random_rooms import TO_THE_ROOM, random_room, wander

pytestmark = pytest.mark.django_db


def is_waited_for(room, seat):
    if room.match.phase == "playing":
        return room.match.turn == seat
    return not room.seats[seat].is_ready or (room.is_unstarted and room.needs_everyone_there)


def test_it_is_my_turn_exactly_when_the_room_waits_for_me(fake_clock):
    seen = Counter()
    for seed in range(25):
        chance = Random(seed)
        room, people = random_room(chance)
        for room in wander(room, people, chance, fake_clock, TO_THE_ROOM):  # noqa: B020
            for player in people:
                for match in my_matches(player):
                    if match.room.pk == room.id and match.status in ("my_turn", "their_turn"):
                        is_mine = is_waited_for(room, room.seat_of(player.pk))
                        assert (match.status == "my_turn") == is_mine, seed
                        seen[room.match.phase, room.is_unstarted, is_mine] += 1
    assert len(seen) == 6, seen
