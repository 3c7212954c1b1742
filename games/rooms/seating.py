"""Actions of the waiting room, before the first deal."""

from django.utils.translation import gettext_lazy as _

from games.engine.match import Match
from games.refusals import Refusal
from games.rooms.choices import preset_key, settle_rules
from games.rooms.events import SeatsChanged
from games.rooms.permissions import permit
from games.rooms.state import Person, RoomState, SeatState


def join(room: RoomState, person: Person) -> RoomState:
    """Take the seat that is kept for this person, else the lowest free one."""
    if room.seat_of(person.id) is not None:
        return room
    if room.match.phase == "finished" and not room.match.rounds:
        raise Refusal("closed", _("This room was cancelled, or has expired."))
    if person.id in room.setup.barred:
        raise Refusal("forbidden", _("The host has removed you from this room."))
    number = room.seat_kept_for(person.id)
    if number is None:
        number = next((number for number, seat in enumerate(room.seats) if seat.is_free), None)
    if number is None:
        raise Refusal("full", _("Every seat is taken, but you may watch."))
    return room.occupy(number, room.seats[number]._replace(person=person, invited=None))


def decline(room: RoomState, player_id: int) -> RoomState:
    number = room.seat_kept_for(player_id)
    if number is None:
        return room
    return room.stop("called_off") if len(room.seats) == 2 else room.occupy(number, SeatState())


def leave(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "leave")
    if seat == room.setup.host_seat or not room.policy.may_leave:
        return room.stop("called_off")
    return room.occupy(seat, SeatState())


def sit(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = permit(room, player_id, "sit")
    if target == seat:
        return room
    other = _seat_at(room, target)
    if other.person or other.invited:
        raise Refusal("illegal", _("That seat is taken."))
    if seat == room.setup.host_seat:
        room = room.change_setup(host_seat=target)
    return room.with_seat(target, room.seats[seat]).with_seat(seat, other).noting(SeatsChanged())


def add_bot(room: RoomState, player_id: int | None, target: int, level: str) -> RoomState:
    permit(room, player_id, "add_bot")
    if _seat_at(room, target).person:
        raise Refusal("illegal", _("That seat is taken."))
    return room.occupy(target, SeatState(bot=level))


def remove(room: RoomState, player_id: int | None, target: int) -> RoomState:
    if target == permit(room, player_id, "remove"):
        raise Refusal("illegal", _("The host cannot be removed. Cancel the room instead."))
    seat = _seat_at(room, target)
    if seat.person:
        room = room.change_setup(barred=[*room.setup.barred, seat.person.id])
    return room if seat.is_free else room.occupy(target, SeatState())


def start(room: RoomState, player_id: int | None) -> RoomState:
    """Drop the empty seats. Options that the host did not name follow the new number of seats."""
    permit(room, player_id, "start")
    seats = tuple(seat for seat in room.seats if seat.is_taken)
    if len(seats) == len(room.seats):
        return room
    rules = settle_rules(room.match.rules.variant, len(seats), room.setup.chosen_options)
    host_seat = sum(seat.is_taken for seat in room.seats[: room.setup.host_seat])
    room = room.without_invitations()._replace(seats=seats, match=Match(rules))
    return room.change_setup(host_seat=host_seat, preset=preset_key(rules)).noting(SeatsChanged())


def reseat(room: RoomState, player_id: int, person: Person) -> RoomState:
    """Give a player's seat to `person`: themselves under a new name, or the account that a guest has logged in to."""
    is_new_here = person.id != player_id
    if is_new_here and (room.seat_of(person.id) is not None or room.seat_kept_for(person.id) is not None):
        return room
    if (seat := room.seat_of(player_id)) is not None:
        return room.occupy(seat, room.seats[seat]._replace(person=person))
    if (seat := room.seat_kept_for(player_id)) is not None:
        return room.occupy(seat, room.seats[seat]._replace(invited=person))
    return room


def _seat_at(room: RoomState, number: int) -> SeatState:
    if number not in range(len(room.seats)):
        raise Refusal("illegal", _("This table has no such seat."))
    return room.seats[number]
