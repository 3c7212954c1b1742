"""Unfinished rooms, for the lobby. Each list is read from an index that holds no finished match."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects

from games.models import Player, PlayerBlock, Room, Seat
from games.rooms.policy import policy_for
from games.rooms.state import is_live
from games.rooms.voting import RESUME

LIST_LENGTH = 12

_FREE = Q(player__isnull=True, invited__isnull=True, bot="")


class MyMatch(NamedTuple):
    """`status` is one of STATUSES."""

    room: Room
    status: str
    is_host: bool
    others: list[Seat]

    @property
    def may_cancel(self) -> bool:
        return self.is_host and self.room.started_at is None and policy_for(self.room.kind).may_arrange


STATUSES = ("my_turn", "invited", "replaced", "their_turn", "gathering", "adjourned")


def open_rooms(viewer: Player | None) -> list[Room]:
    """Public rooms with a free seat, newest first."""
    rooms = _public_rooms(viewer).filter(Exists(Seat.objects.filter(_FREE, room=OuterRef("pk"))), started_at=None)
    if viewer:
        rooms = rooms.exclude(_seats_someone_blocked("pk", viewer.pk))
        blockers = PlayerBlock.objects.filter(blocked=viewer).values("blocker")
        hosts = Seat.objects.filter(room=OuterRef("pk"), number=OuterRef("host_seat"))
        rooms = rooms.exclude(Exists(hosts.filter(player__in=blockers)))
    return list(rooms[:LIST_LENGTH])


def matches_to_watch(viewer: Player | None) -> list[Room]:
    return list(_public_rooms(viewer).filter(started_at__isnull=False)[:LIST_LENGTH])


def invitations(player: Player) -> list[Room]:
    """The rooms that keep a seat for this player: challenges, and offers of a rematch."""
    return _with_seats([seat.room for seat in kept_seats(player.pk).select_related("room").order_by("-room_id")])


def awaited_at(player_id: int) -> list[Room]:
    """The rooms where others are gathered to begin, or have asked to resume, and cannot without this player."""
    others = Seat.objects.filter(room=OuterRef("room")).exclude(player=player_id)
    is_gathered = ~Exists(others.filter(player=None, bot="")) & Exists(others.filter(player__isnull=False))
    to_begin = Q(is_gathered, room__started_at=None)
    to_resume = Q(Exists(others.filter(vote=RESUME)), room__paused_after__isnull=False, bot="")
    seats = open_seats(player_id).filter(to_begin | to_resume).select_related("room")
    return _with_seats([seat.room for seat in seats if _is_awaited(seat)])


def kept_seats(player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(invited_id=player_id, is_open=True)
    return seats.exclude(_seats_someone_blocked("room", player_id)).order_by()


def my_matches(player: Player) -> list[MyMatch]:
    """Those that wait for this player come first, the longest wait at the top."""
    mine = [*open_seats(player.pk).select_related("room"), *kept_seats(player.pk).select_related("room")]
    _with_seats([seat.room for seat in mine])
    matches = [_describe(seat) for seat in mine]
    return sorted(matches, key=lambda match: (STATUSES.index(match.status), match.room.active_at))


def open_seats(player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player_id=player_id, is_open=True).order_by()


def _describe(mine: Seat) -> MyMatch:
    room = mine.room
    others = [seat for seat in room.seats.all() if seat.number != mine.number]
    if mine.player_id is None:
        status = "invited"
    elif room.paused_after is not None:
        status = "adjourned"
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
    """Being ready is not enough for a live clock to start: one must be at the table."""
    room = mine.room
    if room.phase == "playing" and room.paused_after is None:
        return room.turn == mine.number
    has_answered = mine.nonce is not None if room.paused_after is None else mine.vote == RESUME
    is_at_a_standstill = room.started_at is None or room.paused_after is not None
    return not has_answered or (is_at_a_standstill and is_live(room.turn_seconds))


def _public_rooms(viewer: Player | None) -> QuerySet[Room]:
    # A bare boolean is no equality to SQLite, which would then not search the index.
    rooms = Room.objects.filter(is_public__in=[True], finished_at=None)
    if viewer:
        rooms = rooms.exclude(Exists(Seat.objects.filter(room=OuterRef("pk"), player=viewer)))
    return rooms.order_by("-created_at").prefetch_related(Prefetch("seats", _seats_with_people()))


def _seats_someone_blocked(room_field: str, blocker_id: int) -> Exists:
    blocked = PlayerBlock.objects.filter(blocker_id=blocker_id).values("blocked")
    return Exists(Seat.objects.filter(room=OuterRef(room_field), player__in=blocked))


def _with_seats(rooms: list[Room]) -> list[Room]:
    prefetch_related_objects(rooms, Prefetch("seats", _seats_with_people()))
    return rooms


def _seats_with_people() -> QuerySet[Seat]:
    return Seat.objects.select_related("player", "invited")
