"""What a club's own page shows, in a fixed number of queries, none of which reads its history."""

from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Prefetch

from dominoes_site.clubs import access, limits, presence
from dominoes_site.clubs.models import Club, ClubRoom, Membership, Result
from dominoes_site.clubs.standings import Standings, is_playing_tonight
from dominoes_site.clubs.tallies import TONIGHT
from dominoes_site.lobby.room_form import RoomForm
from games import clock
from games.engine.errors import DominoesError
from games.guessing import invitation_path
from games.labels import game_title
from games.models import Player, Room, Seat
from games.names import name_key

LEADERS = 5
LATEST_RESULTS = 4
FACES = 24
# Each page waits this long for each member who is here, so a whole club asks twenty times a second at most.
PAUSE_MS_A_MEMBER = 50


class Table(NamedTuple):
    """`action` is what the viewer can do there: one of ACTIONS."""

    room: Room
    title: str
    taken: list[Seat]
    action: str
    host: Player | None
    host_is_away: bool

    @property
    def path(self) -> str:
        return invitation_path(self.room.code)


ACTIONS = ("return", "sit", "watch")


class Here(NamedTuple):
    player: Player
    is_at_table: bool


class Returner(NamedTuple):
    """A guest, and a later member of the same name."""

    guest: Player
    newcomer: Player


def context_for(club: Club, viewer: Membership) -> dict[str, Any]:
    members = list(club.memberships.current().select_related("player").order_by("joined_at", "pk"))
    tables, season = _tables(club, viewer.player_id), access.current_season(club.pk)
    here = _here(members, tables, viewer)
    is_tonight = is_playing_tonight(club)
    period = TONIGHT if is_tonight else str(season.number)
    return {
        "member_count": len(members),
        "here": here[:FACES],
        "more_here": len(here[FACES:]),
        "pause_ms": max(clock.SECOND, PAUSE_MS_A_MEMBER * len(here)),
        "tables": tables,
        "free_table": next((table for table in tables if table.action == "sit" and not table.host_is_away), None),
        "season": season,
        "is_tonight": is_tonight,
        "period": period,
        "leaders": Standings(club, period).page(1, LEADERS).rows,
        "latest": _latest(club),
        "saved": RoomForm(club.rules, existing=True),
        "returner": _returner(members, here) if viewer.runs else None,
    }


def _tables(club: Club, viewer_id: int) -> list[Table]:
    newest = club.rooms.unfinished().order_by("-room_id").values("room")[: limits.UNFINISHED_TABLES]
    seats = Seat.objects.filter(room__in=newest, is_open=True).select_related("room", "player")
    by_room = groupby(seats.order_by("-room_id", "number"), lambda seat: seat.room_id)
    tables = [table for _room, its_seats in by_room if (table := _table(list(its_seats), viewer_id))]
    return sorted(tables, key=lambda table: ACTIONS.index(table.action))


def _table(seats: list[Seat], viewer_id: int) -> Table | None:
    """None for a room whose rules cannot be read, which must not take the page down."""
    room = seats[0].room
    try:
        title = game_title(room.preset, room.rules.board)
    except DominoesError:
        return None
    has_seat_for_me = any(not (seat.player_id or seat.bot) and seat.invited_id in (None, viewer_id) for seat in seats)
    if any(seat.player_id == viewer_id for seat in seats):
        action = "return"
    else:
        action = "sit" if has_seat_for_me and not room.started_at and viewer_id not in room.barred else "watch"
    host = seats[room.host_seat].player
    is_away = action == "sit" and host is not None and not presence.is_at_table(room.pk, host.pk)
    return Table(room, title, [seat for seat in seats if seat.player_id or seat.bot], action, host, is_away)


def _here(members: list[Membership], tables: list[Table], viewer: Membership) -> list[Here]:
    """Those who are free to play come first."""
    seats = (seat for table in tables for seat in table.taken)
    seated = {seat.player_id for seat in seats if seat.player_id and presence.is_at_table(seat.room_id, seat.player_id)}
    here = [
        Here(member.player, member.player_id in seated)
        for member in members
        if member == viewer or member.player_id in seated or presence.is_on_page(member.club_id, member.player_id)
    ]
    return sorted(here, key=lambda each: each.is_at_table)


def _returner(members: list[Membership], here: list[Here]) -> Returner | None:
    """Someone may have lost their cookie, and joined again in the last day."""
    present, since = {each.player.pk for each in here}, clock.as_datetime(clock.now() - clock.DAY)
    absent_guests: dict[str, Player] = {}
    for member in members:
        name = name_key(member.player.name)
        if name in absent_guests and member.joined_at > since:
            return Returner(absent_guests[name], member.player)
        if member.player.is_guest and member.player_id not in present:
            absent_guests[name] = member.player
    return None


def _latest(club: Club) -> list[ClubRoom]:
    results = Result.objects.select_related("player").order_by("-won", "place", "side", "pk")
    counted = club.rooms.filter(counted_at__isnull=False).order_by("-counted_at")
    return list(counted.select_related("room").prefetch_related(Prefetch("results", results))[:LATEST_RESULTS])
