"""Every way in which the tiles that a seat cannot see may lie, given the moves that it has seen.

A hand's slots come from `Knowledge`: one set of possible tiles for each tile held, each containing the one before.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from games.bots.knowledge import Knowledge, Tiles
from games.engine.rules import Position
from games.engine.tiles import Hand, Tile


def can_fill(slots: list[Tiles], tiles: Iterable[Tile]) -> bool:
    """Whether each slot can have a different one of these tiles. For nested sets, counting is enough."""
    offered = frozenset(tiles)
    return all(len(slot & offered) > before for before, slot in enumerate(slots))


def can_hold(slots: list[Tiles], tile: Tile) -> bool:
    """Whether a hand could have this tile, when no other hand competes for the rest."""
    tightest = next((index for index, slot in enumerate(slots) if tile in slot), None)
    return tightest is not None and can_fill(slots[:tightest] + slots[tightest + 1 :], slots[-1] - {tile})


def fitting_deals(knowledge: Knowledge) -> Iterator[Position[Any]]:
    """Each sharing of the unseen tiles once, in a fixed order. The boneyard's own order is not varied."""
    slots = knowledge.slots
    tightest_first = sorted((seat for seat, hand in enumerate(slots) if hand), key=lambda seat: len(slots[seat][-1]))

    def share(seats: list[int], free: Hand, held: dict[int, Hand]) -> Iterator[Position[Any]]:
        if not seats:
            yield knowledge.position_with([held.get(seat, ()) for seat in range(len(slots))], free)
            return
        seat, *later = seats
        for hand in combinations([tile for tile in free if tile in slots[seat][-1]], len(slots[seat])):
            if can_fill(slots[seat], hand):
                yield from share(later, tuple(tile for tile in free if tile not in hand), held | {seat: hand})

    return share(tightest_first, knowledge.unseen, {})
