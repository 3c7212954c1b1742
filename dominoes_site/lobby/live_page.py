"""The live part of the home page: the public rooms, and word of one's own matches."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Self

from dominoes_site.common.consumers import GuardedConsumer
from dominoes_site.common.live.pages import LivePage, Viewer
from dominoes_site.common.live.parts import Part, Rows
from games.engine.catalog import shared_rules
from games.engine.errors import DominoesError
from games.engine.rules import Rules
from games.models import Player
from games.notices.page import LOBBY, matches_topic
from games.protocol.outgoing import Changed
from games.queries.public_rooms import Lists, Lobby, Occupant, PublicRoom, lobby_for
from games.storage.process import this_process
from games.words.titles import game_title


class PublicLists:
    """One reading of the lobby. Viewers who are shown the same rooms share their rows."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._rows = lobby, cache(_rows)

    def shown_to(self, player_id: int | None) -> list[Rows]:
        return self._rows(self._lobby.shown_to(player_id))


@dataclass(frozen=True)
class HomePage(LivePage[PublicLists]):
    name = "home"

    @classmethod
    def find(cls, code: str, player_id: int | None) -> Self:
        return cls()

    @property
    def topics(self) -> list[str]:
        return [LOBBY]

    def read(self, viewers: set[int | None]) -> PublicLists:
        return PublicLists(lobby_for(viewers))

    def parts(self, snapshot: PublicLists, viewer: Viewer) -> list[Rows]:
        return snapshot.shown_to(viewer.player_id)

    async def joined(self, socket: GuardedConsumer) -> None:
        """A player's own matches share nothing with anyone else's, so the page fetches them when it is told to."""
        if socket.player_id:
            socket.subscribe(matches_topic(socket.player_id))
            # This covers whatever changed before the page was listening.
            await socket.send_json(Changed(type="matches"))


def _rows(lists: Lists) -> list[Rows]:
    return [
        Rows("open-rooms", [_row("open", room, _host_is_away(room)) for room in lists.open if _rules(room)]),
        Rows("playing-rooms", [_row("playing", room, False) for room in lists.playing if _rules(room)]),
    ]


def _host_is_away(room: PublicRoom) -> bool:
    return room.host_id is not None and this_process().is_away(room.id, room.host_id)


def _row(kind: str, room: PublicRoom, host_is_away: bool) -> Part:
    context = partial(_context, room, host_is_away)
    return Part(f"{kind}-row-{room.code}", f"lobby/{kind}_row.html", context, key=(room, host_is_away))


@lru_cache(maxsize=256)
def _rules(room: PublicRoom) -> Rules[Any] | None:
    """None for a room whose rules cannot be read, which must not take the lobby down."""
    try:
        return shared_rules(room.variant, room.seat_count, json.loads(room.options))
    except DominoesError:
        return None


def _context(room: PublicRoom, host_is_away: bool) -> dict[str, Any]:
    seats = [{"player": _person(seat), "bot": seat.bot} for seat in room.occupants]
    people = [seat["player"] for seat in seats if seat["player"]]
    # Nobody checks the names that players give their rules, so a public list leaves them out.
    title = game_title(room.preset, rules) if (rules := _rules(room)) else ""
    at_table = {"seats": seats, "people": people, "free_count": room.seat_count - len(seats)}
    return {"room": room, "title": title, "host_is_away": host_is_away, **at_table}


def _person(seat: Occupant) -> Player | None:
    if seat.public_id is None:
        return None
    marks = {"is_guest": bool(seat.is_guest), "is_bot": bool(seat.is_bot)}
    return Player(public_id=seat.public_id, name=seat.name or "", face=seat.face, **marks)
