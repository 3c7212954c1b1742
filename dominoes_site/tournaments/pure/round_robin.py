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
    """Whether the circle method still applies: nobody has come or gone, and its later rounds have the matches left."""
    if set(history.active) != set(history.drawn):
        return False
    to_come = range(history.round, usual_rounds(len(history.drawn)))
    return unmet(history) == {frozenset(each) for turns in to_come for each in _circle(history.drawn, turns)}


def pair(history: History) -> list[Sides]:
    """The next round, by the circle method. Once someone has come or gone, the matches left are scheduled afresh."""
    owed = unmet(history)
    if history.most > 2:
        return _in_groups(history, owed)
    if follows_the_circle(history):
        tables = _circle(history.drawn, history.round)
    else:
        # Take the schedule's whole first round, and then any later match whose sides would both be idle.
        tables, seated = [], set[int]()
        for match in chain.from_iterable(schedule(owed)):
            if seated.isdisjoint(match):
                tables.append(match)
                seated.update(match)
    return [*tables, *((side,) for side in _left_out(history, tables))]


def left_early(history: History) -> set[int]:
    """The sides that left before playing half of their matches. Their results count for nobody's place.

    A side's matches are those that it was given, and one against every other side that was in its last round.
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


def walkovers_from_leavers(history: History, early_leavers: set[int]) -> list[Meeting]:
    """Walkovers for the matches still owed by sides that left after half-way, won by whoever stayed longer.

    Without these, a leader could win by going home before meeting the runner-up. There are none at larger tables, where
    everyone still has a match after someone leaves.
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
    """The sides that have met everyone still in, won every match, and beaten everyone who has more points.

    Another side can have more points only at larger tables, by playing more rounds.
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
    """A round of the circle method: one side stays put while the others rotate by one place each round.

    With an odd number of sides the fixed place is empty, and whoever faces it has the bye.
    """
    staying, moving = ([], drawn) if len(drawn) % 2 else ([drawn[0]], drawn[1:])
    turns %= len(moving)
    first, *ring = (*moving[turns:], *moving[:turns])
    return [*((side, first) for side in staying), *((ring[at], ring[-1 - at]) for at in range(len(ring) // 2))]


def _left_out(history: History, tables: list[Sides]) -> list[int]:
    seated = {side for table in tables for side in table}
    return [side for side in history.active if side not in seated]


def _in_groups(history: History, owed: set[Pair]) -> list[Sides]:
    """Fill larger tables greedily with sides that have not met.

    The first table always has two who have not met, and no swap reduces the number of such pairs, so the tournament is
    sure to end.
    """
    debts = Counter(side for each in owed for side in each)
    free, tables = sorted(history.active, key=lambda side: -debts[side]), []
    for size in groups.table_sizes(len(free), history.least, history.most):
        table = [free.pop(0)]
        while len(table) < size:
            strangers = [sum(frozenset((side, other)) in owed for other in table) for side in free]
            table.append(free.pop(strangers.index(max(strangers))))
        tables.append(table)
    return [*groups.kept_apart(tables, Counter(set(history.met()))), *((side,) for side in free)]
