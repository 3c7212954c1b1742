"""Actions that take someone out of a match: resigning, calling off, claiming, and bots standing in."""

from django.utils.translation import gettext_lazy as _

from games import clock
from games.engine.match import EndReason
from games.live import seating, timing
from games.live.state import RoomState
from games.refusals import Refusal

STAND_IN_LEVEL = "medium"
CALL_OFF = "call_off"


def resign(room: RoomState, player_id: int | None) -> RoomState:
    if room.is_unstarted:
        return (call_off if len(room.seats) == 2 else seating.leave)(room, player_id)
    seat = _seat_in_play(room, player_id)
    return room if room.seats[seat].bot else give_up(room, seat, "resigned")


def give_up(room: RoomState, seat: int, reason: EndReason) -> RoomState:
    if _allows_stand_ins(room) and _people_playing(room, but=seat):
        return _count_votes(_stand_in(room, seat))
    return room.with_match(room.match.stop(reason, seat))


def call_off(room: RoomState, player_id: int | None) -> RoomState:
    if room.is_unstarted:
        if room.require_seat(player_id) != room.setup.host_seat and len(room.seats) > 2:
            raise Refusal("illegal", _("Only the host can cancel this room. You may leave it."))
        return room.with_match(room.match.stop("called_off"))
    seat = _seat_in_play(room, player_id)
    if room.setup.is_rated:
        raise Refusal("illegal", _("A rated match cannot be called off once it has begun."))
    return _vote(room, seat, CALL_OFF)


def replace(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = _seat_in_play(room, player_id)
    if not _allows_stand_ins(room):
        raise Refusal("illegal", _("A bot can stand in only at an unrated table of three or more."))
    if target not in _people_playing(room, but=seat):
        raise Refusal("illegal", _("No other person is playing in that seat."))
    return _vote(room, seat, str(target))


def withdraw(room: RoomState, player_id: int | None) -> RoomState:
    seat = room.require_seat(player_id)
    return room.change_seat(seat, vote="") if room.seats[seat].vote else room


def take_back(room: RoomState, player_id: int | None) -> RoomState:
    seat = _seat_in_play(room, player_id)
    if not room.seats[seat].bot:
        return room
    return room.change_seat(seat, bot="", timeouts=0).with_match(room.match.note("return", seat))


def claim(room: RoomState, player_id: int | None) -> RoomState:
    seat = _seat_in_play(room, player_id)
    match, allowed_at = room.match, timing.claim_at(room)
    if allowed_at is None or clock.now() < allowed_at:
        raise Refusal("illegal", _("A win can be claimed only after a week of silence in a match with no clock."))
    unready = [number for number, other in enumerate(room.seats) if not other.is_ready]
    awaited = unready if match.turn is None else [match.turn]
    if room.seats[seat].bot or not set(awaited).isdisjoint(match.rules.side_of[seat]):
        raise Refusal("illegal", _("The table is waiting for your side, so you cannot claim the win."))
    return room.with_match(match.stop("abandoned", awaited[0]))


def _seat_in_play(room: RoomState, player_id: int | None) -> int:
    seat = room.require_seat(player_id)
    if room.match.phase == "finished":
        raise Refusal("illegal", _("The match is over."))
    if room.is_unstarted:
        raise Refusal("illegal", _("The match has not begun."))
    return seat


def _allows_stand_ins(room: RoomState) -> bool:
    return len(room.seats) > 2 and not room.setup.is_rated


def _people_playing(room: RoomState, but: int | None = None) -> list[int]:
    return [number for number, seat in enumerate(room.seats) if seat.is_played_by_person and number != but]


def _vote(room: RoomState, seat: int, vote: str) -> RoomState:
    if room.seats[seat].bot:
        raise Refusal("illegal", _("A bot is playing for you. Take your seat back first."))
    return room if room.seats[seat].vote == vote else _count_votes(room.change_seat(seat, vote=vote))


def _count_votes(room: RoomState) -> RoomState:
    people = _people_playing(room)
    if all(room.seats[seat].vote == CALL_OFF for seat in people):
        return room.with_match(room.match.stop("called_off"))
    for target in people:
        others = _people_playing(room, but=target)
        if others and all(room.seats[seat].vote == str(target) for seat in others):
            return _stand_in(room, target)
    return room


def _stand_in(room: RoomState, target: int) -> RoomState:
    seats = tuple(seat._replace(vote="") if seat.vote == str(target) else seat for seat in room.seats)
    room = room._replace(seats=seats, match=room.match.note("takeover", target))
    nonce = room.seats[target].nonce if room.match.phase == "playing" else None
    return room.change_seat(target, bot=STAND_IN_LEVEL, was_replaced=True, timeouts=0, vote="", nonce=nonce)
