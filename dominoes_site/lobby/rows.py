"""The rows of the lobby's lists. Each is drawn once in a language, for every page and socket, till its room changes."""

import json
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

from games.engine.catalog import shared_rules
from games.engine.errors import DominoesError
from games.labels import game_title
from games.models import Player
from games.queries.public_rooms import Lists, Occupant, PublicRoom
from games.storage.process import this_process


@dataclass(frozen=True, eq=False)
class Drawn:
    """Each list's rows by their rooms' codes, in order."""

    open: dict[str, str]
    playing: dict[str, str]


def draw(lists: Lists, language: str) -> Drawn:
    open_rows = {room.code: _row("open", room, _host_is_away(room), language) for room in lists.open}
    playing_rows = {room.code: _row("playing", room, False, language) for room in lists.playing}
    return Drawn(*({code: row for code, row in rows.items() if row} for rows in (open_rows, playing_rows)))


def _host_is_away(room: PublicRoom) -> bool:
    return room.host_id is not None and this_process().is_away(room.id, room.host_id)


@lru_cache(maxsize=512)
def _row(kind: str, room: PublicRoom, host_is_away: bool, language: str) -> str:
    """Empty for a room whose rules cannot be read, which must not take the lobby down."""
    try:
        board = shared_rules(room.variant, room.seat_count, json.loads(room.options)).board
    except DominoesError:
        return ""
    seats = [{"player": _person(seat), "bot": seat.bot} for seat in room.occupants]
    people = [seat["player"] for seat in seats if seat["player"]]
    with translation.override(language):
        context = {"room": room, "title": game_title(room.preset, board), "seats": seats, "host_is_away": host_is_away}
        return render_to_string(f"lobby/{kind}_row.html", context | {"people": people})


def _person(seat: Occupant) -> Player | None:
    if seat.public_id is None:
        return None
    return Player(public_id=seat.public_id, name=seat.name or "", is_guest=bool(seat.is_guest))
