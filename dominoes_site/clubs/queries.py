"""What pages show of clubs: a player's own clubs, their members and their tables.

None of these queries reads a club's whole history.
"""

import json
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import IsNull

from dominoes_site.clubs import limits
from dominoes_site.clubs.models import ClubRoom, Membership
from games.base.guessing import invitation_path
from games.base.names import name_key
from games.engine.catalog import shared_rules
from games.engine.errors import DominoesError
from games.engine.rules import Rules
from games.models import Player, Room, Seat
from games.queries.paging import Page, page_of
from games.queries.prepared import Prepared
from games.words.titles import game_title


class MyClub(NamedTuple):
    code: str
    name: str
    members: int
    tables: int


class RoomsClub(NamedTuple):
    """`code` and `name` are None for a room that belongs to no club."""

    kind: str
    code: str | None
    name: str | None
    is_member: bool
    is_where_it_began: bool | None


def clubs_of(player_id: int) -> list[MyClub]:
    """The player's clubs. Those with an unfinished table come first."""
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


# What a member can do at a table, in the order in which the page lists them.
ACTIONS = ("return", "sit", "watch")


class Member(NamedTuple):
    id: int
    public_id: str
    name: str
    is_guest: bool
    is_name_only: bool
    face: int | None
    runs: bool
    joined_at: datetime
    # The id of the player with no device who they say they are.
    claims: int | None
    is_bot: bool


class Place(NamedTuple):
    """A seat, which may be free or kept."""

    number: int
    player_id: int | None
    name: str | None
    public_id: str | None
    face: int | None
    bot: str
    invited_id: int | None
    is_bot: bool | None

    @property
    def player(self) -> Player | None:
        if not self.public_id:
            return None
        return Player(
            pk=self.player_id, name=self.name or "", public_id=self.public_id, face=self.face, is_bot=bool(self.is_bot)
        )


class Table(NamedTuple):
    """All that the page shows of a table, in plain values, so that equal tables can share one rendering."""

    id: int
    code: str
    preset: str
    rules_name: str | None
    rules: Rules[Any]
    turn_seconds: int | None
    host_seat: int
    round: int
    is_started: bool
    is_adjourned: bool
    barred: tuple[int, ...]
    places: tuple[Place, ...]

    @property
    def path(self) -> str:
        return invitation_path(self.code)

    @property
    def title(self) -> str:
        return game_title(self.preset, self.rules, self.rules_name)

    @property
    def host(self) -> Player | None:
        return self.places[self.host_seat].player

    @property
    def taken(self) -> list[Seat]:
        taken = (place for place in self.places if place.player_id or place.bot)
        return [Seat(number=place.number, player=place.player, bot=place.bot) for place in taken]

    @property
    def seated(self) -> list[int]:
        return [place.player_id for place in self.places if place.player_id]

    @property
    def concerned(self) -> list[int]:
        """The players who may be offered something other than everyone else is."""
        return [*self.seated, *self.barred, *(place.invited_id for place in self.places if place.invited_id)]

    def action_for(self, player_id: int | None) -> str:
        if player_id in self.seated:
            return "return"
        if self.is_started or player_id in self.barred:
            return "watch"
        free = (place for place in self.places if not (place.player_id or place.bot))
        return "sit" if any(place.invited_id in (None, player_id) for place in free) else "watch"


def members_of(club_id: int) -> list[Member]:
    """In the order in which they joined."""
    return list(map(Member._make, _members_of(club_id)))


def members_by_name(members: QuerySet[Membership], number: int, size: int) -> tuple[Page[Membership], int]:
    """A page of these members, with those who run the club first, and how many members there are."""
    # Databases sort names in different ways, so that is done here. Only the page's rows become objects.
    rows = members.values_list("runs", "player__name", "pk")
    in_order = [pk for *_order, pk in sorted((not runs, name_key(name), pk) for runs, name, pk in rows)]
    page = page_of(in_order, number, size)
    shown = Membership.objects.select_related("player").in_bulk(page.rows)
    return Page([shown[pk] for pk in page.rows if pk in shown], page.number, page.has_next), len(in_order)


def tables_of(club_id: int) -> list[Table]:
    """The unfinished ones, the newest first. One whose rules cannot be read is left out, to spare the page."""
    tables, split = [], -len(Place._fields)
    for room, rows in groupby(_seats_at_tables(club_id), lambda row: row[:split]):
        room_id, code, preset, name, variant, options, barred, *rest = room
        places = tuple(Place._make(row[split:]) for row in rows)
        with suppress(DominoesError):
            rules = _rules(variant, len(places), options)
            tables.append(Table._make((room_id, code, preset, name, rules, *rest, tuple(json.loads(barred)), places)))
    return tables


@lru_cache(maxsize=64)
def _rules(variant: str, seats: int, options: str) -> Rules[Any]:
    return shared_rules(variant, seats, json.loads(options))


@Prepared
def _members_of(club_id: int) -> QuerySet[Membership, Any]:
    members = Membership.objects.current().filter(club=club_id).order_by("joined_at", "pk")
    return members.values_list(
        *("player", "player__public_id", "player__name", "player__is_guest", "player__is_name_only", "player__face"),
        *("runs", "joined_at", "claim__player", "player__is_bot"),
    )


@Prepared
def _seats_at_tables(club_id: int) -> QuerySet[Seat, Any]:
    newest = ClubRoom.objects.unfinished().filter(club=club_id).order_by("-room_id").values("room")
    seats = Seat.objects.filter(room__in=newest[: limits.UNFINISHED_TABLES], is_open=True)
    return seats.order_by("-room_id", "number").values_list(
        *("room", "room__code", "room__preset", "room__rules_name", "room__variant"),
        *(Cast(f"room__{column}", TextField()) for column in ("options", "barred")),
        *("room__turn_seconds", "room__host_seat", "room__round_number"),
        *(IsNull(F(f"room__{column}"), False) for column in ("started_at", "paused_after")),
        *("number", "player", "player__name", "player__public_id", "player__face", "bot", "invited", "player__is_bot"),
    )
