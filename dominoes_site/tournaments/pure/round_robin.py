"""A round robin: rounds follow until all who are still in have met."""

from collections import Counter, defaultdict
from itertools import chain

from dominoes_site.tournaments.pure import groups
from dominoes_site.tournaments.pure.history import POINT, History, Meeting, Pair, Sides, pairs_in
from dominoes_site.tournaments.pure.schedule import schedule


def unmet(history: History) -> set[Pair]:
    return set(pairs_in(history.active)).difference(history.met())


def usual_rounds(sides: int) -> int:
    return sides - 1 + sides % 2


def follows_the_circle(history: History) -> bool:
    """Whether the field is as it began, and the matches left are just those of the circle's rounds to come."""
    if set(history.active) != set(history.drawn):
        return False
    to_come = range(history.round, usual_rounds(len(history.drawn)))
    return unmet(history) == {frozenset(each) for turns in to_come for each in _circle(history.drawn, turns)}


def pair(history: History) -> list[Sides]:
    """Once someone has come or gone, the schedule is made afresh from the matches that are left."""
    owed = unmet(history)
    if history.most > 2:
        return _in_groups(history, owed)
    if follows_the_circle(history):
        tables = _circle(history.drawn, history.round)
    else:
        # The first round whole, and then any later match whose sides would both be idle.
        tables, seated = [], set[int]()
        for match in chain.from_iterable(schedule(owed)):
            if seated.isdisjoint(match):
                tables.append(match)
                seated.update(match)
    return [*tables, *((side,) for side in _left_out(history, tables))]


def left_early(history: History) -> set[int]:
    """Those who left before playing half of their matches, whose results count for nobody's place.

    Their matches are those that they were given, and one against everyone else who was in their last round.
    """
    if history.format != "round_robin":
        return set()
    in_round: dict[int, set[int]] = defaultdict(set)
    last_round: dict[int, int] = {}
    given: dict[int, set[int]] = defaultdict(set)
    played: dict[int, set[int]] = defaultdict(set)
    for meeting in history.meetings:
        in_round[meeting.round].update(meeting.sides)
        for side in meeting.sides:
            last_round[side] = meeting.round
            given[side].update(meeting.sides)
        for side in meeting.present:
            played[side].update(meeting.sides)
    return {
        side
        for side in last_round.keys() - history.active
        if 2 * len(played[side] - {side}) < len((given[side] | in_round[last_round[side]]) - {side})
    }


def given_up(history: History, early_leavers: set[int]) -> list[Meeting]:
    """The matches that were still owed by those who left after half-way, as walkovers to whoever stayed longer.

    Without these, a leader could win by going home before meeting the second. At larger tables nobody loses a match.
    """
    if history.format != "round_robin" or history.most > 2:
        return []
    last_round = {side: max(rounds) for side, rounds in history.rounds_of().items()}
    stayed_until = last_round | dict.fromkeys(history.active, history.round + 1)
    counted, met = sorted(stayed_until.keys() - early_leavers), history.met()
    return [
        Meeting(history.round, 0, (side, leaver), (1, None), came=(False, False))
        for leaver in counted
        if leaver not in history.active
        for side in counted
        if stayed_until[side] > stayed_until[leaver] and frozenset((side, leaver)) not in met
    ]


def beat_everyone(history: History) -> set[int]:
    """Those who have met all who are still in, won every match, and beaten everyone who has more points.

    Others can have more only at larger tables, by playing more rounds.
    """
    beaten: dict[int, set[int]] = defaultdict(set)
    slipped = set()
    for meeting in history.meetings:
        for side, earned in meeting.points.items():
            beaten[side].update(meeting.sides)
            if earned < POINT:
                slipped.add(side)
    points = history.points()
    return {
        side
        for side in beaten.keys() - slipped
        if beaten[side].issuperset([*history.active, *(other for other in points if points[other] > points[side])])
    }


def _circle(drawn: Sides, turns: int) -> list[Sides]:
    """One stays, and the others move round a place each time. With an odd number, the one who stays is nobody."""
    staying, moving = ([], drawn) if len(drawn) % 2 else ([drawn[0]], drawn[1:])
    turns %= len(moving)
    first, *ring = (*moving[turns:], *moving[:turns])
    return [*((side, first) for side in staying), *((ring[at], ring[-1 - at]) for at in range(len(ring) // 2))]


def _left_out(history: History, tables: list[Sides]) -> list[int]:
    seated = {side for table in tables for side in table}
    return [side for side in history.active if side not in seated]


def _in_groups(history: History, owed: set[Pair]) -> list[Sides]:
    """The first table has two who have not met, and no swap lessens the number of such pairs, so it comes to an end."""
    debts = Counter(side for each in owed for side in each)
    free, tables = sorted(history.active, key=lambda side: -debts[side]), []
    for size in groups.table_sizes(len(free), history.least, history.most):
        table = [free.pop(0)]
        while len(table) < size:
            strangers = [sum(frozenset((side, other)) in owed for other in table) for side in free]
            table.append(free.pop(strangers.index(max(strangers))))
        tables.append(table)
    return [*groups.kept_apart(tables, Counter(set(history.met()))), *((side,) for side in free)]
