"""Driving the write path directly, in tests that have the database and no server."""

from dominoes_site.pairing.kinds import PairedRoom
from dominoes_site.play.consumers import action_for
from games.base import clock
from games.engine.catalog import make_rules
from games.engine.shuffle import commitment_to
from games.models import Player
from games.protocol.incoming import parse_message
from games.rooms import playing
from games.rooms.choices import preset_key
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.storage import deadlines, membership, opening
from games.storage.commit import perform
from games.storage.loading import load_room


def guest(name="Ada"):
    return Player.objects.create_guest(name)


def member(name, password=None, **fields):
    return Player.objects.create_user(name, password, **fields)


def act(room, action, player, *arguments):
    """Commit `action(room, player's id, *arguments)`."""
    return perform(room.id, lambda latest: action(latest, player.pk, *arguments))


def send(room, player, type, **fields):
    """Commit what the room's socket would for this message."""
    return perform(room.id, action_for(parse_message({"type": type, **fields}), player.pk))


def seated(players, variant="fives", **choices):
    """A room with these players in its first seats, not yet dealt."""
    choices.setdefault("seats", len(players) + len(choices.get("bots", ())))
    room = opening.open_room(players[0], variant, **choices)
    for player in players[1:]:
        membership.join(room.code, player)
    return load_room(room.id)


def paired_room(*players, variant="fives", options=None, turn_seconds=30):
    """A room as quick pairing opens it, not yet dealt."""
    rules = make_rules(variant, len(players), options)
    setup = Setup(options or {}, PairedRoom.name, preset=preset_key(rules), turn_seconds=turn_seconds)
    return opening.create_room(setup, rules, [SeatState(Person.of(player)) for player in players])


def dealt(room):
    for player_id in room.player_ids:
        room = perform(room.id, lambda now, me=player_id: playing.ready(now, me, commitment_to(now.next_secret), "ab"))
    return room


def started(players, variant="fives", **choices):
    return dealt(seated(players, variant, **choices))


def moved(room, move=None):
    """Play a move for whoever is on turn, person or bot; by default the first legal one."""
    match = room.match
    move = move or match.legal[0]
    if room.bot_to_move:
        return perform(room.id, lambda now: playing.bot_move(now, match.seq, move))
    return perform(room.id, lambda now: playing.move(now, room.seats[match.turn].person.id, match.seq, move))


def round_played(room):
    while room.match.phase == "playing":
        room = moved(room)
    return room


def finished(room):
    while room.match.phase != "finished":
        room = round_played(dealt(room))
    return room


def due_rooms():
    return [room_id for room_id, _deadline in deadlines.upcoming(clock.now(), clock.now())]
