"""Who is ahead. Sides that are level on everything share a place."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.pure.history import POINT, SHARES, History

Fate = Literal["out", "playing", "through"]
_FATES: tuple[Fate, ...] = ("out", "playing", "through")


class Standing(NamedTuple):
    """`tie_break` is the opponents' points in a Swiss, and in a round robin those won against sides on equal points.

    In a knockout, `reached` is the side's last round so far, and `fate` what became of it there.
    """

    side: int
    place: int
    points: float
    tie_break: float
    margin: float
    played: int
    reached: int = 0
    fate: Fate = "playing"


class _Run(NamedTuple):
    reached: int = 0
    fate: Fate = "playing"
    rivals_ahead: int = 0


def standings(history: History, sides: Sequence[int], removed: Collection[int] = ()) -> list[Standing]:
    """Of these sides, which may include some who have withdrawn; the best first, and the `removed` after all others."""
    points = history.points()
    margins: Counter[int] = Counter()
    played: Counter[int] = Counter()
    for meeting in history.meetings:
        margins.update(dict(zip(meeting.sides, meeting.margins, strict=False)))
        played.update(meeting.sides if meeting.places and not meeting.is_bye else ())
    is_knockout, active = history.format == "knockout", set(history.active)
    runs = _runs(history) if is_knockout else {}
    tie_breaks = Counter[int]() if is_knockout else _tie_breaks(history, points)

    def merit(side: int) -> tuple[int, ...]:
        return side not in removed, *results(side)

    def results(side: int) -> tuple[int, ...]:
        if not is_knockout:
            return points[side], tie_breaks[side], margins[side]
        run = runs.get(side, _Run())
        return run.reached, _FATES.index(run.fate), -run.rivals_ahead, run.fate != "out" and side in active

    table: list[Standing] = []
    for index, side in enumerate(sorted(sides, key=merit, reverse=True)):
        place = table[-1].place if table and merit(side) == merit(table[-1].side) else index + 1
        figures = points[side] / POINT, tie_breaks[side] / (POINT * SHARES), margins[side] / SHARES
        run = runs.get(side, _Run())
        table.append(Standing(side, place, *figures, played[side], run.reached, run.fate))
    return table


def _tie_breaks(history: History, points: Counter[int]) -> Counter[int]:
    """In units of 1/SHARES of a point's. At a larger table, each rival counts for their share of it."""
    sums: Counter[int] = Counter()
    for meeting in history.meetings:
        for side in meeting.sides if meeting.places else ():
            rivals = [rival for rival in meeting.sides if rival != side]
            for rival in rivals:
                if history.format == "swiss":
                    sums[side] += points[rival] * SHARES // len(rivals)
                elif points[rival] == points[side]:
                    sums[side] += meeting.points_against(side, rival) * SHARES // len(rivals)
    return sums


def _runs(history: History) -> dict[int, _Run]:
    runs = {}
    for number in range(1, history.round + 1):
        for verdict in knockout.verdicts(history, number):
            first = verdict.first
            for at, side in enumerate(first.sides):
                if side in verdict.through:
                    runs[side] = _Run(number, "through")
                elif side in verdict.undecided:
                    runs[side] = _Run(number, "playing")
                else:
                    place = (first.places and first.places[at]) or history.most + 1
                    runs[side] = _Run(number, "out", place - 1 if history.most > 2 else 0)
    return runs
