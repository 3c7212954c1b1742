"""Seating at tables of more than two sides.

Keeping apart everyone who has already met is NP-hard, so this uses a local search, which may miss a solution.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice, product

from dominoes_site.tournaments.pure.history import History, Pair, Sides

# A side is moved at most this many tables from where its points would seat it.
_REACH = 6


def table_sizes(count: int, least: int, most: int) -> list[int]:
    """The sizes of as few tables as possible, as equal as possible. Any sides left over are too few for a table."""
    tables = -(-count // most)
    if tables * least > count:
        return [most] * (tables - 1)
    return [count // tables + (number < count % tables) for number in range(tables)]


def with_byes_last(ranked: Sequence[int], history: History) -> tuple[list[int], list[Sides]]:
    """Split the sides into those who play and those who get a bye.

    A bye goes to the lowest-ranked of the sides that have had fewest, and preferably to one that is expected to come.
    """
    spare = len(ranked) - sum(table_sizes(len(ranked), history.least, history.most))
    byes, not_coming = history.byes(), history.not_coming()
    lowest_first = ranked[::-1]
    resting = sorted(lowest_first, key=lambda side: (side in not_coming, byes[side]))[:spare]
    return [side for side in ranked if side not in resting], [(side,) for side in resting]


def cut(sides: Sequence[int], history: History) -> list[list[int]]:
    queue = iter(sides)
    return [list(islice(queue, size)) for size in table_sizes(len(sides), history.least, history.most)]


def kept_apart(tables: list[list[int]], met: Counter[Pair]) -> list[Sides]:
    """Swap sides between tables, nearest tables first, for as long as that reduces the number of repeated meetings."""

    def acquaintances(side: int, table: list[int], but: int) -> int:
        return sum(met[frozenset((side, other))] for other in table if other != but)

    def swap_once(upper: list[int], lower: list[int]) -> bool:
        for one, other in product(reversed(upper), lower):
            before = acquaintances(one, upper, one) + acquaintances(other, lower, other)
            if before and acquaintances(one, lower, other) + acquaintances(other, upper, one) < before:
                upper[upper.index(one)], lower[lower.index(other)] = other, one
                return True
        return False

    near = [(upper, lower) for upper, lower in combinations(range(len(tables)), 2) if lower - upper <= _REACH]
    near.sort(key=lambda pair: pair[1] - pair[0])
    while sum(swap_once(tables[upper], tables[lower]) for upper, lower in near):
        pass
    return [tuple(table) for table in tables]
