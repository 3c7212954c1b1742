"""An overview laid out as a bracket, a cross-table or a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from dominoes_site.tournaments import words
from dominoes_site.tournaments.overview import Line, Overview, ShownTable, Side
from dominoes_site.tournaments.pure import knockout

# A bracket draws only its last rounds, up to this many. Earlier ones are shown only as lists of tables.
_ROUNDS_DRAWN = 6
_LARGEST_GRID = 24


class Slot(NamedTuple):
    """A table, or the last of its replays. Until there is one, `expected` are those who are through to it."""

    number: int
    table: ShownTable | None
    expected: list[Side]


class Column(NamedTuple):
    round: int
    slots: list[Slot]


class CrossTable(NamedTuple):
    """Its columns are the opponents' rows, or else the rounds."""

    is_by_opponent: bool
    headings: range


def bracket(overview: Overview) -> list[Column]:
    in_all = overview.rounds_in_all
    last = in_all or overview.tournament.round
    columns = []
    for number in range(max(1, last - _ROUNDS_DRAWN + 1), last + 1):
        tables = {table.row.number: table for table in map(overview.table, overview.tables_of(number))}
        expected = defaultdict(list)
        for side, source in (
            knockout.survivors(overview.history).items() if number == overview.history.round + 1 else ()
        ):
            expected[knockout.table_after(source)].append(overview.side(side))
        slots = range(1, 2 ** (in_all - number) + 1) if in_all else list(tables)
        columns.append(Column(number, [Slot(n, tables.get(n), expected[n]) for n in slots]))
    return columns


def cross_table(overview: Overview) -> CrossTable:
    tournament, count = overview.tournament, len(overview.order)
    is_by_opponent = tournament.format == "round_robin" and tournament.most_sides == 2 and count <= _LARGEST_GRID
    return CrossTable(is_by_opponent, range(1, (count if is_by_opponent else tournament.round) + 1))


def cells(grid: CrossTable, side: Side) -> list[list[Line] | None]:
    """A side's row of the cross-table. A cell is None where it would meet itself."""
    lines = side.lines
    if not grid.is_by_opponent:
        return [lines.get(number, []) for number in grid.headings]
    against = defaultdict(list)
    for line in chain.from_iterable(lines.values()):
        for rival in line.rivals:
            against[rival.row].append(line)
    return [None if row == side.row else against[row] for row in grid.headings]


def standings_rows(overview: Overview) -> Iterator[list[object]]:
    """A row for each side, with its opponents and points in each round."""
    tournament = overview.tournament
    rounds = range(1, tournament.round + 1)
    tie_break = {"swiss": gettext("Opponents’ points"), "round_robin": gettext("Head to head")}.get(tournament.format)
    yield [
        pgettext("on a leaderboard", "Place"),
        gettext("Player"),
        gettext("Points"),
        tie_break or gettext("Result"),
        gettext("Margin"),
        gettext("Played"),
        gettext("Remarks"),
        *(
            f"{words.round_name(overview, n)}: {what}"
            for n in rounds
            for what in (gettext("Opponents"), gettext("Points"))
        ),
    ]
    for side in overview.ranked:
        standing, lines = side.standing, side.lines
        yield [
            standing.place,
            side.name,
            _number(standing.points),
            _number(standing.tie_break) if tie_break else words.fate(overview, side),
            _number(standing.margin),
            standing.played,
            ". ".join(_remarks(overview, side)),
            *(cell for number in rounds for cell in _round_cells(lines.get(number, []))),
        ]


def _remarks(overview: Overview, side: Side) -> Iterator[str]:
    if remark := words.remark(overview, side):
        yield remark
    for number, lines in side.lines.items():
        if any(line.table.row.places_as_played for line in lines):
            yield f"{words.round_name(overview, number)}: {gettext('Corrected')}"
        if not side.left_early and any(line.is_struck_out for line in lines):
            yield f"{words.round_name(overview, number)}: {gettext('Not counted')}"


def _round_cells(lines: list[Line]) -> tuple[object, object]:
    if not lines:
        return "", ""
    earned = [line.points for line in lines if line.points is not None]
    rivals = " / ".join(rival.name for rival in lines[0].rivals) or gettext("Bye")
    return rivals, _number(sum(earned)) if earned else ""


def _number(value: float) -> float:
    return int(value) if value == int(value) else round(value, 3)
