"""Making a new room, from a host's choices or as a rematch."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import clock
from games.engine.errors import OptionError
from games.engine.match import Match
from games.engine.rules import Rules
from games.engine.variants import make_rules, preset_of
from games.live import timing
from games.live.bus import bus
from games.live.saving import insert_room
from games.live.state import Change, RoomState, SeatState, Setup
from games.models import Block, Player, Room
from games.names import new_code
from games.refusals import Refusal
from games.rooms.deals import deal_source


def settle_rules(variant: object, seats: object, options: object) -> Rules[Any]:
    try:
        return make_rules(variant, seats, options)
    except OptionError as error:
        raise Refusal("malformed", _("These rules cannot be played. %(problem)s."), problem=error) from None


def preset_key(rules: Rules[Any]) -> str:
    preset = preset_of(rules)
    return preset.key if preset else ""


def are_blocked(one: int, other: int) -> bool:
    return Block.objects.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)).exists()


def create_room(setup: Setup, rules: Rules[Any], seats: Sequence[SeatState]) -> RoomState:
    now = clock.now()
    with transaction.atomic():
        while Room.objects.filter(code=(code := new_code())).exists():
            pass
        secret = deal_source().first_secret()
        room = RoomState(0, setup._replace(code=code), tuple(seats), Match(rules), 0, secret, None, now)
        room = insert_room(room._replace(deadline=timing.deadline_for(room, now)))
        transaction.on_commit(lambda: bus.post("committed", [Change(None, room)]))
    return room


def offer_rematch(room: RoomState, player_id: int | None) -> RoomState:
    """Open the next room of the series, with the others' seats kept for them, unless there is one already."""
    host_seat = room.require_seat(player_id)
    if room.match.phase != "finished" or not room.match.rounds:
        raise Refusal("illegal", _("A rematch can be offered only after a match."))
    offered = room.setup.rematch
    if offered and not Room.objects.filter(code=offered["code"], end_reason="called_off", round_number=0).exists():
        return room
    seats = [_next_seat(room, number, host_seat) for number in range(len(room.seats))]
    if len(seats) == 2 and not all(seat.is_taken or seat.invited for seat in seats):
        raise Refusal("illegal", _("That player is not available."))
    setup = room.setup._replace(is_paired=False, is_rated=False, host_seat=host_seat, rematch=None)
    return room.change_setup(rematch={"code": create_room(setup, room.match.rules, seats).code, "seat": host_seat})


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
