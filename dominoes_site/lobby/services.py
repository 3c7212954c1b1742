"""Opening a room from a form, or as the last match with someone was set up."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest

from dominoes_site.accounts.guests import named_player, spend_room
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby import game_cards
from games.base import limits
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

# Sent before a room is opened for `host`, either in the `club` that an API call names or `like` an earlier room with
# `invited`. A receiver may refuse, or return a function to be called with the new room in the same transaction.
room_opening = Signal()


@transaction.atomic
def open_announced(open_it: Callable[[], RoomState], host: Player, **about: Any) -> RoomState:
    """Open a room with `open_it`, between sending `room_opening` and calling what its receivers return."""
    follow_ups: list[Any] = [answer for _receiver, answer in room_opening.send(None, host=host, **about) if answer]
    room = open_it()
    for follow_up in follow_ups:
        follow_up(room)
    return room


def open_room(request: HttpRequest, form: RoomForm, invited: Player | None = None) -> str:
    """Open the room that a form describes, and give its code."""
    house = form.house
    with all_or_nothing(request):
        host = named_player(request, may_be_nameless=len(form.bots) == house.seats - 1 and not form.public)
        if invited:
            limits.CHALLENGES.spend(host.public_id)
        spend_room(request, host)
        room = opening.open_room(
            host,
            house.preset.variant,
            options=house.options,
            seats=form.table_size,
            bots=form.bots,
            turn_seconds=form.turn_seconds,
            public=form.public,
            invited=invited,
            rules_name=form.name,
        )
        game_cards.remember_rules(request, house.rules(), form.turn_seconds, form.name)
    if invited:
        _withdraw_earlier_challenges(host, invited, room.id)
    return room.code


def _withdraw_earlier_challenges(host: Player, invited: Player, latest_id: int) -> None:
    """Keep only a host's latest challenge, so that nobody can fill another player's page with them."""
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
        rules_name=last.rules_name,
        named_by=last.named_by,
        host_seat=next(number for number, seat in enumerate(seats) if seat.person),
    )
    return create_room(setup, last.rules, seats)
