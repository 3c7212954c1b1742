"""Which of those who wait should share a table, and where they sit."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from games.base import clock

FIRST_REACH = 100
REACH_A_SECOND = 15
ANYONE_AFTER = 30 * clock.SECOND
# Bounds the search for a table of four.
MOST_SUITORS = 24

Blocks = Set[tuple[int, int]]


class Search(NamedTuple):
    id: int
    player_id: int
    game: str
    rating: float
    since: int
    was_stood_up: bool
    is_guest: bool
    pair: str
    is_bot: bool = False


class Party(NamedTuple):
    """One who waits alone, or two who will be partners."""

    members: tuple[Search, ...]
    rating: float
    since: int

    @classmethod
    def of(cls, *members: Search) -> "Party":
        return cls(members, fmean(each.rating for each in members), max(each.since for each in members))

    @property
    def was_stood_up(self) -> bool:
        return any(each.was_stood_up for each in self.members)

    @property
    def has_guest(self) -> bool:
        return any(each.is_guest for each in self.members)

    @property
    def has_bot(self) -> bool:
        return any(each.is_bot for each in self.members)

    def reach(self, now: int) -> float:
        waited = max(0, now - self.since)
        return math.inf if waited >= ANYONE_AFTER else FIRST_REACH + REACH_A_SECOND * (waited // clock.SECOND)


def parties(searches: Iterable[Search]) -> list[Party]:
    """Group the seekers into parties. Someone whose partner is not waiting is left out."""
    groups: dict[str | int, list[Search]] = {}
    for search in searches:
        groups.setdefault(search.pair or search.id, []).append(search)
    return [Party.of(*group) for group in groups.values() if len(group) == 2 or not group[0].pair]


def suitors(mine: Party, others: Iterable[Party], now: int) -> list[Party]:
    """Whoever was stood up goes first. Then accounts go to accounts, since a guest makes the match unrated."""

    def gap(other: Party) -> tuple[bool, bool, float, tuple[int, int]]:
        arrival = other.since, min(search.id for search in other.members)
        return not other.was_stood_up, mine.has_guest != other.has_guest, abs(mine.rating - other.rating), arrival

    return sorted((other for other in others if _in_reach(mine, other, now)), key=gap)[:MOST_SUITORS]


def tables(seated: list[Party], rest: Sequence[Party], seats: int, blocks: Blocks, now: int) -> Iterator[list[Search]]:
    """Every way to fill the table from `rest`, the best first, each in the order of its seats."""
    free = seats - len(people_in(seated))
    if not free:
        yield _in_seat_order(seated)
        return
    for index, party in enumerate(rest):
        if len(party.members) <= free and all(_may_meet(party, other, blocks, now) for other in seated):
            yield from tables([party, *seated], rest[index + 1 :], seats, blocks, now)


def people_in(some: Iterable[Party]) -> list[Search]:
    return [search for party in some for search in party.members]


def _in_reach(one: Party, other: Party, now: int) -> bool:
    return abs(one.rating - other.rating) <= min(one.reach(now), other.reach(now))


def _may_meet(one: Party, other: Party, blocks: Blocks, now: int) -> bool:
    meetings = [(a.player_id, b.player_id) for a in one.members for b in other.members]
    return _in_reach(one, other, now) and not any((a, b) in blocks or (b, a) in blocks for a, b in meetings)


def _in_seat_order(table: list[Party]) -> list[Search]:
    """Partners sit opposite each other. Of four who came alone, the strongest plays with the weakest."""
    if len(people := people_in(table)) == 2:
        return people
    sides = [party.members for party in table if len(party.members) == 2]
    alone = sorted((search for search in people if not search.pair), key=lambda search: search.rating)
    sides += [(alone[index], alone[-1 - index]) for index in range(len(alone) // 2)]
    return list(chain.from_iterable(zip(*sides, strict=True)))
