"""Actions of the waiting room, before the first deal."""

from django.utils.translation import gettext_lazy as _

from games.engine.match import Match
from games.live.opening import preset_key, settle_rules
from games.live.state import Person, RoomState, SeatState
from games.refusals import Refusal


def join(room: RoomState, person: Person) -> RoomState:
    """Take the seat that is kept for this person, else the lowest free one."""
    if room.seat_of(person.id) is not None:
        return room
    if room.match.phase == "finished" and not room.match.rounds:
        raise Refusal("closed", _("This room was cancelled, or has expired."))
    if person.id in room.setup.barred:
        raise Refusal("forbidden", _("The host has removed you from this room."))
    number = _kept_seat(room, person.id)
    if number is None:
        number = next((number for number, seat in enumerate(room.seats) if _is_free(seat)), None)
    if number is None:
        raise Refusal("full", _("Every seat is taken, but you may watch."))
    return room.change_seat(number, person=person, invited=None)


def decline(room: RoomState, player_id: int) -> RoomState:
    number = _kept_seat(room, player_id)
    if number is None:
        return room
    return (
        room.with_match(room.match.stop("called_off")) if len(room.seats) == 2 else room.with_seat(number, SeatState())
    )


def leave(room: RoomState, player_id: int | None) -> RoomState:
    seat = _seat_before_deal(room, player_id)
    if seat == room.setup.host_seat or room.setup.is_paired:
        return room.with_match(room.match.stop("called_off"))
    return room.with_seat(seat, SeatState())


def sit(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = _seat_before_deal(room, player_id)
    if target == seat:
        return room
    other = _seat_at(room, target)
    if other.person or other.invited:
        raise Refusal("illegal", _("That seat is taken."))
    if seat == room.setup.host_seat:
        room = room.change_setup(host_seat=target)
    return room.with_seat(target, room.seats[seat]).with_seat(seat, other)


def add_bot(room: RoomState, player_id: int | None, target: int, level: str) -> RoomState:
    _require_host(room, player_id)
    if _seat_at(room, target).person:
        raise Refusal("illegal", _("That seat is taken."))
    return room.with_seat(target, SeatState(bot=level))


def remove(room: RoomState, player_id: int | None, target: int) -> RoomState:
    _require_host(room, player_id)
    if target == room.setup.host_seat:
        raise Refusal("illegal", _("The host cannot be removed. Cancel the room instead."))
    seat = _seat_at(room, target)
    if seat.person:
        room = room.change_setup(barred=[*room.setup.barred, seat.person.id])
    return room if _is_free(seat) else room.with_seat(target, SeatState())


def start(room: RoomState, player_id: int | None) -> RoomState:
    """Drop the empty seats. Options that the host did not name follow the new number of seats."""
    _require_host(room, player_id)
    seats = tuple(seat for seat in room.seats if seat.is_taken)
    if len(seats) == len(room.seats):
        return room
    if len(seats) < 2:
        raise Refusal("illegal", _("At least two must play. Wait for a friend, or add a bot."))
    if room.match.rules.options.get("teams"):
        raise Refusal("illegal", _("Partners needs four players. Fill the empty seats with bots."))
    rules = settle_rules(room.match.rules.variant, len(seats), room.setup.chosen_options)
    host_seat = sum(seat.is_taken for seat in room.seats[: room.setup.host_seat])
    return room._replace(seats=seats, match=Match(rules)).change_setup(host_seat=host_seat, preset=preset_key(rules))


def reseat(room: RoomState, player_id: int, person: Person) -> RoomState:
    """Give a player's seat to `person`: themselves under a new name, or the account that a guest has logged in to."""
    is_new_here = person.id != player_id
    if is_new_here and (room.seat_of(person.id) is not None or _kept_seat(room, person.id) is not None):
        return room
    if (seat := room.seat_of(player_id)) is not None:
        return room.change_seat(seat, person=person)
    if (seat := _kept_seat(room, player_id)) is not None:
        return room.change_seat(seat, invited=person)
    return room


def _is_free(seat: SeatState) -> bool:
    return not (seat.is_taken or seat.invited)


def _kept_seat(room: RoomState, player_id: int) -> int | None:
    return next(
        (number for number, seat in enumerate(room.seats) if seat.invited and seat.invited.id == player_id), None
    )


def _seat_at(room: RoomState, number: int) -> SeatState:
    if number not in range(len(room.seats)):
        raise Refusal("illegal", _("This table has no such seat."))
    return room.seats[number]


def _seat_before_deal(room: RoomState, player_id: int | None) -> int:
    seat = room.require_seat(player_id)
    if not room.is_unstarted:
        raise Refusal("illegal", _("Seats cannot change once the match has begun."))
    return seat


def _require_host(room: RoomState, player_id: int | None) -> None:
    if _seat_before_deal(room, player_id) != room.setup.host_seat:
        raise Refusal("illegal", _("Only the host can do that."))
