"""A tournament's pages as live parts: a frame that changes with each `rev`, and rows that change with their results."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from django.core.paginator import Page, Paginator

from dominoes_site.common.live.pages import LivePage, Viewer
from dominoes_site.common.live.parts import Part, Rows
from dominoes_site.tournaments import charts
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.overview import Overview, Side
from dominoes_site.tournaments.services import access, entries, rooms
from games.base import clock
from games.base.names import NAME_LENGTH
from games.base.refusals import Refusal
from games.words import labels

Made = TypeVar("Made")
Parts = list[Part | Rows]

ROWS_A_PAGE = 50
TABLES_A_PAGE = 24
ROWS_A_SCREEN = 10
SEATS_A_SCREEN = 16


class View(NamedTuple):
    """What a page shows. `link`, `is_local` and `needs_name` follow from the request that first loaded it."""

    tab: str = ""
    page: str = ""
    round: str = ""
    tables: str = ""
    turn: str = ""
    link: str = ""
    is_local: str = ""
    needs_name: str = ""

    @classmethod
    def of(cls, given: Mapping[str, str]) -> "View":
        return cls._make(given.get(name, "") for name in cls._fields)


class Role(NamedTuple):
    """All that the frame knows of its viewer. `status` is that of their side, if it is listed."""

    is_organiser: bool = False
    status: str = ""
    has_left: str = ""

    @property
    def is_in(self) -> bool:
        return bool(self.status) and not self.has_left


class Snapshot:
    """One reading for all the viewers, with the parts that they share."""

    def __init__(self, tournament: Tournament, viewers: set[int | None]) -> None:
        # The rooms are read first, so that each is sure to be among the overview's tables.
        self.rooms = rooms.rooms_of(tournament, viewers)
        self.tournament, self.overview = tournament, Overview(tournament)
        self.roles = access.roles_among(tournament, viewers)
        self._made: dict[Hashable, Any] = {}

    def parts_for(self, player_id: int | None, view: View) -> Iterator[Part | Rows]:
        is_organiser = player_id in self.roles.organisers
        if player_id not in self.roles.viewers or (view.tab == "players" and not is_organiser):
            raise access.no_such_tournament()
        if view.tab == "screen":
            yield from self._once(self._screen, view)
            return
        mine = self.overview.side_of(player_id)
        role = Role(is_organiser, mine.status if mine else "", self.overview.reading.left.get(player_id or 0, ""))
        yield self._once(self._status, is_organiser)
        yield self._call(player_id, mine, role, view)
        if view.tab in ("chart", "players"):
            yield from self._once(self._players if view.tab == "players" else self._chart, view, role)
        else:
            yield from self._front(mine, role, view)

    def _once(self, make: Callable[..., Made], *arguments: Hashable) -> Made:
        key = make.__name__, arguments
        if key not in self._made:
            self._made[key] = make(*arguments)
        made: Made = self._made[key]
        return made

    def _part(self, element_id: str, template: str, state: Hashable, **context: Any) -> Part:
        """`state` covers all in the context that can change within a `rev`, or differ between viewers."""
        shared = {"overview": self.overview, "tournament": self.tournament}
        return Part(element_id, f"tournaments/{template}.html", shared | context, key=(self.overview.version, state))

    def _frame(self, template: str, view: View, role: Role, **context: Any) -> Part:
        tournament, overview = self.tournament, self.overview
        is_awaited = role.is_organiser and overview.is_anyone_awaited
        club = tournament.club and (tournament.club.name, tournament.club.code)
        state = view, role, is_awaited, club, tournament.name, tournament.organiser.name, tournament.next_at
        return self._part("tournament", template, state, view=view, role=role, is_anyone_awaited=is_awaited, **context)

    def _status(self, is_organiser: bool) -> Rows:
        count, next_at = len(self.overview.reading.unfinished), self.tournament.next_at
        facts = {"is_organiser": is_organiser, "open_count": count, "is_break": bool(next_at and next_at > clock.now())}
        return Rows("cup-status", [self._part("cup-progress", "parts/status", (next_at, *facts.values()), **facts)])

    def _closed(self, role: Role) -> Refusal | None:
        return None if role.is_in else self._once(self._why_closed, bool(role.has_left))

    def _why_closed(self, is_returning: bool) -> Refusal | None:
        return entries.why_closed(self.tournament, is_returning=is_returning)

    def _call(self, player_id: int | None, mine: Side | None, role: Role, view: View) -> Rows:
        """What the viewer is to do now. Those who are told the same share one rendering."""
        room, line = self.rooms.get(player_id or 0), mine and mine.latest
        if room and line:
            return self._once(self._to_table, room, line.table.has_begun, line.table.come_by)
        if view.tab or self.tournament.phase == "finished" or (role.is_organiser and not role.is_in):
            return _NO_CALL
        situation = _situation(mine, has_seat=player_id in self.rooms) if mine and role.is_in else None
        return self._once(self._my_place, role, situation, bool(view.needs_name) and not role.is_in)

    def _to_table(self, room: str, has_begun: bool, come_by: int | None) -> Rows:
        # A page goes to its table by itself only once that has been called, unless a pause is holding the calls back.
        is_called = bool(has_begun or come_by or self.tournament.is_paused)
        facts = {"my_room": room, "has_begun": has_begun, "come_by": come_by, "is_called": is_called}
        return Rows("cup-call", [Part("my-call", "tournaments/parts/my_table.html", facts, key=(*facts.values(),))])

    def _my_place(self, role: Role, mine: "Situation | None", needs_name: bool) -> Rows:
        context: dict[str, Any] = {"role": role, "mine": mine, "closed": self._closed(role)}
        context |= {"needs_name": needs_name, "name_length": NAME_LENGTH}
        return Rows("cup-call", [self._part("my-call", "parts/my_place", (role, mine, needs_name), **context)])

    def _front(self, mine: Side | None, role: Role, view: View) -> Iterator[Part | Rows]:
        sides, rounds, tables = self._once(self._pages, view)
        yield self._once(self._front_frame, view, role)
        if not self.tournament.round:
            yield self._once(self._entrants, view, role)
            return
        yield self._once(self._standings, view)
        is_elsewhere = mine and not sides.start_index() <= mine.row <= sides.end_index()
        yield Rows("my-standing", [self._standing(mine)]) if mine and is_elsewhere else _NO_STANDING
        # The viewer's own table comes first. On a large page it is sent apart, so that the rest is the same for all.
        own = tuple(line.table.at for line in mine.lines.get(rounds.number, ())) if mine and tables.number == 1 else ()
        yield self._once(self._my_tables, own)
        yield self._once(self._tables, view, tuple(at for at in own if at in tables.object_list))

    def _pages(self, view: View) -> tuple[Page[int], Page[int], Page[int]]:
        """The page of sides, the round and the page of its tables, among which those in play come first."""
        last, rows = self.tournament.round, self.overview.reading.rows
        rounds = Paginator(range(1, last + 1), 1).get_page(view.round or last)
        tables = sorted(self.overview.tables_of(rounds.number), key=lambda at: not rows[at].is_open)
        sides = Paginator(self.overview.order, ROWS_A_PAGE).get_page(view.page)
        return sides, rounds, Paginator(tables, TABLES_A_PAGE).get_page(view.tables)

    def _front_frame(self, view: View, role: Role) -> Part:
        sides, rounds, tables = self._once(self._pages, view)
        context = {"rows": sides, "rounds": rounds, "tables": tables, "closed": self._closed(role)}
        return self._frame("overview", view, role, rule_pairs=self._rule_pairs, **context)

    def _rule_pairs(self) -> list[tuple[str, str]]:
        """The template calls this, so that it is in the part's language."""
        return labels.rules_in_force(self.tournament.rules)

    def _entrants(self, view: View, role: Role) -> Rows:
        may_choose = role.status == "alone" if role.status else not (self._closed(role) or role.has_left)
        # Someone who has not entered yet sends the form that asks for their name.
        facts = {"may_choose": may_choose, "has_own_form": bool(role.status) or role.is_organiser}
        return self._people("entrant", self._once(self._pages, view)[0], **facts)

    def _people(self, template: str, numbers: Iterable[int], **facts: bool) -> Rows:
        def part(side: Side) -> Part:
            state = side.state, *facts.items()
            return self._part(f"side-{side.number}", f"parts/{template}", state, side=side, **facts)

        return Rows("cup-sides", [part(self.overview.side(number)) for number in numbers])

    def _standing(self, side: Side) -> Part:
        return self._part(f"side-{side.number}", "parts/standing", side.state, side=side)

    def _standings(self, view: View) -> Rows:
        return self._people("standing", self._once(self._pages, view)[0])

    def _table(self, at: int, **facts: bool) -> Part:
        table = self.overview.table(at)
        return self._part(f"at-{table.row.id}", "parts/table", (table.state, *facts.items()), table=table, **facts)

    def _my_tables(self, own: tuple[int, ...]) -> Rows:
        return Rows("my-tables", [self._once(self._table, at) for at in own])

    def _tables(self, view: View, left_out: tuple[int, ...]) -> Rows:
        shown = (at for at in self._once(self._pages, view)[2] if at not in left_out)
        return Rows("cup-tables", [self._once(self._table, at) for at in shown])

    def _players(self, view: View, role: Role) -> Parts:
        by_name = sorted(self.overview.order, key=lambda number: self.overview.side(number).name.casefold())
        sides = Paginator(by_name, ROWS_A_PAGE).get_page(view.page)
        return [self._frame("players", view, role, rows=sides), self._people("player", sides)]

    def _chart(self, view: View, role: Role) -> Parts:
        if self.tournament.format == "knockout":
            columns = self._bracket
            frame = self._frame("bracket", view, role, columns=columns)
            return [frame, *(self._once(self._column, at) for at in range(len(columns)))]
        sides = self._once(self._pages, view)[0]
        frame = self._frame("cross_table", view, role, rows=sides, grid=self._grid)
        return [frame, self._once(self._grid_rows, view)]

    @cached_property
    def _bracket(self) -> list[charts.Column]:
        return charts.bracket(self.overview)

    def _column(self, at: int) -> Rows:
        def part(number: int, slot: charts.Slot) -> Part:
            state = slot.table and (slot.table.at, slot.table.state), *(side.number for side in slot.expected)
            return self._part(f"slot-{column.round}-{number}", "parts/slot", state, slot=slot, round=column.round)

        column = self._bracket[at]
        return Rows(f"round-{column.round}", [part(slot.number, slot) for slot in column.slots])

    @cached_property
    def _grid(self) -> charts.CrossTable:
        return charts.cross_table(self.overview)

    def _grid_rows(self, view: View) -> Rows:
        grid = self._grid
        # Some cross-tables name rivals by their rows, which any result can change.
        order = tuple(self.overview.order) if grid.is_by_opponent or self.tournament.most_sides > 2 else None

        def part(side: Side) -> Part:
            state = side.state, side.row, order
            return self._part(f"side-{side.number}", "parts/grid_row", state, side=side, grid=grid)

        return Rows("cup-sides", [part(self.overview.side(number)) for number in self._once(self._pages, view)[0]])

    def _screen(self, view: View) -> Parts:
        """For a projector. What does not fit comes in turns, which its script counts."""
        tournament, turn = self.tournament, int(view.turn) if view.turn.isdecimal() and len(view.turn) < 10 else 0

        def in_turns(items: Sequence[int], size: int) -> Page[int]:
            pages = Paginator(items, size)
            return pages.page(turn % pages.num_pages + 1)

        sides = in_turns(self.overview.order, ROWS_A_SCREEN if tournament.round else 3 * ROWS_A_SCREEN)
        tables = in_turns(self.overview.tables_of(tournament.round), max(2, SEATS_A_SCREEN // tournament.seat_count))
        return [
            self._frame("screen", view, Role(), rows=sides, tables=tables, is_screen=True),
            self._status(is_organiser=False),
            self._people("standing" if tournament.round else "entrant", sides, is_screen=True),
            Rows("cup-tables", [self._table(at, is_screen=True) for at in tables if tournament.phase != "finished"]),
        ]


_NO_CALL, _NO_STANDING = Rows("cup-call", []), Rows("my-standing", [])


class Situation(NamedTuple):
    """How an entrant stands in the present round. `table` is one of the words that parts/my_place.html tests for."""

    status: str
    has_partner: bool
    is_out: bool
    table: str


def _situation(mine: Side, has_seat: bool) -> Situation:
    line, table = mine.latest, ""
    if line and line.table.is_bye:
        table = "bye"
    elif line and line.table.row.is_open:
        # A club can give a place back, but not a hand in play.
        table = "" if not line.table.code else "bot" if has_seat else "old_device"
    elif line:
        outcomes = {"struck_out": line.is_struck_out, "absent": line.is_absent, "walkover": line.is_walkover}
        table = next(filter(outcomes.get, outcomes), "won" if line.points == 1 else "over")
    return Situation(mine.status, len(mine.members) > 1, mine.standing.fate == "out", table)


@dataclass(frozen=True)
class TournamentPage(LivePage[Snapshot]):
    name = "tournament"
    code: str

    @classmethod
    def find(cls, code: str, player_id: int | None) -> Self:
        return cls(access.find(code, player_id).code)

    @property
    def topics(self) -> list[str]:
        return [access.tournament_topic(self.code)]

    def read(self, viewers: set[int | None]) -> Snapshot:
        return Snapshot(access.by_code(self.code), viewers)

    def parts(self, snapshot: Snapshot, viewer: Viewer) -> Iterable[Part | Rows]:
        return snapshot.parts_for(viewer.player_id, View.of(viewer.view))

    def marks(self, snapshot: Snapshot, viewer: Viewer) -> Iterable[str]:
        room = snapshot.rooms.get(viewer.player_id or 0)
        return ["organiser" if viewer.player_id in snapshot.roles.organisers else "", f"room:{room}"]
