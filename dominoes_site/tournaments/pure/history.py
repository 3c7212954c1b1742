"""What has happened in a tournament. A side is one player or a fixed pair, and is known by a number."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from math import lcm
from typing import Literal, NamedTuple

Format = Literal["swiss", "round_robin", "knockout"]
Sides = tuple[int, ...]
# Each side's place at a table, from 1. None is for a side that did not come, or whose seat a bot took.
Places = tuple[int | None, ...]
Pair = frozenset[int]

# Points are whole numbers of so small a unit that every share is exact, at tables of up to 13.
SHARES = lcm(*range(1, 13))
POINT = 2 * SHARES


class Meeting(NamedTuple):
    """A table, or with one side a bye. A knockout's tie is played again under the same `number`, as a further `leg`.

    `places` is None until it is over. `margins` is each side's total less the others' mean, in units of 1/SHARES,
    and is positive for the better side in every game.
    """

    round: int
    number: int
    sides: Sides
    places: Places | None = None
    margins: tuple[int, ...] = ()
    leg: int = 1

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def points(self) -> dict[int, int]:
        """The share of its rivals that each side finished ahead of, with a tie as a half."""
        if self.is_bye:
            return {self.sides[0]: POINT}
        if self.places is None:
            return {}
        rivals = len(self.sides) - 1
        return {
            side: sum(self.points_against(side, rival) for rival in self.sides if rival != side) // rivals
            for side in self.sides
        }

    def points_against(self, side: int, rival: int) -> int:
        if self.places is None:
            return 0
        own, other = self.places[self.sides.index(side)], self.places[self.sides.index(rival)]
        if own is None:
            return 0
        if other is None or own < other:
            return POINT
        return POINT // 2 if own == other else 0


class History(NamedTuple):
    """`drawn` is those who began, in the order of the lot. `active` is those who are in now, latecomers last.

    A table has from `least` to `most` sides. `round` is the last that was paired, and `rounds` a Swiss's length.
    """

    format: Format
    drawn: Sides
    active: Sides
    meetings: tuple[Meeting, ...] = ()
    round: int = 0
    rounds: int = 0
    least: int = 2
    most: int = 2

    def met(self) -> Counter[Pair]:
        return Counter(pair for meeting in self.meetings for pair in pairs_in(meeting.sides))

    def byes(self) -> Counter[int]:
        return Counter(meeting.sides[0] for meeting in self.meetings if meeting.is_bye)

    def points(self) -> Counter[int]:
        points: Counter[int] = Counter()
        for meeting in self.meetings:
            points.update(meeting.points)
        return points


def pairs_in(sides: Iterable[int]) -> list[Pair]:
    return [frozenset(pair) for pair in combinations(sides, 2)]


def places_by(scores: Iterable[int | None]) -> Places:
    """The lowest comes first, and equal ones share a place."""
    listed = list(scores)
    known = [score for score in listed if score is not None]
    return tuple(None if own is None else 1 + sum(other < own for other in known) for own in listed)


def margins_of(totals: Iterable[int], low_wins: bool) -> tuple[int, ...]:
    listed = [-total if low_wins else total for total in totals]
    return tuple(own * SHARES - (sum(listed) - own) * SHARES // (len(listed) - 1) for own in listed)
