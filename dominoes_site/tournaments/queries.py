"""Reading tournaments: the history that pairing and standings work on, and the lists of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from django.db.models import Exists, F, OuterRef, QuerySet, Value

from dominoes_site.clubs.models import Club
from dominoes_site.tournaments.models import Entrant, News, Table, Tournament
from dominoes_site.tournaments.pure.history import Format, History, Meeting, Ranking, Sides, margins_with_leavers
from games.base import clock
from games.base.names import name_key
from games.models import PlayerBlock
from games.queries.prepared import Prepared, Row


class Member(NamedTuple):
    id: int
    public_id: str
    name: str
    is_guest: bool
    is_name_only: bool
    face: int | None
    side: int
    status: str
    entry_id: int
    is_bot: bool = False


class TableRow(NamedTuple):
    """Each field is the Table column of the same name, but for its room's `code`."""

    id: int
    round: int
    number: int
    leg: int
    sides: list[int]
    played_by: list[list[int]]
    room_id: int | None
    is_open: bool
    places: list[int | None]
    totals: list[int]
    came: list[bool]
    totals_on_leaving: list[list[int] | None]
    was_played_out: bool
    places_as_played: list[int | None]
    was_corrected: bool
    note: str
    code: str | None


def members_by_side(tournament: Tournament, **only: Any) -> dict[int, list[Member]]:
    """The members of each side, in the order in which they entered."""
    of_player = (f"player__{column}" for column in ("public_id", "name", "is_guest", "is_name_only", "face"))
    columns = "player", *of_player, "side", "status", "pk", "player__is_bot"
    sides = defaultdict(list)
    for member in map(Member._make, tournament.entrants.filter(**only).order_by("pk").values_list(*columns)):
        sides[member.side].append(member)
    return dict(sides)


def members_at(members: dict[int, list[Member]], table: Table | TableRow) -> list[list[Member]]:
    """Who played for each of a table's sides, even if a partner has been replaced since."""
    if not table.played_by:
        return [members[side] for side in table.sides]
    wanted = {entry_id for own in table.played_by for entry_id in own}
    by_entry = {member.entry_id: member for own in members.values() for member in own if member.entry_id in wanted}
    return [[by_entry[entry_id] for entry_id in own if entry_id in by_entry] for own in table.played_by]


def is_in(tournament: Tournament, members: list[Member]) -> bool:
    return sum(member.status == "in" for member in members) == tournament.side_size


def active_sides(tournament: Tournament, sides: dict[int, list[Member]]) -> Sides:
    return tuple(side for side in in_order(tournament, sides) if is_in(tournament, sides[side]))


def in_order(tournament: Tournament, sides: Iterable[int]) -> list[int]:
    """The sides in the order of the draw, followed by the latecomers."""
    position = {side: index for index, side in enumerate(tournament.drawn)}
    return sorted(sides, key=lambda side: (position.get(side, len(position)), side))


def table_rows(tournament: Tournament, **only: Any) -> list[TableRow]:
    tables = tournament.tables.filter(**only).order_by("round", "number", "leg")
    return list(map(TableRow._make, tables.annotate(code=F("room__code")).values_list(*TableRow._fields)))


def history_of(tournament: Tournament, sides: dict[int, list[Member]], tables: list[TableRow]) -> History:
    rules = tournament.rules
    return History(
        cast(Format, tournament.format),
        tuple(tournament.drawn),
        active_sides(tournament, sides),
        tuple(meeting_at(table, rules.low_score_wins, tournament.in_person) for table in tables),
        tables[-1].round if tables else 0,
        tournament.rounds,
        tournament.least_sides,
        tournament.most_sides,
        tournament.phase == "finished",
        rules.target,
        cast(Ranking, tournament.ranking),
        tournament.has_third_place,
    )


def meeting_at(table: TableRow, low_wins: bool, in_person: bool) -> Meeting:
    """Online, a correction leaves the totals in doubt, so they do not count. At a real table it replaces them."""
    places = None if table.is_open else tuple(table.places)
    is_in_doubt = table.is_open or (table.places_as_played and not in_person)
    totals = () if is_in_doubt else tuple(table.totals)
    on_leaving = tuple(tuple(then) if then else None for then in table.totals_on_leaving) if totals else ()
    margins = margins_with_leavers(totals, on_leaving, low_wins) if totals else ()
    sides = tuple(table.sides)
    return Meeting(table.round, table.number, sides, places, margins, table.leg, _came(table), totals, on_leaving)


def _came(table: TableRow) -> tuple[bool, ...]:
    """Who came to a table. After a correction, a side that was given a place came, and one that lost it did not."""
    if not table.places_as_played:
        return tuple(table.came)
    by_side = zip(table.places, table.places_as_played, table.came, strict=False)
    return tuple(place is not None or (before is None and came) for place, before, came in by_side)


def read_history(tournament: Tournament, **only: Any) -> History:
    return history_of(tournament, members_by_side(tournament), table_rows(tournament, **only))


class OpenTable(NamedTuple):
    """What the room of an unfinished table says just now."""

    code: str | None = None
    round: int | None = 0
    deadline: int | None = None
    totals: str | None = None


def open_tables(tournament: Tournament) -> dict[int, OpenTable]:
    return {row[0]: OpenTable._make(row[1:]) for row in _open_tables(tournament.pk, tournament.round)}


@Prepared
def _open_tables(tournament_id: int, round_number: int) -> QuerySet[Table, Any]:
    tables = Table.objects.filter(tournament=tournament_id, round=round_number, is_open=True)
    return tables.values_list("pk", "room__code", "room__round_number", "room__deadline", "room__totals")


LISTED = 12
_COLUMNS = [field.attname for field in Tournament._meta.concrete_fields if field.name != "drawn"]


class Listed(NamedTuple):
    tournament: Tournament
    is_organiser: bool = False


class Mine(NamedTuple):
    """A player's unfinished tournaments, with those in play first. Few have news, so it is read only if needed."""

    listed: list[Listed]
    has_news: bool


def my_tournaments(player_id: int) -> Mine:
    rows = _mine(player_id)
    own = _as_tournaments([row[:-1] for row in rows if not row[-1]])
    found = sorted(set(own), key=lambda each: (each.phase != "playing", -each.pk))
    return Mine([Listed(each, each.organiser_id == player_id) for each in found], len(own) < len(rows))


def public_tournaments(viewer_id: int | None) -> list[Listed]:
    return [Listed(each) for each in _as_tournaments(_public(clock.now(), viewer_id or 0))]


def past_tournaments(player_id: int) -> list[Listed]:
    entered = Entrant.objects.filter(player=player_id, is_open=False).order_by("-pk").values_list("tournament")
    kept = Tournament.objects.exclude(club__is_deleted=True)
    played = kept.filter(pk__in=[pk for (pk,) in entered[:LISTED]], round__gt=0)
    run = kept.filter(organiser=player_id, phase="finished", round__gt=0).order_by("-pk")[:LISTED]
    return [Listed(each) for each in sorted({*played, *run}, key=lambda each: -each.pk)[:LISTED]]


def club_tournaments(club: Club) -> list[Listed]:
    latest = club.tournaments.exclude(phase="finished", round=0).order_by("-pk")[:LISTED]
    return [Listed(each) for each in sorted(latest, key=lambda each: each.phase == "finished")]


@Prepared
def _mine(player_id: int) -> QuerySet[Tournament, Any]:
    """The last column marks the rows that only show that there is news."""
    entries = Entrant.objects.filter(player=player_id, is_open=True, status="in")
    entered = Tournament.objects.filter(pk__in=entries.values("tournament")).values_list(*_COLUMNS, Value(False))
    run = Tournament.objects.filter(organiser=player_id, phase__in=("waiting", "playing"))
    told = News.objects.filter(player=player_id).values_list(*(f"tournament__{each}" for each in _COLUMNS), Value(True))
    return entered.union(run.values_list(*_COLUMNS, Value(False)), told, all=True)


@Prepared
def _public(now: int, viewer_id: int) -> QuerySet[Tournament, Any]:
    """The listed tournaments. Those that have not started come first, and then the ones with most entrants."""
    is_blocked = Exists(PlayerBlock.objects.filter(blocker=viewer_id, blocked=OuterRef("organiser")))
    listed = Tournament.objects.filter(~is_blocked, listed_until__gt=now)
    return listed.order_by("-phase", "-entered", "listed_until").values_list(*_COLUMNS)[:LISTED]


def _as_tournaments(rows: list[Row]) -> list[Tournament]:
    return [Tournament.from_db("default", _COLUMNS, row) for row in rows]


def keys_entered(tournament: Tournament) -> set[str]:
    return set(map(name_key, tournament.entrants.filter(status="in").values_list("player__name", flat=True)))
