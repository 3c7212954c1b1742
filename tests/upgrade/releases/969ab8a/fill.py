"""Fills the released version's database. It runs inside that version, so its imports must stay as they are.

Prints the cast: each person's ways in, and each room's code and people.
"""

import json
import secrets
from random import Random

from django.contrib.sessions.models import Session
from django.test import Client

from dominoes_site.accounts import blocks
from dominoes_site.accounts.deletion import delete_player
from dominoes_site.accounts.models import Token
from games import clock
from games.live import chat, downtime, leaving, opening, rooms, timing
from games.live.store import load_room
from games.models import ChatLine, Room
from tests.support.tables import act, dealt, guest, member, moved, seated, started

PASSWORD = "double six 66"
MADE_AT = 1_736_942_400_000
DAY = 24 * 60 * 60

chance = Random(1)
secrets.token_hex = lambda size: chance.randbytes(size).hex()
clock.now = lambda: MADE_AT
# Half a minute would make the tests race the server.
timing.PAIRED_SHOW_UP = clock.DAY


def after(room, moves):
    for _ in range(moves):
        room = moved(room, min(room.match.legal))
    return room


def round_played(room):
    while room.match.legal:
        room = after(room, 1)
    return room


def finished(room):
    while room.match.phase != "finished":
        room = round_played(dealt(room))
    return room


def in_last_round(room):
    """No secret is left to draw, so every version must play it to the same end."""
    while True:
        match = room.match
        while match.legal:
            match = match.play(min(match.legal))
        if match.phase == "finished":
            return after(room, (match.seq - room.match.seq) // 2)
        room = dealt(round_played(room))


def persons_turn(room):
    while room.bot_to_move:
        room = after(room, 1)
    return room


def cookie_of(player):
    client = Client()
    client.force_login(player)
    return client.cookies["sessionid"].value


ada = member("Ada", PASSWORD, email="ada@example.org", wants_turn_emails=True)
bo, cy = member("Bo", PASSWORD), member("Íñigo 🎲", PASSWORD, language="es")
operator = member("Operator", PASSWORD, is_staff=True, is_superuser=True)
gus, hal, gone = guest("Gus"), guest("Hal"), member("Gone")
four, one_round = [ada, bo, cy, gus], {"rounds": 1}
partners = {"teams": True, "winner_leads": True}
small_train = {"set": 6, "first_engine": 2}

over = {
    "rated": finished(started([ada, bo], "fives", options=one_round, turn_seconds=DAY)),
    "with_a_guest": finished(started([gus, ada], "fives", options=one_round)),
    "house_partners": finished(started(four, "block", options={"teams": True, "target": 30, "spinners": "first"})),
    "train": finished(started([hal, cy], "mexican_train", options=small_train)),
    "against_a_bot": finished(started([gus], "draw", options=one_round, bots=["easy"])),
    "resigned": act(after(started([bo, cy], "draw", turn_seconds=DAY), 5), leaving.resign, cy),
    "stand_in": finished(act(after(started([ada, gus, hal], "fives", options=one_round), 4), leaving.resign, hal)),
    "deleted_rival": act(after(started([bo, gone], "block"), 3), leaving.resign, bo),
    "called_off": act(seated([hal], seats=2), leaving.call_off, hal),
}
ending_known = {
    "draw": in_last_round(started([ada, gus], "draw")),
    "fives_rated": in_last_round(started([bo, ada], "fives", options=one_round, turn_seconds=DAY)),
    "block_rated": in_last_round(started([cy, bo], "block", turn_seconds=DAY)),
    "partners": in_last_round(started(four, "block", options=partners)),
    "between_rounds": round_played(started([cy, hal, gus], "mexican_train", options=small_train, turn_seconds=DAY)),
}
ending_open = {
    "fives": after(started([gus, bo], "fives", public=True), 7),
    "mexican_train": after(started([ada, cy], "mexican_train", options={"first_engine": 6}), 20),
    "with_a_bot": persons_turn(after(started([hal], "draw", bots=["medium"], turn_seconds=DAY), 4)),
}
offer = act(over["rated"], opening.offer_rematch, bo).setup.rematch
waiting = {
    "paired": rooms.open_room(cy, "fives", options=one_round, turn_seconds=DAY, opponent=ada),
    "challenge": rooms.open_room(bo, "block", options=one_round, invited=cy),
    "rematch": load_room(Room.objects.get(code=offer["code"]).pk),
    "vote": act(after(started([hal, bo], "draw"), 2), leaving.call_off, hal),
}

table = ending_known["partners"]
for speaker, text in [(ada, "Good luck"), (cy, "¿Seguimos mañana? 🙂"), (gus, "You'll lose; 100%"), (hal, "Watching")]:
    chat.say(table, speaker.pk, text)
chat.report(table, ada.pk, ChatLine.objects.get(author=gus).pk)
blocks.block(cy, gus.public_id)
delete_player(gone)
downtime.pulse()

people = {
    player.name: {"id": player.public_id, "token": Token.issue(player, "Bot"), "cookie": cookie_of(player)}
    for player in [*four, hal, operator]
}
# The tests must outlive a session's year.
Session.objects.update(expire_date=clock.as_datetime(MADE_AT + 200 * 365 * clock.DAY))
groups = {"over": over, "ending_known": ending_known, "ending_open": ending_open, "waiting": waiting}
cast = {
    "password": PASSWORD,
    "made_at": MADE_AT,
    "people": people,
    "rooms": {
        name: {
            "code": room.code,
            "group": group,
            "people": [who.name for seat in room.seats if (who := seat.person or seat.invited) and who.name in people],
        }
        for group, named in groups.items()
        for name, room in named.items()
    },
}
print(json.dumps(cast))
