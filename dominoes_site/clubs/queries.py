"""What pages show of clubs: standings, a player's own clubs, and a club's front page. None of it reads a history."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery

from dominoes_site.clubs import access, limits, live
from dominoes_site.clubs.models import Club, ClubRoom, Membership, PairTally, PlayerTally, Result
from dominoes_site.clubs.services.tallies import ALL_GAMES, TONIGHT, is_night_still_on
from dominoes_site.common.forms import RoomForm
from games.base import clock
from games.base.guessing import invitation_path
from games.base.names import name_key
from games.engine.errors import DominoesError
from games.models import Player, Room, Seat
from games.queries.paging import Page, Placed, page_of, with_places
from games.queries.prepared import Prepared
from games.words import catalog
from games.words.labels import game_title


class Standings(NamedTuple):
    """`period` and `board` are as a tally has them."""

    club: Club
    period: str
    board: str = ALL_GAMES

    def players(self) -> QuerySet[PlayerTally]:
        """As on the site's boards: most wins first; of equal wins, the fewest played."""
        rows = PlayerTally.objects.filter(self._shown("player"), club=self.club, period=self.period, board=self.board)
        return rows.select_related("player").order_by("-wins", "played", "player")

    def page(self, number: int, size: int) -> Page[Placed[PlayerTally]]:
        def place_of(entry: PlayerTally) -> int:
            better = Q(wins__gt=entry.wins) | Q(wins=entry.wins, played__lt=entry.played)
            return 1 + self.players().filter(better).count()

        return with_places(page_of(self.players(), number, size), size, attrgetter("wins", "played"), place_of)

    def head_to_head(self) -> QuerySet[PairTally]:
        return self._pairs(are_partners=False).order_by("player", "-played", "-wins", "other")

    def partnerships(self) -> QuerySet[PairTally]:
        pairs = self._pairs(are_partners=True).filter(player__lt=F("other"))
        return pairs.order_by("-wins", "played", "player", "other")

    def games_played(self) -> list[str]:
        """In the catalog's order."""
        tallies = PlayerTally.objects.filter(club=self.club, period=self.period)
        played = set(tallies.values_list("board", flat=True).distinct())
        return [board for board in catalog.games() if board in played]

    def _pairs(self, *, are_partners: bool) -> QuerySet[PairTally]:
        # A bare boolean is no equality to SQLite, which would then search less of the index.
        rows = PairTally.objects.filter(
            club=self.club, period=self.period, board=self.board, are_partners__in=[are_partners]
        )
        return rows.filter(self._shown("player"), self._shown("other")).select_related("player", "other")

    def _shown(self, column: str) -> Q:
        removed = self.club.memberships.filter(is_removed=True).values("player")
        return Q(**{f"{column}__is_active": True}) & ~Q(**{f"{column}__in": removed})


def is_playing_tonight(club: Club) -> bool:
    """If not, the tallies of "tonight" are those of the last time that it played."""
    return is_night_still_on(club, clock.as_datetime(clock.now()))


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


def front_page(club: Club, viewer: Membership) -> dict[str, Any]:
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
    is_away = action == "sit" and host is not None and not live.is_at_table(room.pk, host.pk)
    return Table(room, title, [seat for seat in seats if seat.player_id or seat.bot], action, host, is_away)


def _here(members: list[Membership], tables: list[Table], viewer: Membership) -> list[Here]:
    """Those who are free to play come first."""
    seats = (seat for table in tables for seat in table.taken)
    seated = {seat.player_id for seat in seats if seat.player_id and live.is_at_table(seat.room_id, seat.player_id)}
    here = [
        Here(member.player, member.player_id in seated)
        for member in members
        if member == viewer or member.player_id in seated or live.is_on_page(member.club_id, member.player_id)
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
