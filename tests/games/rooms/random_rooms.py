"""Rooms of every kind, driven by random messages from anyone."""

from functools import partial
from typing import get_args

from dominoes_site.play.consumers import action_for
from games.engine.shuffle import commitment_to
from games.protocol.incoming import MessageType, parse_message
from games.rooms import admissions, playing, seating
from games.rooms.seats import Person
from games.storage import opening
from games.storage.commit import RoomAction, commit
from tests.support.tables import guest, member, paired_room

_SHORT_GAMES = [
    ("fives", 2, {"rounds": 1}),
    ("draw", 2, {"rounds": 2, "hand": 3}),
    ("fives", 3, {"rounds": 1}),
    ("block", 3, {"rounds": 2, "hand": 3}),
    ("block", 4, {"teams": True, "rounds": 2, "hand": 3}),
    ("mexican_train", 5, {"hand": 3, "last_engine": 11}),
]
TO_THE_ROOM = [name for name in get_args(MessageType) if name not in ("chat", "report", "attention", "ping")]
_SETBACKS = ("resign", "leave", "call_off", "claim", "remove", "finish", "setup")
_WEIGHTS = {"ready": 12, "move": 12, "resume": 3, **dict.fromkeys(_SETBACKS, 0.15)}


def messages_of(message_type, room):
    """Enough messages of a type that one is sound if any is."""
    seats = range(len(room.seats))
    fields = {
        "ready": [{"commitment": commitment_to(room.next_secret), "nonce": "ab"}],
        "ready_ahead": [{"commitment": commitment_to(room.next_secret), "nonce": "cd"}],
        "move": [{"seq": room.match.seq, "move": move} for move in room.match.legal or ["pass"]],
        "swap": [{"seats": [0, seat]} for seat in seats],
        "setup": [{}, {"seats": len(seats) + 1}],
        "answer": [{"id": asked.person.public_id, "yes": yes} for asked in room.setup.requests for yes in (True, False)]
        or [{"id": "nobody", "yes": True}],
        "add_bot": [{"seat": seat, "level": "easy"} for seat in seats],
        **{name: [{"seat": seat} for seat in seats] for name in ("sit", "remove", "replace")},
    }
    return [{"type": message_type, **each} for each in fields.get(message_type, [{}])]


def as_action(message, player_id):
    return action_for(parse_message(message), player_id)


def random_room(chance, **choices):
    """The room, and the people who may come to it."""
    variant, seats, options = chance.choice(_SHORT_GAMES)
    name = f"{chance.getrandbits(40):x}"
    are_members = chance.random() < 0.5
    people = [member(f"{name} {number}") if are_members else guest() for number in range(seats + 1)]
    choices = {"turn_seconds": chance.choice([None, 30]), **choices}
    company = chance.choice([{}, {}, {"bots": ["easy"]}, {"invited": people[1]}])
    if seats == 2 and chance.random() < 0.4:
        return paired_room(*people[:2], variant=variant, options=options, **choices), people
    return opening.open_room(people[0], variant, seats=seats, options=options, **company, **choices), people


def wander(room, people, chance, fake_clock, types, steps=100):
    """Yield the room whenever something random changes it: someone joins or sends a message, or time passes."""
    for _ in range(steps):
        player, roll = chance.choice(people), chance.random()
        if roll < 0.1:
            fake_clock.advance(chance.choice([1, 31, 121] if room.setup.turn_seconds else [121, 31 * 24 * 3600]))
            action = playing.meet_deadline if room.is_under_way else None
        elif roll < 0.4 and room.is_unstarted:
            action = partial(seating.join, person=Person.of(player))
        elif roll < 0.14:
            owner_id = chance.choice([None, *room.player_ids])
            action = partial(admissions.ask, person=Person.of(player), owner_id=owner_id)
        elif room.bot_to_move and roll < 0.6:
            action = partial(playing.bot_move, seq=room.match.seq, text=room.match.legal[0])
        else:
            weights = [_WEIGHTS.get(name, 1) for name in types]
            message = chance.choice(messages_of(chance.choices(types, weights)[0], room))
            if message["type"] == "move":
                player = next((each for each in people if room.seat_of(each.pk) == room.match.turn), player)
            action = as_action(message, player.pk)
        (result,) = commit([RoomAction(room.id, action or (lambda latest: latest))], {room.id: room}.get)
        assert result.room, "an action failed"
        if roll < 0.1 or result.room.rev > room.rev:
            room = result.room
            yield room
