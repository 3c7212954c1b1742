"""A round robin: rounds follow until all who are still in have met."""

from collections import Counter
from itertools import combinations

from dominoes_site.tournaments.pure import groups
from dominoes_site.tournaments.pure.history import History, Pair, Sides, pairs_in
from dominoes_site.tournaments.pure.matching import cheapest


def unmet(history: History) -> set[Pair]:
    return set(pairs_in(history.active)).difference(history.met())


def usual_rounds(sides: int) -> int:
    return sides - 1 + sides % 2


def pair(history: History) -> list[Sides]:
    """Those who began follow the circle. Whoever that leaves free plays a match that they owe, or has a bye."""
    owed = unmet(history)
    debts = Counter(side for each in owed for side in each)
    if history.most > 2:
        return _in_groups(history, owed, debts)
    tables: list[Sides] = [each for each in _circle(history.drawn, history.round) if frozenset(each) in owed]
    free = _left_out(history, tables)
    tables += cheapest(
        {each: -sum(debts[side] ** 2 for side in each) for each in combinations(free, 2) if frozenset(each) in owed}
    )
    return [*tables, *((side,) for side in _left_out(history, tables))]


def _circle(drawn: Sides, turns: int) -> list[Sides]:
    """One stays, and the others move round a place each time. With an odd number, the one who stays is nobody."""
    staying, moving = ([], drawn) if len(drawn) % 2 else ([drawn[0]], drawn[1:])
    turns %= len(moving)
    first, *ring = (*moving[turns:], *moving[:turns])
    return [*((side, first) for side in staying), *((ring[at], ring[-1 - at]) for at in range(len(ring) // 2))]


def _left_out(history: History, tables: list[Sides]) -> list[int]:
    seated = {side for table in tables for side in table}
    return [side for side in history.active if side not in seated]


def _in_groups(history: History, owed: set[Pair], debts: Counter[int]) -> list[Sides]:
    """The first table has two who have not met, and no swap lessens the number of such pairs, so it comes to an end."""
    free, tables = sorted(history.active, key=lambda side: -debts[side]), []
    for size in groups.table_sizes(len(free), history.least, history.most):
        table = [free.pop(0)]
        while len(table) < size:
            strangers = [sum(frozenset((side, other)) in owed for other in table) for side in free]
            table.append(free.pop(strangers.index(max(strangers))))
        tables.append(table)
    return [*groups.kept_apart(tables, Counter(set(history.met()))), *((side,) for side in free)]
