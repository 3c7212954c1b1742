"""Prints tables of people and bots, with the face and the name that the server draws for each seat."""

import json
import os
import re
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from dominoes_site.common.templatetags.faces import seat_face, seat_name  # noqa: E402
from games.bots.levels import LEVELS  # noqa: E402
from games.models import Player, Seat  # noqa: E402


def random_seat(chance, number):
    public_id = chance.choice([f"{chance.getrandbits(64):016x}"] * 9 + ["visitor", "bead"])
    person = Player(pk=number + 1, public_id=public_id, name=f"Player {number}")
    level = chance.choice(LEVELS)
    player, bot = chance.choice([(person, ""), (None, level), (person, level)])
    return Seat(number=number, player=player, bot=bot)


def described(table):
    return [
        {
            "player": {
                "taken": True,
                "id": seat.player and seat.player.public_id,
                "name": seat.player and seat.player.name,
                "bot": seat.bot or None,
            },
            "face": int(re.search(r'data-face="(\d+)"', seat_face(seat))[1]),
            "name": seat_name(seat),
        }
        for seat in table
    ]


chance = Random(1)
tables = [[random_seat(chance, number) for number in range(8)] for _ in range(100)]
tables += [[Seat(number=number, bot=level) for number in range(8)] for level in LEVELS]
print(json.dumps(list(map(described, tables))))
