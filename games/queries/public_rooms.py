"""The lobby's two lists of public rooms. One reading serves every viewer, and says what to hide from each."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from games.models import PlayerBlock, Room, Seat
from games.models.matches import GATHERING, IN_PLAY
from games.queries.prepared import Prepared, Row

LIST_LENGTH = 12

_FREE = Q(player__isnull=True, invited__isnull=True, bot="")
_ROOM_COLUMNS = ("pk", "code", "preset", "variant", "seat_count", "turn_seconds", "host_seat")


class Occupant(NamedTuple):
    """A person, or with no `player_id` a bot."""

    number: int
    player_id: int | None
    name: str | None
    is_guest: bool | None
    bot: str
    public_id: str | None
    face: int | None = None
    is_bot: bool | None = None


class PublicRoom(NamedTuple):
    """Everything that the lobby shows of a room, so equal values can share one rendering. `options` is JSON."""

    id: int
    code: str
    preset: str
    variant: str
    seat_count: int
    turn_seconds: int | None
    host_seat: int
    options: str
    occupants: tuple[Occupant, ...]

    @property
    def host_id(self) -> int | None:
        return next((seat.player_id for seat in self.occupants if seat.number == self.host_seat), None)

    @property
    def player_ids(self) -> list[int]:
        return [seat.player_id for seat in self.occupants if seat.player_id]


@dataclass(frozen=True, eq=False)
class Lists:
    """Rooms with a free seat, and matches being played; the newest first."""

    open: list[PublicRoom]
    playing: list[PublicRoom]


class Lobby:
    """Nobody is shown a room that they sit in, nor an open one with someone they blocked or whose host blocked them."""

    def __init__(self, rooms: Lists, blocks: Iterable[Row]) -> None:
        self._rooms = rooms
        self._hidden: dict[int | None, set[int]] = defaultdict(set)
        seated_in, hosting = defaultdict(list), defaultdict(list)
        for room in (*rooms.open, *rooms.playing):
            for player_id in room.player_ids:
                self._hidden[player_id].add(room.id)
        for room in rooms.open:
            hosting[room.host_id].append(room.id)
            for player_id in room.player_ids:
                seated_in[player_id].append(room.id)
        for blocker_id, blocked_id in blocks:
            self._hidden[blocker_id].update(seated_in[blocked_id])
            self._hidden[blocked_id].update(hosting[blocker_id])
        self._common = Lists(rooms.open[:LIST_LENGTH], rooms.playing[:LIST_LENGTH])

    def shown_to(self, player_id: int | None) -> Lists:
        """Viewers from whom nothing is hidden all get the same object."""
        if not (hidden := self._hidden.get(player_id)):
            return self._common
        return Lists(_first(self._rooms.open, hidden), _first(self._rooms.playing, hidden))

    def is_cut_short(self, viewers: Iterable[int | None], depth: int) -> bool:
        """Whether reading deeper might fill someone's list."""
        hidden = [self._hidden[viewer] for viewer in viewers if viewer in self._hidden]
        full = [rooms for rooms in (self._rooms.open, self._rooms.playing) if len(rooms) == depth]
        return any(len(_first(rooms, ids)) < LIST_LENGTH for rooms in full for ids in hidden)


def lobby_for(viewers: set[int | None]) -> Lobby:
    """The result is right only for these viewers: players' ids, and None for visitors with no name."""
    player_ids = [viewer for viewer in viewers if viewer]
    depth = LIST_LENGTH
    while True:
        rooms = Lists(*(_rooms(_newest(depth, is_started)()) for is_started in (False, True)))
        lobby = Lobby(rooms, _blocks(player_ids, rooms.open))
        if not lobby.is_cut_short(player_ids, depth):
            return lobby
        depth *= 2


def _first(rooms: list[PublicRoom], hidden: set[int]) -> list[PublicRoom]:
    return [room for room in rooms if room.id not in hidden][:LIST_LENGTH]


def _blocks(viewer_ids: list[int], rooms: list[PublicRoom]) -> list[Row]:
    if not (viewer_ids and rooms):
        return []
    # Either set finds every block that matters, and the lobby's feed may have thousands of viewers.
    ids = viewer_ids if len(viewer_ids) == 1 else {player_id for room in rooms for player_id in room.player_ids}
    return list(PlayerBlock.objects.filter(Q(blocker__in=ids) | Q(blocked__in=ids)).values_list("blocker", "blocked"))


@cache
def _newest(depth: int, is_started: bool) -> Prepared:
    def seats_of_rooms() -> QuerySet[Seat, Any]:
        # Django writes `is_public=True` as a bare column, for which SQLite does not search the index.
        rooms = Room.objects.filter(IN_PLAY if is_started else GATHERING, is_public__in=[True])
        if not is_started:
            rooms = rooms.filter(Exists(Seat.objects.filter(_FREE, room=OuterRef("pk"))))
        seats = Seat.objects.filter(room__in=rooms.order_by("-created_at").values("pk")[:depth])
        return seats.order_by("-room__created_at", "-room_id", "number").values_list(
            *(f"room__{column}" for column in _ROOM_COLUMNS),
            Cast("room__options", TextField()),
            *("number", "player", "player__name", "player__is_guest", "bot", "player__public_id", "player__face"),
            "player__is_bot",
        )

    return Prepared(seats_of_rooms)


def _rooms(seats: list[Row]) -> list[PublicRoom]:
    split = -len(Occupant._fields)
    rooms = []
    for columns, rows in groupby(seats, lambda row: row[:split]):
        places = (Occupant._make(row[split:]) for row in rows)
        rooms.append(PublicRoom._make((*columns, tuple(seat for seat in places if seat.player_id or seat.bot))))
    return rooms
