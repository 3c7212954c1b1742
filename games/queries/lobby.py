"""A player's own unfinished rooms. Each list is read from an index that holds no finished match."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

from django.db.models import Exists, JSONField, OuterRef, Q, QuerySet

from games.models import Player, PlayerBlock, Room, Seat
from games.queries.prepared import Prepared, Row
from games.rooms.kinds import KINDS, names_where
from games.rooms.state import is_live
from games.rooms.voting import RESUME

_SEAT_COLUMNS = [field.attname for field in Seat._meta.concrete_fields]
# Other JSON columns are deferred, so reading one costs a query.
_ROOM_COLUMNS = [
    field.attname for field in Room._meta.concrete_fields if field.name == "options" or not isinstance(field, JSONField)
]
_PLAYER_COLUMNS = ["id", "public_id", "name", "is_guest"]
_PEOPLE = ("player", "invited")


class MyMatch(NamedTuple):
    """`status` is one of STATUSES."""

    room: Room
    status: str
    is_host: bool
    others: list[Seat]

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
    return [room for room in rooms if _is_awaited(_seat_of(room, player_id))]


def kept_seats(player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(invited_id=player_id, is_open=True)
    return seats.exclude(_seats_someone_blocked(player_id)).order_by()


def my_matches(player: Player) -> list[MyMatch]:
    """Those that wait for this player come first, the longest wait at the top."""
    rooms = [*_as_rooms(_seating(player.pk)), *invitations(player)]
    matches = [_describe(_seat_of(room, player.pk), player.pk) for room in rooms]
    return sorted(matches, key=lambda match: (STATUSES.index(match.status), match.room.active_at))


def gathering_with(matches: list[MyMatch]) -> dict[int, MyMatch]:
    """For each person's id, the first of these rooms that is not yet dealt and has their seat, taken or kept."""
    unstarted = [match for match in reversed(matches) if match.room.started_at is None]
    return {
        person: match for match in unstarted for seat in match.others if (person := seat.player_id or seat.invited_id)
    }


def open_seats(player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player_id=player_id, is_open=True).order_by()


def own_open_seats(player_id: int) -> QuerySet[Seat]:
    """With those that a table has given to someone else, which this player may take back."""
    lent = Seat.objects.filter(lent_by=player_id, is_open=True).order_by()
    return Seat.objects.filter(pk__in=open_seats(player_id).values("pk").union(lent.values("pk"), all=True)).order_by()


def _describe(mine: Seat, player_id: int) -> MyMatch:
    room = mine.room
    others = [seat for seat in room.seats.all() if seat.number != mine.number]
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
    elif _is_awaited(mine):
        status = "my_turn"
    else:
        status = "their_turn"
    return MyMatch(room, status, mine.number == room.host_seat, others)


def _is_awaited(mine: Seat) -> bool:
    """Whether the room waits for this seat. On a live clock, a player who is ready must also come to the table.

    This restates the rules of `games.rooms` on stored columns, so that a list of matches replays none of them.
    `tests/games/rooms/test_awaited.py` keeps the two in step.
    """
    room = mine.room
    if room.phase == "playing" and room.paused_after is None:
        return room.turn == mine.number
    has_answered = mine.nonce is not None if room.paused_after is None else mine.vote == RESUME
    is_at_a_standstill = room.started_at is None or room.paused_after is not None
    return not has_answered or (is_at_a_standstill and is_live(room.turn_seconds))


def _seat_of(room: Room, player_id: int) -> Seat:
    return next(seat for seat in room.seats.all() if player_id in (seat.player_id, seat.invited_id, seat.lent_by_id))


@Prepared
def _seating(player_id: int) -> QuerySet[Seat, Any]:
    unlisted = names_where(lambda policy: not policy.is_listed)
    return _whole_tables(own_open_seats(player_id).exclude(room__kind__in=unlisted))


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


def _as_rooms(rows: list[Row]) -> list[Room]:
    """Rooms with their seats filled in as `prefetch_related` would, without the cost of building its queries."""
    rooms = []
    for columns, seat_rows in groupby(rows, lambda row: row[: len(_ROOM_COLUMNS)]):
        room: Any = Room.from_db("default", _ROOM_COLUMNS, columns)
        seats = room.seats.all()
        seats._result_cache = [_as_seat(room, iter(row[len(columns) :])) for row in seat_rows]
        room._prefetched_objects_cache = {"seats": seats}
        rooms.append(room)
    return rooms


def _as_seat(room: Room, values: Iterator[Any]) -> Seat:
    seat = Seat.from_db("default", _SEAT_COLUMNS, list(islice(values, len(_SEAT_COLUMNS))))
    seat.room = room
    for role in _PEOPLE:
        person = list(islice(values, len(_PLAYER_COLUMNS)))
        if person[0]:
            setattr(seat, role, Player.from_db("default", _PLAYER_COLUMNS, person))
    return seat
