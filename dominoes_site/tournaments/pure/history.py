"""What has happened in a tournament. A side is one player or a fixed pair, and is known by a number."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, compress
from math import lcm
from typing import Literal, NamedTuple

from games.base.ranking import place_among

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
    and is positive for the better side in every game. `came` says who was at the table, where the places do not: a
    side may come and leave its seat to a bot, or be given a walkover before it has come.
    """

    round: int
    number: int
    sides: Sides
    places: Places | None = None
    margins: tuple[int, ...] = ()
    leg: int = 1
    came: tuple[bool, ...] = ()

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def present(self) -> Sides:
        """Those who came to it. Nobody comes to a bye."""
        if self.is_bye or self.places is None:
            return ()
        return tuple(compress(self.sides, self.came or self.places))

    @property
    def absent(self) -> Sides:
        """Those who lost it by not coming."""
        if self.places is None:
            return ()
        return tuple(
            side for side, place in zip(self.sides, self.places, strict=True) if not place and side not in self.present
        )

    def is_free_point_for(self, side: int) -> bool:
        """Whether it is a bye, or a walkover that this side received."""
        return self.is_bye or set(self.absent) == set(self.sides) - {side}

    def without(self, gone: Collection[int]) -> "Meeting":
        """As if these sides had not been at a finished table. Two others must be left."""
        kept = [side not in gone for side in self.sides]
        # A margin is a total times n/(n - 1), less the same sum for everyone, so the totals' gaps can be had from it.
        totals = [margin * (len(kept) - 1) // len(kept) for margin in compress(self.margins, kept)]
        return self._replace(
            sides=tuple(compress(self.sides, kept)),
            places=places_by(compress(self.places or (), kept)),
            margins=tuple(margin // SHARES for margin in margins_of(totals, low_wins=False)),
            came=tuple(compress(self.came, kept)),
        )

    @property
    def points(self) -> dict[int, int]:
        """The share of its rivals that each side finished ahead of, with a tie as a half. A bye's is the format's."""
        if self.places is None or self.is_bye:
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
    is_finished: bool = False

    def met(self) -> Counter[Pair]:
        return Counter(pair for meeting in self.meetings for pair in pairs_in(meeting.sides))

    def rounds_of(self) -> dict[int, set[int]]:
        """The rounds in which each side had a table or a bye."""
        rounds: dict[int, set[int]] = {}
        for meeting in self.meetings:
            for side in meeting.sides:
                rounds.setdefault(side, set()).add(meeting.round)
        return rounds

    def byes(self) -> Counter[int]:
        """For choosing who has the next, so a walkover received counts as one."""
        return Counter(side for each in self.meetings for side in each.sides if each.is_free_point_for(side))

    def came(self) -> set[int]:
        """Those who have been at a table that is now finished."""
        return {side for meeting in self.meetings for side in meeting.present}

    def not_coming(self) -> set[int]:
        """Those who missed their latest table, or who have had a round and have yet to be seen."""
        missed = {side: side in each.absent for each in self.meetings if not each.is_bye for side in each.sides}
        return (self.rounds_of().keys() - self.came()) | {side for side in missed if missed[side]}

    def points_at(self, meeting: Meeting) -> dict[int, int]:
        """In a round robin everyone has the same matches to play, so a bye is only a rest."""
        if meeting.is_bye:
            return {meeting.sides[0]: 0 if self.format == "round_robin" else POINT}
        return meeting.points

    def points(self) -> Counter[int]:
        points: Counter[int] = Counter()
        for meeting in self.meetings:
            points.update(self.points_at(meeting))
        return points


def pairs_in(sides: Iterable[int]) -> list[Pair]:
    return [frozenset(pair) for pair in combinations(sides, 2)]


def places_by(scores: Iterable[int | None]) -> Places:
    """The lowest comes first, and equal ones share a place."""
    listed = list(scores)
    known = [score for score in listed if score is not None]
    return tuple(None if own is None else place_among(own, known) for own in listed)


def margins_of(totals: Iterable[int], low_wins: bool) -> tuple[int, ...]:
    listed = [-total if low_wins else total for total in totals]
    return tuple(own * SHARES - (sum(listed) - own) * SHARES // (len(listed) - 1) for own in listed)


def margins_with_leavers(
    totals: Sequence[int], on_leaving: Sequence[Sequence[int] | None], low_wins: bool
) -> tuple[int, ...]:
    """`on_leaving` has, for each side that gave up, everyone's totals at that moment.

    A leaver has the margin of that moment, and never a positive one. Nor does a lead that was given up count against
    those who stayed.
    """
    margins = list(margins_of(totals, low_wins))
    left = {at: then for at, then in enumerate(on_leaving) if then}
    given_up = sum(max(0, margins[at]) for at, then in left.items() if list(then) == list(totals))
    return tuple(
        min(0, margins_of(left[at], low_wins)[at]) if at in left else margin + given_up // (len(margins) - 1)
        for at, margin in enumerate(margins)
    )
