"""Seat requests. A latecomer needs the host's yes. Someone who says that a guest's seat is theirs needs everyone's.

Whoever is let in sits down only between rounds, so that nobody can see another player's hand by asking for it.
"""

from typing import Literal

from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.refusals import Refusal
from games.engine.catalog import can_play
from games.rooms import seating, voting
from games.rooms.events import SeatGivenAway, SeatsChanged
from games.rooms.kinds import IsAway
from games.rooms.permissions import permit
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.setup import VOUCHED
from games.rooms.state import RoomState

MOST_REQUESTS = 12

# How a latecomer would come in: before the first deal, in a bot's place between rounds, or by starting again.
Opening = Literal["now", "next_round", "restart"]


def opening(room: RoomState) -> Opening | None:
    """How a latecomer could come in. None if they could only watch, or need not ask because a seat is free."""
    if room.match.phase == "finished" or room.setup.is_rated or not room.policy.may_arrange:
        return None
    has_bot = _bots_seat(room) is not None
    if room.is_unstarted:
        return "now" if (has_bot or may_grow(room)) and not any(seat.is_free for seat in room.seats) else None
    if has_bot:
        return None if _is_last_round(room) else "next_round"
    # Later than this, starting again would throw away scores that people care about.
    has_just_begun = not room.match.pad and room.match.rules.rounds != 1
    # Starting again opens a new room, in which a guest could no longer take back a seat that was given away.
    return "restart" if has_just_begun and may_grow(room) and not room.was_vouched_for else None


def may_grow(room: RoomState) -> bool:
    return can_play(room.match.rules.variant, len(room.seats) + 1, room.setup.chosen_options)


def _is_last_round(room: RoomState) -> bool:
    return 0 < len(room.match.rounds) == room.match.rules.rounds


def reclaimable(room: RoomState) -> list[int]:
    """The guests' seats that may be asked for. A deal must be still to come, and another player there to vouch."""
    if room.match.phase == "finished" or not room.policy.may_arrange or _is_last_round(room):
        return []
    promised = {request.owner_id for request in room.setup.requests if request.is_granted}
    return [
        number
        for number, seat in enumerate(room.seats)
        if seat.person and seat.person.is_guest and seat.person.id not in promised and not seat.lent_by
        if room.people_playing(but=number)
    ]


def reclaimable_guest(room: RoomState, public_id: str) -> Person:
    for seat in reclaimable(room):
        if (guest := room.seats[seat].person) and guest.public_id == public_id:
            return guest
    raise _not_reclaimable()


def _not_reclaimable() -> Refusal:
    return Refusal("illegal", _("That seat cannot be asked for. If it is an account’s, log in."))


def ask(room: RoomState, person: Person, owner_id: int | None = None) -> RoomState:
    """Ask for any seat or, with `owner_id`, for that of the guest whom this person says they are."""
    if room.has_place_for(person.id):
        raise Refusal("illegal", _("You already have a seat at this table."))
    if person.id in room.setup.barred:
        raise seating.not_welcome()
    earlier = room.request_of(person.id)
    if earlier and earlier.owner_id == owner_id and not earlier.is_refused:
        return room
    if owner_id is None and opening(room) is None:
        raise Refusal("full", _("Every seat is taken, but you may watch."))
    if owner_id is not None and room.seat_of(owner_id) not in reclaimable(room):
        raise _not_reclaimable()
    others = [request for request in room.setup.requests if request is not earlier]
    # When the list is full, drop the oldest request that is not granted, so that a crowd cannot lock a friend out.
    others.sort(key=lambda request: request.is_granted)
    return room.change_setup(requests=(*others, SeatRequest(person, owner_id))[-MOST_REQUESTS:])


def take_back_request(room: RoomState, player_id: int | None) -> RoomState:
    request = room.request_of(player_id)
    return _replacing(room, request, None) if request and not request.is_refused else room


def answerable(room: RoomState, player_id: int | None, public_id: str) -> SeatRequest:
    seat = permit(room, player_id, "answer")
    for request in room.requests_answerable_by(seat):
        if request.person.public_id == public_id:
            return request
    raise Refusal("illegal", _("That person is not waiting for your answer."))


def answer(room: RoomState, player_id: int, request: SeatRequest, is_yes: bool) -> RoomState:
    if not is_yes:
        return _replacing(room, request, request._replace(is_refused=True, is_granted=False))
    if player_id in request.agreed:
        return room
    return _replacing(room, request, request._replace(agreed=(*request.agreed, player_id)))


def admit(room: RoomState, is_away: IsAway) -> RoomState:
    """Drop the requests that no longer make sense, and seat those who were accepted and are still there."""
    for request in room.setup.requests:
        if _is_newly_contested(request, is_away):
            room = _replacing(room, request, request._replace(is_contested=True))
    for request in room.setup.requests:
        if _has_lapsed(room, request):
            room = _replacing(room, request, None)
        elif request.is_granted or not (request.is_refused or is_away(request.person.id)):
            room = _let_in(room, request) if request.owner_id is None else _vouch_for(room, request)
    return room


def refuse_promise_of_seat(room: RoomState, player_id: int | None) -> RoomState:
    """Cancel a granted request for this guest's seat, because the guest has come back before the round ended."""
    for request in room.setup.requests:
        if request.is_granted and request.owner_id == player_id:
            room = answer(room, player_id or 0, request, is_yes=False)
    return room


def take_back_lent_seat(room: RoomState, player_id: int | None) -> RoomState:
    number = room.seat_lent_by(player_id)
    if number is None:
        return room
    room = _sit_down(room, number, room.seats[number].lent_by, None)
    return room.with_match(room.match.note("return", number)) if room.match.rounds else room


def give_up_lent_seat(room: RoomState, player_id: int) -> RoomState:
    number = room.seat_lent_by(player_id)
    return room if number is None else room.change_seat(number, lent_by=None).noting(SeatsChanged())


def as_one_person(room: RoomState, guest_id: int, heir_id: int) -> RoomState:
    """Leave one place to a guest and the account that it is merged into. Two seats in play stay as they are."""
    seat = room.seat_of(guest_id)
    if seat is not None and seat == room.seat_lent_by(heir_id):
        return take_back_lent_seat(room, heir_id)
    if seat is None:
        number = room.seat_kept_for(guest_id)
        return give_up_lent_seat(room, guest_id) if number is None else room.occupy(number, SeatState())
    return seating.leave(room, guest_id) if room.is_unstarted and seat != room.setup.host_seat else room


def note_device_let_in(room: RoomState, player_id: int) -> RoomState:
    number = room.seat_of(player_id)
    return room if number is None else room.change_seat(number, let_in_at=clock.now())


def _has_lapsed(room: RoomState, request: SeatRequest) -> bool:
    if room.match.phase == "finished" or room.seat_of(request.person.id) is not None:
        return True
    if request.is_refused:
        return False
    if request.is_granted:
        guests = [seat.person.id for seat in room.seats if seat.person and seat.person.is_guest]
        return request.owner_id not in guests or _is_last_round(room)
    if request.owner_id is not None:
        return room.seat_of(request.owner_id) not in reclaimable(room)
    return opening(room) is None


def _is_newly_contested(request: SeatRequest, is_away: IsAway) -> bool:
    is_settled = request.is_refused or request.is_contested or request.is_granted
    return not (request.owner_id is None or is_settled or is_away(request.owner_id))


def _let_in(room: RoomState, request: SeatRequest) -> RoomState:
    seat, newcomer = _bots_seat(room), SeatState(person=request.person)
    if not request.agreed or room.match.phase != "waiting" or (seat is None and not room.is_unstarted):
        return room
    room = _replacing(room, request, None)
    if seat is None:
        seat, room = len(room.seats), seating.with_one_more_seat(room)
    if room.is_unstarted:
        return room.occupy(seat, newcomer)
    return room.change_every_seat(vote="").occupy(seat, newcomer).with_match(room.match.note("arrival", seat))


def _vouch_for(room: RoomState, request: SeatRequest) -> RoomState:
    """Give a guest's seat away once all agree. A bot finishes the round, so that the guest's hand stays hidden."""
    number = room.seat_of(request.owner_id)
    if request.owner_id is None or number is None or not (request.is_granted or _all_have_agreed(room, request)):
        return room
    seat = room.seats[number]
    if not request.is_granted:
        room = room.noting(SeatGivenAway(request.owner_id))
    if room.match.phase == "waiting":
        room = _sit_down(_replacing(room, request, None), number, request.person, seat.person)
        return room.with_match(room.match.note("arrival", number)) if room.match.rounds else room
    if request.is_granted:
        return room
    room = _replacing(room, request, request._replace(is_granted=True)).change_setup(uncounted=VOUCHED)
    # The guest did not walk out, so the seat is not marked as replaced.
    return room if seat.bot else voting.stand_in(room, number).change_seat(number, was_replaced=False)


def _all_have_agreed(room: RoomState, request: SeatRequest) -> bool:
    """A guest whose own seat is being asked for, with someone's yes, has lost their cookie and is not waited for."""
    vouched = [other for other in room.setup.requests if other.agreed and not other.is_refused]
    lost = {other.owner_id for other in vouched if not other.is_contested}
    people = [(seat.person.id, seat.bot) for seat in room.seats if seat.person]
    voters = [person for person, bot in people if person not in lost and (not bot or person == request.owner_id)]
    return bool(voters) and set(voters) <= set(request.agreed)


def _sit_down(room: RoomState, number: int, person: Person | None, lent_by: Person | None) -> RoomState:
    """Open votes are dropped, because the people at the table have changed."""
    old = room.seats[number]
    seat = SeatState(person, series_wins=old.series_wins, was_replaced=old.was_replaced, lent_by=lent_by)
    return room.change_every_seat(vote="").occupy(number, seat)


def _bots_seat(room: RoomState) -> int | None:
    return next((number for number, seat in enumerate(room.seats) if seat.bot and not seat.person), None)


def _replacing(room: RoomState, old: SeatRequest, new: SeatRequest | None) -> RoomState:
    requests = [new if request == old else request for request in room.setup.requests]
    return room.change_setup(requests=tuple(request for request in requests if request))
