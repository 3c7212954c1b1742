"""Actions that take someone out of a match: resigning, calling off, claiming, and bots standing in."""

from django.utils.translation import gettext_lazy as _

from games.engine.match import EndReason
from games.refusals import Refusal
from games.rooms import seating
from games.rooms.events import BotStoodIn, SeatsChanged
from games.rooms.permissions import permit
from games.rooms.state import RoomState

STAND_IN_LEVEL = "medium"
CALL_OFF = "call_off"


def resign(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "resign")
    if room.is_unstarted:
        return (call_off if len(room.seats) == 2 else seating.leave)(room, player_id)
    return room if room.seats[seat].bot else give_up(room, seat, "resigned")


def give_up(room: RoomState, seat: int, reason: EndReason) -> RoomState:
    if room.has_stand_ins and room.people_playing(but=seat):
        return _stand_in(room, seat)
    return room.stop(reason, seat)


def call_off(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "call_off")
    if room.is_unstarted:
        return room.stop("called_off")
    room = _vote(room, seat, CALL_OFF)
    return room.stop("called_off") if _all_vote(room, room.people_playing(), CALL_OFF) else room


def replace(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = permit(room, player_id, "replace")
    if target not in room.people_playing(but=seat):
        raise Refusal("illegal", _("No other person is playing in that seat."))
    room = _vote(room, seat, str(target))
    return _stand_in(room, target) if _all_vote(room, room.people_playing(but=target), str(target)) else room


def withdraw(room: RoomState, player_id: int | None) -> RoomState:
    return _vote(room, permit(room, player_id, "withdraw"), "")


def take_back(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "take_back")
    if not room.seats[seat].bot:
        return room
    return room.change_seat(seat, bot="", timeouts=0).with_match(room.match.note("return", seat)).noting(SeatsChanged())


def claim(room: RoomState, player_id: int | None) -> RoomState:
    permit(room, player_id, "claim")
    return room.stop("abandoned", room.awaited[0])


def _vote(room: RoomState, seat: int, vote: str) -> RoomState:
    return room if room.seats[seat].vote == vote else room.change_seat(seat, vote=vote)


def _all_vote(room: RoomState, voters: list[int], vote: str) -> bool:
    return all(room.seats[seat].vote == vote for seat in voters)


def _stand_in(room: RoomState, target: int) -> RoomState:
    """Votes lapse, since they were cast at a different table."""
    room = room.change_every_seat(vote="").with_match(room.match.note("takeover", target))
    nonce = room.seats[target].nonce if room.match.phase == "playing" else None
    room = room.change_seat(target, bot=STAND_IN_LEVEL, was_replaced=True, timeouts=0, nonce=nonce)
    return room.noting(BotStoodIn(target))
