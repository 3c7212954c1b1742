"""All that can be shown of a tournament at one moment, the same for every viewer."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext

from dominoes_site.tournaments import queries
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.pure import knockout, pairing
from dominoes_site.tournaments.pure.history import POINT, Meeting
from dominoes_site.tournaments.pure.standings import Standing, standings
from games.base import clock
from games.models import Seat

# Hundreds of people may ask for a large tournament at once, so they share one overview for a few seconds. Only names
# and running scores can be out of date, since any other change makes a new overview.
_SHARED_ABOVE = 32
_SHARED_FOR = 3 * clock.SECOND
_MOST_ON_THE_PODIUM = 6


@dataclass(eq=False)
class Side:
    """A player or pair. `row` is its position in the standings, counted from 1."""

    number: int
    members: list[queries.Member]
    is_in: bool
    standing: Standing
    row: int
    lines: dict[int, list["Line"]] = field(default_factory=dict)

    @property
    def left_early(self) -> bool:
        return self.standing.left_early

    @property
    def name(self) -> str:
        return " & ".join(member.name or gettext("Deleted player") for member in self.members)

    @property
    def missed(self) -> int:
        return sum(lines[0].is_absent for lines in self.lines.values())

    @property
    def status(self) -> str:
        """in, withdrawn, removed, or alone for someone who lacks a partner."""
        return "in" if self.is_in else next((each.status for each in self.members if each.status != "in"), "alone")


class Line(NamedTuple):
    """A side at a table. `points` is None until the table is finished."""

    table: "ShownTable"
    side: Side
    place: int | None
    total: int | None
    points: float | None
    is_absent: bool

    @property
    def has_won(self) -> bool:
        return self.place == 1 and bool(self.points) and not self.is_struck_out

    @property
    def was_replaced(self) -> bool:
        """Whether the side came, but scores nothing because a bot played its seat."""
        return not self.table.row.is_open and self.place is None and not self.is_absent

    @property
    def is_walkover(self) -> bool:
        return self.has_won and all(line.is_absent for line in self.table.lines if line is not self)

    @property
    def is_struck_out(self) -> bool:
        """Whether it counts for nobody's place, because its side or every rival left a round robin early."""
        return not self.table.is_bye and (self.side.left_early or all(rival.left_early for rival in self.rivals))

    @property
    def rivals(self) -> list[Side]:
        return [line.side for line in self.table.lines if line.side is not self.side]


@dataclass(eq=False)
class ShownTable:
    """`come_by` is the deadline for the players to arrive, while they are being waited for."""

    row: queries.TableRow
    code: str | None
    has_begun: bool
    come_by: int | None
    lines: list[Line] = field(default_factory=list)

    @property
    def is_bye(self) -> bool:
        return len(self.row.sides) == 1

    @property
    def is_struck_out(self) -> bool:
        return all(line.is_struck_out for line in self.lines)

    @property
    def was_replayed(self) -> bool:
        return any(line.side.lines[self.row.round][-1] is not line for line in self.lines)

    @property
    def as_played(self) -> list[tuple[Side, int | None, bool | None]]:
        """Each side's place before the correction, and whether it came."""
        return list(zip_longest((line.side for line in self.lines), self.row.places_as_played, self.row.came))


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        rows = queries.table_rows(tournament, round__lte=tournament.round)
        members = queries.members_by_side(tournament)
        self.history = queries.history_of(tournament, members, rows)
        seated = {side for row in rows for side in row.sides}
        listed = [
            side
            for side in queries.in_order(tournament, members)
            if side in seated or any(member.status == "in" for member in members[side])
        ]
        removed = {side for side in listed if any(member.status == "removed" for member in members[side])}
        self.sides: dict[int, Side] = {}
        for row, each in enumerate(standings(self.history, listed, removed), 1):
            own = members[each.side]
            is_in = queries.is_in(tournament, own)
            self.sides[each.side] = Side(each.side, own, is_in, each, row)
        self.ranked = list(self.sides.values())
        self.side_of = {member.id: side for side in self.ranked for member in side.members}
        self.left = {member.id: member.status for each in members.values() for member in each if member.status != "in"}
        rooms = tournament.tables.exclude(room=None).values_list(
            "pk", "room__code", "room__round_number", "room__deadline", "room__totals"
        )
        by_table = {columns[0]: RoomFacts._make(columns[1:]) for columns in rooms}
        self.tables = [
            self._shown(row, meeting, by_table.get(row.id, RoomFacts()))
            for row, meeting in zip(rows, self.history.meetings, strict=True)
        ]

    def _shown(self, row: queries.TableRow, meeting: Meeting, room: "RoomFacts") -> ShownTable:
        table = ShownTable(row, room.code, bool(room.round), room.deadline if row.is_open and not room.round else None)
        totals, points = row.totals, self.history.points_at(meeting)
        if row.is_open and room.round and room.totals:
            totals = [int(room.totals.split()[side[0]]) for side in self.tournament.rules_for(len(row.sides)).sides]
        for at, number in enumerate(row.sides):
            earned = points[number] / POINT if points else None
            place, total = row.places[at] if row.places else None, totals[at] if totals else None
            table.lines.append(line := Line(table, self.sides[number], place, total, earned, number in meeting.absent))
            line.side.lines.setdefault(row.round, []).append(line)
        return table

    @cached_property
    def awaited(self) -> set[int]:
        """The players who have not yet arrived at a table whose match has not begun."""
        gathering = [table.row.room_id for table in self.open_tables if not table.has_begun]
        seats = Seat.objects.filter(room__in=gathering, nonce=None, bot="", player__isnull=False)
        return set(seats.values_list("player", flat=True))

    @property
    def has_early_leavers(self) -> bool:
        return any(side.left_early for side in self.ranked)

    @property
    def podium(self) -> list[Side]:
        """The sides in the first three places. It is empty if nobody won."""
        best = [side for side in self.ranked[:_MOST_ON_THE_PODIUM] if side.standing.tier == "ranked"]
        return [side for side in best if side.standing.place <= 3] if best and best[0].standing.place == 1 else []

    @property
    def may_lose_byes(self) -> bool:
        """Whether a latecomer could still take the seat beside a bye."""
        is_open = self.tournament.format == "knockout" and not self.tournament.is_cut_short
        return is_open and self.tournament.phase == "playing" and bool(knockout.open_byes(self.history))

    def tables_of(self, round_number: int) -> list[ShownTable]:
        return [table for table in self.tables if table.row.round == round_number]

    @cached_property
    def open_tables(self) -> list[ShownTable]:
        return [table for table in self.tables if table.row.is_open]

    @cached_property
    def rounds_in_all(self) -> int | None:
        if self.tournament.format != "knockout" and (
            self.tournament.is_cut_short or self.tournament.phase == "finished"
        ):
            return self.tournament.paired
        return pairing.rounds_in_all(self.history)


class RoomFacts(NamedTuple):
    code: str | None = None
    round: int = 0
    deadline: int | None = None
    totals: str | None = None


def overview_of(tournament: Tournament) -> Overview:
    if tournament.entered <= _SHARED_ABOVE:
        return Overview(tournament)
    unfinished = tournament.tables.filter(round=tournament.round, is_open=True, room__isnull=False).count()
    return _shared(tournament, tournament.code, tournament.rev, unfinished, clock.now() // _SHARED_FOR)


@lru_cache(maxsize=4)
def _shared(tournament: Tournament, *version: object) -> Overview:
    return Overview(tournament)
