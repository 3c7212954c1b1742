"""An overview laid out as a bracket, a cross-table or a spreadsheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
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
    is_for_third: bool = False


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
    if knockout.third_place_round(overview.history) == last:
        columns[-1].slots.extend(_for_third(overview, last))
    return columns


def _for_third(overview: Overview, final: int) -> list[Slot]:
    """The match for third place, unless it is certain that there is none to play."""
    history, number = overview.history, knockout.THIRD_PLACE_TABLE
    if played := [table for table in map(overview.table, overview.tables_of(final)) if table.is_for_third]:
        return [Slot(number, played[-1], [], is_for_third=True)]
    claims = knockout.for_third(history)
    if history.round >= final or "unopposed" in claims.values():
        return []
    return [Slot(number, None, list(map(overview.side, claims)), is_for_third=True)]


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
            against[rival.side.row].append(line)
    return [None if row == side.row else against[row] for row in grid.headings]


def standings_rows(overview: Overview) -> Iterator[list[object]]:
    """A row for each side, with its opponents and its result in each round."""
    figures, of_a_round = _figure_columns(overview), _round_columns(overview)
    rounds = range(1, overview.tournament.round + 1)
    yield [
        pgettext("on a leaderboard", "Place"),
        gettext("Player"),
        *figures,
        gettext("Played"),
        gettext("Notes"),
        *(f"{words.round_name(overview, number)}: {heading}" for number in rounds for heading in of_a_round),
    ]
    for side in overview.ranked:
        lines = side.lines
        yield [
            side.standing.place,
            side.name,
            *(cell(side) for cell in figures.values()),
            side.standing.played,
            ". ".join(_remarks(overview, side)),
            *(cell(lines[number]) if number in lines else "" for number in rounds for cell in of_a_round.values()),
        ]


def _figure_columns(overview: Overview) -> dict[str, Callable[[Side], object]]:
    def figure(name: str) -> Callable[[Side], object]:
        return lambda side: _number(getattr(side.standing, name))

    if overview.history.is_by_difference:
        return {
            pgettext("in a tournament", "Wins"): figure("points"),
            pgettext("in a tournament", "Difference"): figure("difference"),
            pgettext("in a tournament", "Scored"): figure("scored"),
        }
    tie_breaks = {"swiss": gettext("Opponents’ points"), "round_robin": gettext("Head to head")}
    tie_break = tie_breaks.get(overview.tournament.format)
    return {
        gettext("Points"): figure("points"),
        tie_break or gettext("Result"): figure("tie_break") if tie_break else partial(words.fate, overview),
        gettext("Margin"): figure("margin"),
    }


def _round_columns(overview: Overview) -> dict[str, Callable[[list[Line]], object]]:
    """Each makes a cell from a side's lines in a round, of which a knockout's replays make several."""
    is_mixer = overview.tournament.format == "mixer"

    def rivals(lines: list[Line]) -> str:
        names = (" & " if is_mixer else " / ").join(rival.name for rival in lines[0].rivals)
        return names or gettext("Sits out")

    def sum_of(name: str) -> Callable[[list[Line]], object]:
        def cell(lines: list[Line]) -> object:
            known = [figure for line in lines if (figure := getattr(line, name)) is not None]
            return _number(sum(known)) if known else ""

        return cell

    columns: dict[str, Callable[[list[Line]], object]] = {}
    if is_mixer:
        columns[pgettext("at a table", "Partner")] = lambda lines: lines[0].partner.name if lines[0].partner else ""
    columns[gettext("Opponents")] = rivals
    if not overview.history.is_by_difference:
        return columns | {gettext("Points"): sum_of("points")}
    wins, difference = pgettext("in a tournament", "Wins"), pgettext("in a tournament", "Difference")
    return columns | {wins: sum_of("points"), difference: sum_of("difference")}


def _remarks(overview: Overview, side: Side) -> Iterator[str]:
    if remark := words.remark(overview, side):
        yield remark
    for number, lines in side.lines.items():
        if lines[0].table.is_for_third:
            yield f"{words.round_name(overview, number)}: {gettext('Match for third place')}"
        if any(line.table.is_corrected for line in lines):
            yield f"{words.round_name(overview, number)}: {gettext('Corrected')}"
        if not side.left_early and any(line.is_struck_out for line in lines):
            yield f"{words.round_name(overview, number)}: {gettext('Not counted')}"


def _number(value: float) -> float:
    return int(value) if value == int(value) else round(value, 3)
