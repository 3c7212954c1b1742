"""Players' faces and bots' names."""

import re
from random import Random

import pytest

from dominoes_site.common.templatetags.faces import seat_face, seat_name
from games.base import faces
from games.bots.levels import LEVELS
from games.models import Player, Seat
from games.protocol.seat_state import shared_state
from games.rooms.seats import Person, SeatState
from games.storage.finding import room_state


def test_no_two_people_at_a_table_have_one_face_wherever_they_sit():
    expected = {"0000a": 0, "000cb": 2, "0018c": 4, "0001d": 1, "000be": 11, "0017f": 3}
    assert faces.animals_at_table(dict.fromkeys(expected)) == expected
    assert faces.animals_at_table(dict.fromkeys(reversed(expected))) == expected


def test_a_bot_is_named_by_its_level_and_its_seat():
    assert [faces.bot_name(*place) for place in (("easy", 1), ("expert", 2), ("easy", 3))] == ["Pip", "Quark", "Bit"]
    assert len({faces.bot_name(level, seat) for level in LEVELS for seat in range(8)}) == 8 * len(LEVELS)


@pytest.mark.django_db(transaction=True)
def test_the_pages_give_every_seat_the_face_and_the_name_that_the_table_does(client):
    room = room_state(client.post("/", {"game": "fives", "name": "Ada"}).url.rpartition("/")[2])
    chance, seen = Random(1), set()
    for number in list(range(8)) * 100:
        public_id = chance.choice([f"{chance.getrandbits(64):016x}"] * 9 + ["visitor", "bead"])
        someone, level = Player(pk=1, public_id=public_id, name="Bo"), chance.choice(LEVELS)
        player, bot = chance.choice([(someone, ""), (None, level), (someone, level)])
        seats = (*[SeatState()] * number, SeatState(person=player and Person.of(player), bot=bot), SeatState())
        at_table = shared_state(room._replace(seats=seats))["players"][number]
        seat = Seat(number=number, player=player, bot=bot)
        assert re.search(r'data-face="(\d+)"', seat_face(seat))[1] == str(at_table["face"])
        assert seat_name(seat) == (at_table["name"] or at_table["bot_name"])
        seen.add(at_table["face"])
    assert seen == set(range(20))
