"""Actions that take someone out of a match, or bring them back: resigning, claiming, and taking a seat back."""

from collections.abc import Sequence

from games.engine.match import EndReason
from games.rooms import admissions, seating, voting, walkovers
from games.rooms.events import SeatsChanged
from games.rooms.permissions import permit
from games.rooms.state import RoomState


def resign(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "resign")
    if room.is_unstarted and room.policy.gives_walkovers:
        return walkovers.concede(room, [seat])
    if room.is_unstarted:
        return (voting.call_off if len(room.seats) == 2 else seating.leave)(room, player_id)
    return room if room.seats[seat].bot else give_up(room, seat, "resigned")


def give_up(room: RoomState, seat: int, reason: EndReason) -> RoomState:
    if room.has_stand_ins and room.people_playing(but=seat):
        return voting.stand_in(room, seat)
    return room.stop(reason, seat)


def retire(room: RoomState, seats: Sequence[int]) -> RoomState:
    """Those who are out of a tournament give up their match in it, and may not take their seats back."""
    people = [person.id for seat in seats if (person := room.seats[seat].person)]
    if room.match.phase == "finished" or set(people) <= set(room.setup.barred):
        return room
    room = room.change_setup(barred=sorted({*room.setup.barred, *people}))
    if room.is_unstarted:
        return walkovers.concede(room, seats)
    for seat in seats:
        if room.is_under_way and not room.seats[seat].bot:
            room = give_up(room, seat, "resigned")
    return room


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
