"""Coming to a table: the actions that must ask the database who is welcome."""

from typing import cast

from games.rooms import admissions, seating
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage.rematches import start_again_with
from games.storage.seat_requests import is_blocked_by_host, with_fresh_requests


def join(room: RoomState, person: Person) -> RoomState:
    if room.may_take_back_lent_seat(person.id):
        return admissions.take_back_lent_seat(room, person.id)
    if room.seat_of(person.id) is None:
        _require_welcome(room, person)
    return seating.join(room, person)


def ask(room: RoomState, person: Person, owner_id: int | None = None) -> RoomState:
    _require_welcome(room, person)
    return admissions.ask(room, person, owner_id)


def answer(room: RoomState, player_id: int | None, public_id: str, is_yes: bool) -> RoomState:
    request = admissions.answerable(room, player_id, public_id)
    if is_yes and request.owner_id is None and admissions.opening(room) == "restart":
        room = with_fresh_requests(room)
        standing = room.request_of(request.person.id)
        return start_again_with(room, standing.person) if standing else room
    return admissions.answer(room, cast(int, player_id), request, is_yes)


def _require_welcome(room: RoomState, person: Person) -> None:
    if is_blocked_by_host(room, person.id):
        raise seating.not_welcome()
