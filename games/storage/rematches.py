"""A room that follows another with the same people: a rematch, or a fresh start with a seat for a latecomer."""

from django.utils.translation import gettext_lazy as _

from games.base import limits
from games.base.refusals import Refusal
from games.engine.match import Match
from games.models import Player, Room
from games.rooms import seating
from games.rooms.choices import Choices, preset_key, settle_rules
from games.rooms.permissions import permit
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.setup import Rematch, Setup
from games.rooms.state import RoomState
from games.storage.opening import are_blocked, create_room


def spend_allowance(room: RoomState, player_id: int | None, address: str) -> None:
    """Only the first to ask opens a room, so only they are charged for one. The others join it."""
    permit(room, player_id, "rematch")
    person = room.seats[room.require_seat(player_id)].person
    if person and not room.setup.rematch:
        limits.spend_room(person.public_id, address)


def offer_rematch(room: RoomState, player_id: int | None, choices: Choices | None = None) -> RoomState:
    """Open the next room of the series, with the others' seats kept for them, unless there is one already."""
    host_seat = permit(room, player_id, "rematch")
    offered = room.setup.rematch
    if offered and not Room.objects.filter(code=offered["code"], end_reason="called_off", round_number=0).exists():
        if choices:
            raise Refusal("illegal", _("A rematch is on offer already. Its host can change its rules."))
        return room
    seats = [_next_seat(room, number, host_seat) for number in range(len(room.seats))]
    if len(seats) == 2 and any(seat.is_free for seat in seats):
        raise Refusal("illegal", _("That player is not available."))
    following = _following(room, seats, host_seat, choices or {})
    return room.change_setup(rematch=progress_of(room, following, host_seat), declined=None)


def start_again_with(room: RoomState, newcomer: Person) -> RoomState:
    """Call the match off, and seat everyone who is playing in a new one."""
    seats = [SeatState(person=seat.person, series_wins=seat.series_wins) for seat in room.seats if not seat.bot]
    host_seat = room.people_playing().index(room.acting_host)
    still_asking = tuple(asked._replace(agreed=()) for asked in room.setup.requests if asked.person.id != newcomer.id)
    following = _following(room, [*seats, SeatState(person=newcomer)], host_seat, {}, still_asking)
    closed = room.close("restarted", room.acting_host)
    return closed.change_setup(rematch=progress_of(room, following, room.acting_host))


def _following(
    room: RoomState, seats: list[SeatState], host_seat: int, choices: Choices, requests: tuple[SeatRequest, ...] = ()
) -> RoomState:
    old = room.setup
    rules = settle_rules(room.match.rules.variant, len(seats), old.chosen_options)
    setup = Setup(
        chosen_options=old.chosen_options,
        preset=preset_key(rules),
        turn_seconds=old.turn_seconds,
        is_public=old.is_public,
        host_seat=host_seat,
        barred=old.barred,
        follows_id=room.id,
        requests=requests,
        rules_name=old.rules_name,
        named_by=old.named_by,
    )
    draft = room._replace(setup=setup, seats=tuple(seats), match=Match(rules))
    host = seats[host_seat].person
    draft = seating.with_choices(draft, choices, host.id if host else None)
    return create_room(draft.setup, draft.match.rules, draft.seats)


def _next_seat(room: RoomState, number: int, host_seat: int) -> SeatState:
    seat, host = room.seats[number], room.seats[host_seat].person
    wins = seat.series_wins + (number in (room.match.winners or ()) and not seat.was_replaced)
    if number == host_seat:
        return SeatState(person=host, series_wins=wins)
    if seat.person is None:
        return SeatState(bot=seat.bot, series_wins=wins)
    is_active = Player.objects.filter(pk=seat.person.id, is_active=True).exists()
    if not is_active or (host and are_blocked(host.id, seat.person.id)):
        return SeatState()
    return SeatState(invited=seat.person, series_wins=wins)


def progress_of(room: RoomState, following: RoomState, offered_by: int) -> Rematch:
    people = {number: seat.person.id for number, seat in enumerate(room.seats) if seat.person}
    old, new = room.match.rules, following.match.rules
    has_same_rules = (old.variant, old.options) == (new.variant, new.options)
    return {
        "code": following.code,
        "seat": offered_by,
        "kept": [number for number, person in people.items() if following.seat_kept_for(person) is not None],
        "seated": [number for number, person in people.items() if following.seat_of(person) is not None],
        "begun": bool(following.match.rounds),
        "changed": not has_same_rules or room.setup.turn_seconds != following.setup.turn_seconds,
    }
