"""What a table tells those who are not looking at it. Each message is checked against the room as it is sent."""

import math
from typing import cast

from django.db.models import F
from django.utils.translation import gettext, ngettext

from games.base import clock
from games.models import PlayerBlock
from games.notices.outbox import job
from games.notices.push import subscriptions
from games.notices.push.sending import QUEUE, Message, Notice, notice
from games.queries.lobby import kept_seats, open_seats
from games.rooms import events, timing, voting
from games.rooms.events import Listeners, RoomEvent
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage.loading import load_room
from games.storage.process import this_process
from games.words.labels import DAY_SECONDS, clock_label

HOUR = 60 * clock.MINUTE
WARNING = 4 * HOUR
# Someone who goes this soon after their turn began may never have seen it. A dead link takes a minute to notice.
UNSEEN_FOR = 2 * clock.MINUTE
# Time to come back from a reload, or from a glance at another tab.
GRACE = 5 * clock.SECOND


def listen(listeners: Listeners[None]) -> None:
    listeners.subscribe(_on_turn, events.TurnBegan, events.Resumed)
    listeners.subscribe(_set_alarm, events.TurnBegan, events.Resumed, events.SeatsChanged, events.SeatTaken)
    listeners.subscribe(_on_round_ended, events.RoundEnded)
    listeners.subscribe(_on_seat_taken, events.SeatTaken)
    listeners.subscribe(_on_invited, events.Invited)
    listeners.subscribe(_on_voted, events.Voted)


def _on_turn(room: RoomState, event: RoomEvent) -> None:
    if player_id := _player_on_turn(room):
        _tell(room, player_id, your_turn)


def _on_round_ended(room: RoomState, event: RoomEvent) -> None:
    for player_id in _players_not_ready(room):
        _tell(room, player_id, round_is_over)


def _on_seat_taken(room: RoomState, event: events.SeatTaken) -> None:
    """The host hears of each arrival, and the others of the one that fills the table."""
    seat = room.seat_of(event.player_id)
    # A seat that is ready already has only passed from a guest to their account.
    if not room.is_unstarted or seat is None or room.seats[seat].is_ready:
        return
    for number in room.people_playing(but=seat):
        if (person := room.seats[number].person) and (number == room.setup.host_seat or _is_full(room)):
            _tell(room, person.id, sat_down, newcomer_id=event.player_id)


def _on_invited(room: RoomState, event: events.Invited) -> None:
    _tell(room, event.player_id, invited)


def _on_voted(room: RoomState, event: RoomEvent) -> None:
    """Only the first vote to resume is news."""
    if len(_resumers(room)) == 1:
        for player_id in _players_to_resume(room):
            _tell(room, player_id, asked_to_resume)


def may_have_missed_turn(room: RoomState, player_id: int, looked_since: int) -> bool:
    """For someone who stops looking: whether their turn has just begun, and nothing was sent since they were there."""
    return leaves_turn_behind(room, player_id, looked_since) and room.active_at > clock.now() - UNSEEN_FOR


def leaves_turn_behind(room: RoomState, player_id: int, looked_since: int) -> bool:
    """For someone who stops looking: whether their turn began while they were there, and they have not touched it."""
    if _player_on_turn(room) != player_id or room.active_at < looked_since:
        return False
    has_begun_to_play = room.match.rounds[-1].movers[-1:] == (room.match.turn,)
    # Against bots alone it is always the turn of whoever leaves, and with no clock nothing is lost.
    is_waited_for = len(room.people_playing()) > 1 or bool(room.setup.turn_seconds)
    return is_waited_for and not has_begun_to_play


def tell_of_missed_turn(room: RoomState, player_id: int) -> None:
    your_turn.send(player_id, topic_of(room), delay=GRACE, room_id=room.id)


def topic_of(room: RoomState) -> str:
    return f"room {room.id}"


def _tell(room: RoomState, player_id: int, news: Notice, **details: int) -> None:
    if not is_looking(room, player_id):
        news.send(player_id, topic_of(room), room_id=room.id, **details)


def _set_alarm(room: RoomState, event: RoomEvent | None = None) -> None:
    """The alarm is set even if the player is looking now, since they may leave without moving."""
    if (room.setup.turn_seconds or 0) < DAY_SECONDS or room.deadline is None:
        return
    player_id, delay = _player_on_turn(room), room.deadline - WARNING - clock.now()
    if player_id and delay > 0 and subscriptions.devices_of(player_id):
        clock_alarm.post(str(room.id), delay=delay, room_id=room.id, player_id=player_id)


def set_alarms_for(player_id: int) -> None:
    """Set the alarms of turns that began before the player subscribed."""
    slow = open_seats(player_id).filter(room__turn_seconds__gte=DAY_SECONDS, room__turn=F("number"))
    soonest = clock.now() + WARNING
    for room_id, deadline in slow.filter(room__deadline__gt=soonest).values_list("room", "room__deadline"):
        delay = cast(int, deadline) - soonest
        clock_alarm.post(str(room_id), delay=delay, room_id=room_id, player_id=player_id)


@job("clock alarm", life=30 * clock.DAY, queue=QUEUE)
def clock_alarm(room_id: int, player_id: int) -> None:
    room = _read(room_id)
    if _player_on_turn(room) != player_id or room.deadline is None:
        return
    if room.deadline - WARNING > clock.now():  # Downtime has put the deadline off.
        _set_alarm(room)
    else:
        _tell(room, player_id, time_is_short)


@notice("your turn")
def your_turn(player_id: int, room_id: int) -> Message | None:
    room = _read(room_id)
    if _player_on_turn(room) != player_id:
        return None
    return _message(room, player_id, gettext("Your turn"))


@notice("time is short")
def time_is_short(player_id: int, room_id: int) -> Message | None:
    room = _read(room_id)
    if _player_on_turn(room) != player_id or room.deadline is None or room.deadline - WARNING > clock.now():
        return None
    hours = max(1, math.ceil((room.deadline - clock.now()) / HOUR))
    title = ngettext("Under %(count)s hour left for your turn", "Under %(count)s hours left for your turn", hours)
    return _message(room, player_id, title % {"count": hours})


@notice("round is over")
def round_is_over(player_id: int, room_id: int) -> Message | None:
    room = _read(room_id)
    if player_id not in _players_not_ready(room):
        return None
    return _message(room, player_id, gettext("The round is over. Ready for the next?"))


@notice("asked to resume")
def asked_to_resume(player_id: int, room_id: int) -> Message | None:
    room = _read(room_id)
    askers = _unblocked(player_id, _resumers(room))
    if not askers or player_id not in _players_to_resume(room):
        return None
    return _message(room, player_id, gettext("%(name)s asks to resume the match") % {"name": askers[0].name})


@notice("sat down")
def sat_down(player_id: int, room_id: int, newcomer_id: int) -> Message | None:
    """It is still news once the tiles are dealt, until someone has moved."""
    room = _read(room_id)
    if room.seat_of(player_id) is None or room.match.phase == "finished" or room.match.seq:
        return None
    for person in _other_people(room, player_id):
        if person.id == newcomer_id:
            return _message(room, player_id, gettext("%(name)s has sat down") % {"name": person.name})
    return None


@notice("invited")
def invited(player_id: int, room_id: int) -> Message | None:
    room = _read(room_id)
    host = room.seats[room.setup.host_seat].person
    if host is None or is_looking(room, player_id) or not kept_seats(player_id).filter(room=room_id).exists():
        return None
    title = gettext("%(name)s offers a rematch") if room.setup.follows_id else gettext("%(name)s challenges you")
    terms = f"{room.title} · {clock_label(room.setup.turn_seconds)}"
    return Message(title % {"name": host.name}, terms, f"/r/{room.code}", room.deadline)


def _message(room: RoomState, player_id: int, title: str) -> Message | None:
    if is_looking(room, player_id):
        return None
    names = [person.name for person in _other_people(room, player_id) if person.name]
    body = game_with(room.title, names)
    return Message(title, body, f"/r/{room.code}", timing.shown_deadline(room))


def game_with(game: str, names: list[str]) -> str:
    return gettext("%(game)s with %(names)s") % {"game": game, "names": ", ".join(names)} if names else game


def _read(room_id: int) -> RoomState:
    return load_room(room_id, this_process().snapshot(room_id))


def is_looking(room: RoomState, player_id: int) -> bool:
    """A finished table shows how its rematch stands, so looking at that counts until the rematch is dealt."""
    looks_at, earlier = this_process().is_looking, room.setup.follows_id
    return looks_at(room.id, player_id) or bool(earlier and not room.match.rounds and looks_at(earlier, player_id))


def _is_full(room: RoomState) -> bool:
    return all(seat.is_taken for seat in room.seats)


def _player_on_turn(room: RoomState) -> int | None:
    turn = room.match.turn
    if turn is None or room.is_adjourned:
        return None
    seat = room.seats[turn]
    return seat.person.id if seat.person and not seat.bot else None


def _players_not_ready(room: RoomState) -> list[int]:
    """A player who sent their nonce in advance need not come back for the deal, so they are left out."""
    if room.match.phase != "waiting" or room.is_adjourned:
        return []
    return [seat.person.id for seat in room.seats if seat.person and not seat.is_ready and seat.nonce_ahead is None]


def _resumers(room: RoomState) -> list[Person]:
    return [seat.person for seat in room.seats if seat.person and seat.vote == voting.RESUME]


def _players_to_resume(room: RoomState) -> list[int]:
    return [seat.person.id for seat in room.seats if seat.person and not seat.bot and seat.vote != voting.RESUME]


def _other_people(room: RoomState, player_id: int) -> list[Person]:
    return _unblocked(player_id, [seat.person for seat in room.seats if seat.person and seat.person.id != player_id])


def _unblocked(reader_id: int, people: list[Person]) -> list[Person]:
    """A name is its owner's own text, so a blocked player's never reaches the reader's screen."""
    blocks = PlayerBlock.objects.filter(blocker=reader_id, blocked__in=[person.id for person in people])
    blocked = set(blocks.values_list("blocked", flat=True))
    return [person for person in people if person.id not in blocked]
