"""Opening a room from a form, or as the last match with someone was set up."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest

from dominoes_site.accounts.guests import address_of, named_player, needs_name
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby import game_cards
from games.base import limits
from games.base.names import NAME_LENGTH
from games.base.refusals import Refusal
from games.models import Player, Room, Seat
from games.queries.lobby import kept_seats
from games.rooms import seating
from games.rooms.choices import preset_key
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage import finding, opening
from games.storage.commit import perform
from games.storage.opening import create_room


def name_context(request: HttpRequest) -> dict[str, Any]:
    typed = (request.POST or request.GET).get("name", "")
    return {"needs_name": needs_name(request), "name": typed, "name_length": NAME_LENGTH}


def open_room(request: HttpRequest, form: RoomForm, invited: Player | None = None) -> str:
    """Open the room that a form describes, and give its code."""
    house = form.house
    is_newcomer = not request.user.is_authenticated
    with all_or_nothing(request):
        host = named_player(request, may_be_nameless=len(form.bots) == house.seats - 1 and not form.public)
        # If a newcomer is rolled back, SQLite gives their id to the next, who must not inherit the count.
        if invited:
            limits.CHALLENGES.spend(host.public_id)
        limits.spend_room(host.public_id if is_newcomer else host.pk, address_of(request))
        room = opening.open_room(
            host,
            house.preset.variant,
            options=house.options,
            seats=house.seats,
            bots=form.bots,
            turn_seconds=form.turn_seconds,
            public=form.public,
            invited=invited,
        )
        game_cards.remember_rules(request, house.rules(), form.turn_seconds)
    if invited:
        _withdraw_earlier_challenges(host, invited, room.id)
    return room.code


def _withdraw_earlier_challenges(host: Player, invited: Player, latest_id: int) -> None:
    """One at a time, so that nobody can bury another player's page in them."""
    earlier = kept_seats(invited.pk).filter(room__seat_count=2, room__seats__player=host, room__lt=latest_id)
    for code in earlier.values_list("room__code", flat=True):
        with suppress(Refusal):  # It may just have been answered.
            perform(finding.room_id(code), lambda room: seating.leave(room, host.pk))


def open_like(last: Room, host: Player, invited: Player) -> RoomState:
    """Both keep their places, so partners stay partners. Bots stay too, and other people's seats are left free."""

    def next_seat(seat: Seat) -> SeatState:
        if seat.player_id == host.pk:
            return SeatState(person=Person.of(host))
        if seat.player_id == invited.pk:
            return SeatState(invited=Person.of(invited))
        return SeatState() if seat.player_id else SeatState(bot=seat.bot)

    seats = [next_seat(seat) for seat in last.seats.all()]
    setup = Setup(
        chosen_options=last.chosen_options,
        preset=preset_key(last.rules),
        turn_seconds=last.turn_seconds,
        host_seat=next(number for number, seat in enumerate(seats) if seat.person),
    )
    return create_room(setup, last.rules, seats)
