"""From a code, as someone typed it, to its room. Every function may raise Refusal."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.base import guessing
from games.base.names import CODE_ALPHABET, CODE_LENGTH, clean_code
from games.base.refusals import Refusal, no_such_room
from games.models import Room
from games.queries.prepared import Prepared
from games.rooms.permissions import require_may_watch
from games.rooms.state import RoomState
from games.storage.loading import load_room
from games.storage.process import this_process


def room_id(code: str, address: str | None = None, player_id: int | None = None, keys: str = "") -> int:
    """The room for a typed code. Given an address, misses count as guesses, unless `keys` has the room's key."""
    code = clean_code(code)
    if len(code) != CODE_LENGTH or not set(code).issubset(CODE_ALPHABET):
        raise no_such_room()
    if address and not guessing.has_key(keys, code):
        try:
            guessing.check(address, player_id)
        except Refusal:
            if not _is_known_to(player_id, code):
                raise
    found = _with_code.first(code)
    if found is None:
        if address:
            guessing.count_miss(code, address, player_id)
        raise no_such_room()
    return int(found[0])


def is_taken(code: str) -> bool:
    return bool(_with_code(code))


@Prepared
def _with_code(code: str) -> QuerySet[Room, Any]:
    return Room.objects.filter(code=code).values_list("pk")


def _is_known_to(player_id: int | None, code: str) -> bool:
    """Whether the room is public or the player's own, in which case the code is no guess."""
    known = Q(is_public=True)
    if player_id:
        known |= Q(seats__player=player_id) | Q(seats__invited=player_id)
    return Room.objects.filter(known, code=code).exists()


def room_state(code: str, address: str | None = None, player_id: int | None = None, keys: str = "") -> RoomState:
    found = room_id(code, address, player_id, keys)
    room = load_room(found, this_process().snapshot(found))
    require_may_watch(room, player_id)
    return room


def requested_room(request: HttpRequest, code: str) -> RoomState:
    """The room that a page's visitor, or the API's caller, has asked for."""
    caller = getattr(request, "auth", None) or request.user
    return room_state(code, request.META.get("REMOTE_ADDR"), caller.pk, guessing.keys_of(request))
