"""Opening a tournament's rooms and acting on many of them, in batches small enough not to delay anyone's move."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from dominoes_site.clubs.access import file_room
from dominoes_site.tournaments import queries
from dominoes_site.tournaments.kinds import TournamentRoom
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.services import access
from games.base.refusals import unavailable
from games.engine.rules import Rules
from games.models import Seat
from games.rooms.choices import preset_key
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage.commit import Outage, RoomAction, commit, commit_new
from games.storage.loading import load_room
from games.storage.opening import new_room

_OPENED_AT_ONCE = 20
_CHANGED_AT_ONCE = 20
# This pause between batches lets other threads have the write lock and the GIL.
_REST_SECONDS = 0.005


def open_missing(tournament: Tournament) -> None:
    while not tournament.in_person and _open_some(tournament.pk) == _OPENED_AT_ONCE:
        time.sleep(_REST_SECONDS)


@transaction.atomic
def _open_some(tournament_id: int) -> int:
    tournament = access.lock(tournament_id)
    missing = tournament.tables.filter(round=tournament.paired, is_open=True, room=None)
    tables = list(missing.order_by("number")[:_OPENED_AT_ONCE])
    members = queries.members_by_side(tournament, side__in=[side for table in tables for side in table.sides])
    opened = commit_new([_new_room(tournament, [members[side] for side in table.sides]) for table in tables])
    for table, room in zip(tables, opened, strict=True):
        table.room_id = room.id
        if tournament.club:
            file_room(tournament.club, room.id)
    Table.objects.bulk_create(tables, update_conflicts=True, unique_fields=["id"], update_fields=["room"])
    return len(tables)


def _new_room(tournament: Tournament, sides: Sequence[Sequence[queries.Member]]) -> RoomState:
    rules = tournament.rules_for(len(sides))
    seats = [SeatState()] * rules.seats
    for members, numbers in zip(sides, tournament.seats_for(len(sides)), strict=True):
        for member, number in zip(members, numbers, strict=True):
            seats[number] = SeatState(
                Person(member.id, member.public_id, member.name, member.is_guest, member.face, member.is_bot)
            )
    return new_room(_setup(tournament, rules), rules, seats)


def _setup(tournament: Tournament, rules: Rules[Any]) -> Setup:
    return Setup(
        chosen_options=tournament.options,
        preset=preset_key(rules),
        turn_seconds=tournament.turn_seconds,
        minutes=tournament.minutes,
        kind=TournamentRoom.name,
        rules_name=tournament.rules_name or None,
    )


def perform_all(actions: Sequence[RoomAction]) -> None:
    for start in range(0, len(actions), _CHANGED_AT_ONCE):
        if start:
            time.sleep(_REST_SECONDS)
        some = actions[start : start + _CHANGED_AT_ONCE]
        # The rooms are read before the commit takes its lock, so that it is held for less time.
        loaded = {each.room_id: load_room(each.room_id) for each in some}
        try:
            results = commit(some, loaded.get)
        except Outage:
            raise unavailable() from None
        for result in results:
            result.unwrap()


def unstarted(tournament: Tournament, **only: object) -> list[int]:
    tables = tournament.tables.filter(round=tournament.round, is_open=True, room__started_at=None, **only)
    return list(tables.exclude(room=None).order_by("number").values_list("room", flat=True))


def rooms_of(tournament: Tournament, player_ids: Collection[int | None]) -> dict[int, str | None]:
    """For each of these with a seat at an unfinished table, its code, or None if they should not be there now."""
    if tournament.phase != "playing":
        return {}
    seats = Seat.objects.filter(
        player__in={*player_ids} - {None}, is_open=True, room__tournament_table__tournament=tournament
    )
    is_in = Exists(tournament.entrants.filter(player=OuterRef("player"), status="in"))
    rows = seats.values_list("player", "room__code", "bot", "room__tournament_table__round", is_in)
    return {
        player_id: code if is_in and not bot and number <= tournament.round else None
        for player_id, code, bot, number, is_in in rows
    }


def room_of(tournament: Tournament, player_id: int | None) -> str | None:
    """The code of the room where this player should be now."""
    return rooms_of(tournament, [player_id]).get(player_id or 0)
