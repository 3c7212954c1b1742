"""Actions that take someone out of a match, or bring them back: resigning, claiming, and taking a seat back."""

from games.engine.match import EndReason
from games.rooms import admissions, seating, voting
from games.rooms.events import SeatsChanged
from games.rooms.permissions import permit
from games.rooms.state import RoomState


def resign(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "resign")
    if room.is_unstarted:
        leave = voting.call_off if len(room.seats) == 2 else seating.leave
        return room.kind.resign_before_deal(room, seat) or leave(room, player_id)
    return room if room.seats[seat].bot else give_up(room, seat, "resigned")


def give_up(room: RoomState, seat: int, reason: EndReason) -> RoomState:
    if room.has_stand_ins and room.people_playing(but=seat):
        return voting.stand_in(room, seat)
    return room.stop(reason, seat)


def take_back(room: RoomState, player_id: int | None) -> RoomState:
    if room.may_take_back_lent_seat(player_id):
        return admissions.take_back_lent_seat(room, player_id)
    seat = permit(room, player_id, "take_back")
    room = admissions.refuse_promise_of_seat(room, player_id)
    if not room.seats[seat].bot:
        return room
    return room.change_seat(seat, bot="", timeouts=0).with_match(room.match.note("return", seat), SeatsChanged())


def claim(room: RoomState, player_id: int | None) -> RoomState:
    permit(room, player_id, "claim")
    return claimed(room)


def claimed(room: RoomState) -> RoomState:
    return room.stop("abandoned", room.awaited[0])
