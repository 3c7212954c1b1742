"""The people with whom a player has lately shared a table. Only their latest matches are read."""

import json
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from games.engine.catalog import shared_rules
from games.engine.errors import DominoesError
from games.engine.rules import Rules
from games.models import MatchScore, Player, PlayerBlock, Seat
from games.queries.lobby import open_seats
from games.queries.prepared import Prepared, Row

MATCHES_READ = 100
MOST_SHOWN = 8

_PLAYER_COLUMNS = ["id", "public_id", "name", "face", "is_guest", "is_bot"]
_ROOM_COLUMNS = ["id", "preset", "rules_name", "variant", "seat_count", "turn_seconds"]


class Companion(NamedTuple):
    """An opponent or a partner, with the last match that the two began."""

    player: Player
    room_id: int
    preset: str
    rules_name: str | None
    rules: Rules[Any]
    turn_seconds: int | None


def companions(player_id: int, most: int | None = MOST_SHOWN) -> list[Companion]:
    """The latest first. Nobody is banned, deleted, or on either side of a block with this player."""
    found: dict[int, Companion] = {}
    start_and_room = itemgetter(0, 1 + len(_PLAYER_COLUMNS))
    for _started_at, *row in sorted(_shared_seats(player_id), key=start_and_room, reverse=True):
        if len(found) == most:
            break
        if row[0] not in found and (companion := _as_companion(tuple(row))):
            found[row[0]] = companion
    return list(found.values())


def _as_companion(row: Row) -> Companion | None:
    """None if the room's rules cannot be read, which must not take the home page down."""
    *person, room_id, preset, rules_name, variant, seat_count, turn_seconds, options = row
    try:
        rules = shared_rules(variant, seat_count, json.loads(options))
    except DominoesError:
        return None
    return Companion(
        Player.from_db("default", _PLAYER_COLUMNS, person), room_id, preset, rules_name, rules, turn_seconds
    )


@Prepared
def _shared_seats(player_id: int) -> QuerySet[Seat, Any]:
    finished = MatchScore.objects.filter(player=player_id).order_by("-finished_at", "id").values("room")[:MATCHES_READ]
    blocks = PlayerBlock.objects.filter(
        Q(blocker=player_id, blocked=OuterRef("player")) | Q(blocker=OuterRef("player"), blocked=player_id)
    )

    def others_in(rooms: QuerySet[Any, Any]) -> QuerySet[Seat, Any]:
        seats = Seat.objects.filter(~Exists(blocks), room__in=rooms, room__started_at__isnull=False)
        return (
            seats.filter(player__is_active=True)
            .exclude(player=player_id)
            .order_by()
            .values_list(
                "room__started_at",
                *(f"player__{column}" for column in _PLAYER_COLUMNS),
                *(f"room__{column}" for column in _ROOM_COLUMNS),
                Cast("room__options", TextField()),
            )
        )

    return others_in(finished).union(others_in(open_seats(player_id).values("room")), all=True)
