"""What `absorb` would move from a guest to another player, so that they can be told first."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import MatchScore, Player, Room, Seat

_SEATS_LISTED = 8
_RESULTS_LISTED = 3


class ListedMatch(NamedTuple):
    room: Room
    others: list[Seat]


class Listing(NamedTuple):
    newest: list[ListedMatch]
    total: int

    @property
    def unlisted(self) -> int:
        return self.total - len(self.newest)


class Matches(NamedTuple):
    seats: Listing
    results: Listing

    @property
    def total(self) -> int:
        return self.seats.total + self.results.total


def moving(guest: Player, heir: Player | None = None) -> Matches:
    """With no heir known yet, everything that the guest has."""
    rooms = _rooms_of(guest)
    return _matches(rooms.exclude(_has_a_place(heir)) if heir else rooms, guest)


def left_behind(guest: Player, heir: Player) -> Matches:
    return _matches(_rooms_of(guest).filter(_has_a_place(heir)), guest)


def preview(guest: Player | None, heir: Player | None = None) -> dict[str, object]:
    """The context of accounts/handover.html. Only a guest has anything to hand over."""
    if guest is None or not guest.is_guest:
        return {}
    return {"heir": heir, "moving": moving(guest, heir), "left_behind": heir and left_behind(guest, heir)}


def _rooms_of(guest: Player) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=Seat.objects.filter(_place_of(guest)).values("room"))


def _has_a_place(player: Player) -> Exists:
    return Exists(Seat.objects.filter(_place_of(player), room=OuterRef("pk")))


def _place_of(player: Player) -> Q:
    return Q(player=player) | Q(invited=player, is_open=True)


def _matches(rooms: QuerySet[Room], guest: Player) -> Matches:
    seats = rooms.filter(finished_at=None).order_by("-pk")
    is_scored = Exists(MatchScore.objects.filter(room=OuterRef("pk"), player=guest))
    is_daily_result = Q(kind="daily", round_number__gt=0, finished_at__isnull=False)
    results = rooms.filter(is_scored | is_daily_result).order_by("-finished_at")
    return Matches(_listing(seats, guest, _SEATS_LISTED), _listing(results, guest, _RESULTS_LISTED))


def _listing(rooms: QuerySet[Room], guest: Player, most: int) -> Listing:
    newest = rooms.prefetch_related("seats__player")[:most]
    return Listing([ListedMatch(room, _others(room, guest)) for room in newest], rooms.count())


def _others(room: Room, guest: Player) -> list[Seat]:
    return [seat for seat in room.seats.all() if (seat.player_id or seat.bot) and seat.player_id != guest.pk]
