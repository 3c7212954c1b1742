"""A new room for two people who have played together, set up as their last one was."""

from games.models import Player, Room, Seat
from games.rooms.choices import preset_key
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage.opening import create_room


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
        code="",
        chosen_options=last.chosen_options,
        preset=preset_key(last.rules),
        turn_seconds=last.turn_seconds,
        is_public=False,
        kind="friendly",
        is_rated=False,
        host_seat=next(number for number, seat in enumerate(seats) if seat.person),
        barred=[],
        rematch=None,
    )
    return create_room(setup, last.rules, seats)
