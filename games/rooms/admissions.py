"""People with no seat who ask for one: a latecomer, on the host's yes, and a guest who has lost their cookie.

The second gets a hand that is in play, so everyone else must agree.
"""

from collections.abc import Callable
from typing import Literal

from django.utils.translation import gettext_lazy as _

from games.engine.catalog import can_play
from games.refusals import Refusal
from games.rooms import seating
from games.rooms.permissions import permit
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.state import RoomState

MOST_REQUESTS = 12

# How a latecomer would come in: before the first deal, in a bot's place between rounds, or by starting again.
Opening = Literal["now", "next_round", "restart"]
IsAway = Callable[[int], bool]


def opening(room: RoomState) -> Opening | None:
    """None if a latecomer could only watch, or need not ask because a seat is free."""
    if room.match.phase == "finished" or room.setup.is_rated or not room.policy.may_arrange:
        return None
    has_bot = _bots_seat(room) is not None
    if room.is_unstarted:
        return "now" if (has_bot or may_grow(room)) and not any(seat.is_free for seat in room.seats) else None
    if has_bot:
        is_last_round = len(room.match.rounds) == room.match.rules.rounds
        return None if is_last_round else "next_round"
    # Later than this, starting again would throw away scores that people care about.
    has_just_begun = not room.match.pad and room.match.rules.rounds != 1
    return "restart" if has_just_begun and may_grow(room) else None


def may_grow(room: RoomState) -> bool:
    return can_play(room.match.rules.variant, len(room.seats) + 1, room.setup.chosen_options)


def reclaimable(room: RoomState) -> list[int]:
    """Guests' seats, where somebody else is there to vouch for whoever asks."""
    if room.match.phase == "finished" or not room.policy.may_arrange:
        return []
    guests = [number for number, seat in enumerate(room.seats) if seat.person and seat.person.is_guest]
    return [number for number in guests if room.people_playing(but=number)]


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
        raise Refusal("illegal", _("You already have a seat at this table, and nobody may hold two."))
    if person.id in room.setup.barred:
        raise seating.not_welcome()
    if owner_id is None and opening(room) is None:
        raise Refusal("full", _("Every seat is taken, but you may watch."))
    if owner_id is not None and room.seat_of(owner_id) not in reclaimable(room):
        raise _not_reclaimable()
    earlier = room.request_of(person.id)
    if earlier and earlier.is_refused:
        raise Refusal("forbidden", _("The table has said no, but you may watch."))
    if earlier and earlier.owner_id == owner_id:
        return room
    others = [request for request in room.setup.requests if request is not earlier]
    # The oldest go, so that a crowd cannot keep a friend from asking.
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
        return _replacing(room, request, request._replace(is_refused=True))
    if player_id in request.agreed:
        return room
    return _replacing(room, request, request._replace(agreed=(*request.agreed, player_id)))


def admit(room: RoomState, is_away: IsAway) -> RoomState:
    """Drop the requests that no longer make sense, and seat whoever has had their yes and is still there."""
    for request in room.setup.requests:
        if _is_newly_contested(request, is_away):
            room = _replacing(room, request, request._replace(is_contested=True))
    for request in room.setup.requests:
        if _has_lapsed(room, request):
            room = _replacing(room, request, None)
        elif not request.is_refused and not is_away(request.person.id):
            seated = _let_in(room, request) if request.owner_id is None else _give_back(room, request)
            room = _replacing(seated, request, None) if seated else room
    return room


def _has_lapsed(room: RoomState, request: SeatRequest) -> bool:
    if room.match.phase == "finished" or room.seat_of(request.person.id) is not None:
        return True
    if request.is_refused:
        return False
    if request.owner_id is not None:
        return room.seat_of(request.owner_id) not in reclaimable(room)
    return opening(room) is None


def _is_newly_contested(request: SeatRequest, is_away: IsAway) -> bool:
    return not (request.owner_id is None or request.is_refused or request.is_contested or is_away(request.owner_id))


def _let_in(room: RoomState, request: SeatRequest) -> RoomState | None:
    if not request.agreed or room.match.phase != "waiting":
        return None
    seat, newcomer = _bots_seat(room), SeatState(person=request.person)
    if room.is_unstarted:
        if seat is None:
            seat, room = len(room.seats), seating.with_one_more_seat(room)
        return room.occupy(seat, newcomer)
    if seat is None:
        return None
    return room.change_every_seat(vote="").occupy(seat, newcomer).with_match(room.match.note("arrival", seat))


def _give_back(room: RoomState, request: SeatRequest) -> RoomState | None:
    """Those who have lost their own cookies cannot answer, and someone must have vouched that they have."""
    vouched = [other for other in room.setup.requests if other.agreed and not other.is_refused]
    lost = {other.owner_id for other in vouched if not other.is_contested}
    people = [(seat.person.id, seat.bot) for seat in room.seats if seat.person]
    voters = [person for person, bot in people if person not in lost and (not bot or person == request.owner_id)]
    if request.owner_id is None or not voters or not set(voters) <= set(request.agreed):
        return None
    # The old cookie has seen this hand, so it may not come back for another.
    room = room.change_setup(barred=[*room.setup.barred, request.owner_id])
    return seating.reseat(room, request.owner_id, request.person)


def _bots_seat(room: RoomState) -> int | None:
    return next((number for number, seat in enumerate(room.seats) if seat.bot and not seat.person), None)


def _replacing(room: RoomState, old: SeatRequest, new: SeatRequest | None) -> RoomState:
    requests = [new if request == old else request for request in room.setup.requests]
    return room.change_setup(requests=tuple(request for request in requests if request))
