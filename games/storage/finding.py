"""From a code, as someone typed it, to its room. Every function may raise Refusal."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games import limits
from games.models import Room, Seat
from games.names import CODE_LENGTH, clean_code
from games.queries.prepared import Prepared
from games.refusals import Refusal, no_such_room
from games.rooms.permissions import require_may_watch
from games.rooms.state import RoomState
from games.storage.loading import load_room
from games.storage.process import this_process


def room_id(code: str, address: str | None = None, player_id: int | None = None) -> int:
    """The room for a code as someone typed it. Given their address, wrong codes count towards its limit."""
    code, guesser = clean_code(code), limits.address_key(address)
    if address:
        try:
            limits.CODE_GUESSES.check(guesser)
        except Refusal:
            # Someone else's guessing at the same address must not keep a player from their own table.
            if not (player_id and Seat.objects.filter(player=player_id, room__code=code).exists()):
                raise
    found = _with_code.first(code) if len(code) == CODE_LENGTH else None
    if found is None:
        if address:
            limits.CODE_GUESSES.spend(guesser)
        raise no_such_room()
    return int(found[0])


def is_taken(code: str) -> bool:
    return bool(_with_code(code))


@Prepared
def _with_code(code: str) -> QuerySet[Room, Any]:
    return Room.objects.filter(code=code).values_list("pk")


def room_state(code: str, address: str | None = None, player_id: int | None = None) -> RoomState:
    found = room_id(code, address, player_id)
    room = load_room(found, this_process().snapshot(found))
    require_may_watch(room, player_id)
    return room


def requested_room(request: HttpRequest, code: str) -> RoomState:
    """The room that a page's visitor, or the API's caller, has asked for."""
    caller = getattr(request, "auth", None) or request.user
    return room_state(code, request.META.get("REMOTE_ADDR"), caller.pk)
