"""A player's clubs, as pages outside them show them. Each is one prepared query."""

from typing import Any, NamedTuple

from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery

from dominoes_site.clubs.models import ClubRoom, Membership
from games.models import Room
from games.queries.prepared import Prepared


class MyClub(NamedTuple):
    code: str
    name: str
    members: int
    tables: int


class RoomsClub(NamedTuple):
    """`code` and `name` are None for a room that is no club's."""

    kind: str
    code: str | None
    name: str | None
    is_member: bool
    is_where_it_began: bool | None


def clubs_of(player_id: int) -> list[MyClub]:
    """Those with a table come first."""
    return sorted(map(MyClub._make, _clubs_of(player_id)), key=lambda club: (not club.tables, club.name.casefold()))


def club_of_room(code: str, player_id: int) -> RoomsClub | None:
    row = _club_of_room.first(code, player_id)
    if row is None:
        return None
    kind, club_code, name, is_member, made_at, finished_at = row
    return RoomsClub(kind, club_code, name, is_member, made_at and finished_at and finished_at <= made_at)


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func(F("pk"), function="COUNT", output_field=IntegerField())))


@Prepared
def _clubs_of(player_id: int) -> QuerySet[Membership, Any]:
    members = _count(Membership.objects.current().filter(club=OuterRef("club")))
    tables = _count(ClubRoom.objects.unfinished().filter(club=OuterRef("club")))
    mine = Membership.objects.filter(player=player_id, is_removed=False)
    return mine.values_list("club__code", "club__name", members, tables)


@Prepared
def _club_of_room(code: str, player_id: int) -> QuerySet[Room, Any]:
    member = Membership.objects.filter(club=OuterRef("club_room__club"), player=player_id, is_removed=False)
    club = "club_room__club"
    return Room.objects.filter(code=code).values_list(
        "kind", f"{club}__code", f"{club}__name", Exists(member), f"{club}__created_at", "finished_at"
    )
