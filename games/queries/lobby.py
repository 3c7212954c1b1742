"""A player's own unfinished rooms. Each list is read from an index that holds no finished match."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, cast

from django.db.models import Exists, JSONField, OuterRef, Q, QuerySet

from games.models import Player, PlayerBlock, Room, Seat
from games.queries.prepared import Prepared, Row
from games.rooms.kinds import KINDS, names_where
from games.rooms.state import needs_everyone_there
from games.rooms.voting import RESUME

_SEAT_COLUMNS = [field.attname for field in Seat._meta.concrete_fields]
# Other JSON columns are deferred, so reading one costs a query.
_ROOM_COLUMNS = [
    field.attname for field in Room._meta.concrete_fields if field.name == "options" or not isinstance(field, JSONField)
]
_PLAYER_COLUMNS = ["id", "public_id", "name", "face", "is_guest", "is_bot"]
_PEOPLE = ("player", "invited")
_SEAT_ENDS = len(_ROOM_COLUMNS) + len(_SEAT_COLUMNS)
# These make stand-ins for a Room and a Seat that have only their columns, and cost far less.
_room_columns: Callable[..., Room] = cast(Any, namedtuple("RoomColumns", _ROOM_COLUMNS))._make
_seat_columns: Callable[..., Seat] = cast(Any, namedtuple("SeatColumns", _SEAT_COLUMNS))._make
_ROOM_STATUS = [
    *("id", "code", "kind", "phase", "turn", "turn_seconds"),
    *("started_at", "paused_after", "is_resting", "active_at"),
]
_SEAT_STATUS = ["number", "player_id", "invited_id", "lent_by_id", "bot", "nonce", "vote"]
_room_status: Callable[..., Room] = cast(Any, namedtuple("RoomStatus", _ROOM_STATUS))._make
_seat_status: Callable[..., Seat] = cast(Any, namedtuple("SeatStatus", _SEAT_STATUS))._make


class MyMatch:
    """`status` is one of STATUSES. Models are made only when `room` is asked for, so go through `columns` in a loop."""

    def __init__(self, rows: list[Row], player_id: int) -> None:
        self._rows, self.columns = rows, _room_columns(rows[0][: len(_ROOM_COLUMNS)])
        seats = [_seat_columns(row[len(_ROOM_COLUMNS) : _SEAT_ENDS]) for row in rows]
        mine = _seat_of(seats, player_id)
        self._seat, self._others = mine.number, [seat for seat in seats if seat is not mine]
        self.status = _status(self.columns, mine, self._others, player_id)
        self.is_host: bool = mine.number == self.columns.host_seat

    @cached_property
    def room(self) -> Room:
        return _as_room(self._rows)

    @cached_property
    def others(self) -> list[Seat]:
        return [seat for seat in self.room.seats.all() if seat.number != self._seat]

    @property
    def other_ids(self) -> list[int]:
        """The people who have another seat, taken or kept."""
        return [person for seat in self._others if (person := seat.player_id or seat.invited_id)]

    @property
    def may_cancel(self) -> bool:
        is_mine = self.is_host and self.status != "lent"
        return is_mine and self.room.started_at is None and KINDS[self.room.kind].policy.may_arrange


STATUSES = ("my_turn", "invited", "lent", "replaced", "their_turn", "gathering", "adjourned", "resting")


def invitations(player: Player) -> list[Room]:
    """The rooms that keep a seat for this player: challenges, and offers of a rematch."""
    return _as_rooms(_keeping_a_seat(player.pk))


def awaited_at(player_id: int) -> list[Room]:
    """The rooms where others are gathered to begin, or to go on after a break or downtime, and wait for this player."""
    rooms = _as_rooms(_ready_to_go_on(player_id))
    return [room for room in rooms if _is_awaited(room, _seat_of(room.seats.all(), player_id))]


def kept_seats(player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(invited_id=player_id, is_open=True)
    return seats.exclude(_seats_someone_blocked(player_id)).order_by()


def my_matches(player: Player) -> list[MyMatch]:
    """Those that wait for this player come first, the longest wait at the top."""
    matches = [MyMatch(rows, player.pk) for rows in _by_room(_seating(player.pk))]
    matches += [MyMatch(rows, player.pk) for rows in _by_room(_keeping_a_seat(player.pk))]
    return sorted(matches, key=lambda match: (STATUSES.index(match.status), match.columns.active_at))


def codes_awaiting(player_id: int) -> list[str]:
    """The codes of the matches whose status is "my_turn": those that cannot wait first, and then the longest wait.

    A room's page asks for this often, so it reads only the columns that a status needs.
    """
    waiting = []
    for _room_id, table in groupby(_statuses(player_id), itemgetter(0)):
        rows, split = list(table), len(_ROOM_STATUS)
        room, seats = _room_status(rows[0][:split]), [_seat_status(row[split:]) for row in rows]
        mine = _seat_of(seats, player_id)
        if _status(room, mine, [seat for seat in seats if seat is not mine], player_id) == "my_turn":
            waiting.append(room)
    waiting.sort(key=lambda room: (not needs_everyone_there(room.kind, room.turn_seconds), room.active_at))
    return [room.code for room in waiting]


def gathering_with(matches: list[MyMatch]) -> dict[int, MyMatch]:
    """For each person's id, the first of these rooms that is not yet dealt and has their seat, taken or kept."""
    unstarted = [match for match in reversed(matches) if match.columns.started_at is None]
    return {person: match for match in unstarted for person in match.other_ids}


def open_seats(player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player_id=player_id, is_open=True).order_by()


def own_open_seats(player_id: int) -> QuerySet[Seat]:
    """With those that a table has given to someone else, which this player may take back."""
    lent = Seat.objects.filter(lent_by=player_id, is_open=True).order_by()
    return Seat.objects.filter(pk__in=open_seats(player_id).values("pk").union(lent.values("pk"), all=True)).order_by()


def _status(room: Room, mine: Seat, others: list[Seat], player_id: int) -> str:
    if mine.player_id is None:
        status = "invited"
    elif mine.lent_by_id == player_id:
        status = "lent"
    elif room.paused_after is not None:
        status = "adjourned"
    elif room.is_resting:
        status = "resting"
    elif not all(seat.player_id or seat.bot for seat in others):
        status = "gathering"
    elif mine.bot:
        status = "replaced"
    elif _is_awaited(room, mine):
        status = "my_turn"
    else:
        status = "their_turn"
    return status


def _is_awaited(room: Room, mine: Seat) -> bool:
    """Whether the room waits for this seat. Where it needs everyone there, a player who is ready must also come.

    This restates the rules of `games.rooms` on stored columns, so that a list of matches replays none of them.
    `tests/games/rooms/test_awaited.py` keeps the two in step.
    """
    if room.phase == "playing" and room.paused_after is None:
        return room.turn == mine.number
    has_answered = mine.nonce is not None if room.paused_after is None else mine.vote == RESUME
    is_at_a_standstill = room.started_at is None or room.paused_after is not None
    return not has_answered or (is_at_a_standstill and needs_everyone_there(room.kind, room.turn_seconds))


def _seat_of(seats: Iterable[Seat], player_id: int) -> Seat:
    return next(seat for seat in seats if player_id in (seat.player_id, seat.invited_id, seat.lent_by_id))


@Prepared
def _seating(player_id: int) -> QuerySet[Seat, Any]:
    return _whole_tables(_listed_seats(player_id))


@Prepared
def _statuses(player_id: int) -> QuerySet[Seat, Any]:
    room = [f"room__{column}" for column in _ROOM_STATUS]
    return _whole_tables(_listed_seats(player_id)).values_list(*room, *_SEAT_STATUS)


def _listed_seats(player_id: int) -> QuerySet[Seat]:
    return own_open_seats(player_id).exclude(room__kind__in=names_where(lambda policy: not policy.is_listed))


@Prepared
def _keeping_a_seat(player_id: int) -> QuerySet[Seat, Any]:
    return _whole_tables(kept_seats(player_id))


@Prepared
def _ready_to_go_on(player_id: int) -> QuerySet[Seat, Any]:
    others = Seat.objects.filter(room=OuterRef("room")).exclude(player=player_id)
    is_gathered = ~Exists(others.filter(player=None, bot="")) & Exists(others.filter(player__isnull=False))
    to_begin = Q(is_gathered, room__started_at=None)
    to_resume = Q(Exists(others.filter(vote=RESUME)), room__paused_after__isnull=False, bot="")
    return _whole_tables(open_seats(player_id).filter(to_begin | to_resume | Q(room__is_held=True)))


def _seats_someone_blocked(blocker_id: int) -> Exists:
    blocked = PlayerBlock.objects.filter(blocker_id=blocker_id).values("blocked")
    return Exists(Seat.objects.filter(room=OuterRef("room"), player__in=blocked))


def _whole_tables(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    """Every seat of these seats' rooms, with its room and its people. The newest room comes first."""
    room = [f"room__{column}" for column in _ROOM_COLUMNS]
    people = [f"{role}__{column}" for role in _PEOPLE for column in _PLAYER_COLUMNS]
    tables = Seat.objects.filter(room__in=seats.values("room")).order_by("-room_id", "number")
    return tables.values_list(*room, *_SEAT_COLUMNS, *people)


def _by_room(rows: list[Row]) -> list[list[Row]]:
    return [list(seats) for _room, seats in groupby(rows, itemgetter(_ROOM_COLUMNS.index("id")))]


def _as_rooms(rows: list[Row]) -> list[Room]:
    return list(map(_as_room, _by_room(rows)))


def _as_room(rows: list[Row]) -> Room:
    """A room with its seats filled in as `prefetch_related` would, without the cost of building its queries."""
    room = Room.from_db("default", _ROOM_COLUMNS, rows[0][: len(_ROOM_COLUMNS)])
    seats = room.seats.all()
    seats._result_cache = [_as_seat(room, iter(row[len(_ROOM_COLUMNS) :])) for row in rows]
    vars(room)["_prefetched_objects_cache"] = {"seats": seats}
    return room


def _as_seat(room: Room, values: Iterator[Any]) -> Seat:
    seat = Seat.from_db("default", _SEAT_COLUMNS, list(islice(values, len(_SEAT_COLUMNS))))
    seat.room = room
    for role in _PEOPLE:
        person = list(islice(values, len(_PLAYER_COLUMNS)))
        if person[0]:
            setattr(seat, role, Player.from_db("default", _PLAYER_COLUMNS, person))
    return seat
