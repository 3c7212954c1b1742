"""What the proofs share: their interface, a puzzle's difficulty, and the ways in which the unseen tiles can lie."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from games.bots.choice import tactics_for
from games.bots.knowledge import Knowledge, Tiles
from games.engine.errors import DominoesError
from games.engine.rules import Position
from games.engine.tiles import Hand, Move, Tile
from games.engine.view import SeatView

Moves = tuple[Move, ...]

# Each level after the first begins at this many positions examined. A puzzle with a trap counts double.
_WORK_FOR_LEVEL = (12, 30, 70, 160)
LEVELS = range(1, len(_WORK_FOR_LEVEL) + 2)


class NoPuzzleError(DominoesError):
    """The position has no single best answer, or none that can be proved cheaply."""


class Proof(ABC):
    """A proof uses a seat's view and nothing else. Its constructor raises NoPuzzleError unless the claim holds."""

    solution: Moves
    # This counts the positions that had to be looked at, as the solver would see them.
    examined: int
    # This is true if the move that a hasty player would make is wrong.
    has_trap: bool

    @abstractmethod
    def accepts(self, moves: Moves) -> bool: ...

    @property
    def level(self) -> int:
        return LEVELS[bisect_right(_WORK_FOR_LEVEL, self.examined * (2 if self.has_trap else 1))]


class OneMoveProof(Proof):
    """A proof whose answer is one move. `effects` maps each legal move to the first one with the same effect."""

    def __init__(self, view: SeatView) -> None:
        tactics = tactics_for(view)
        self.view, self.knowledge, self.effects = view, tactics.knowledge, tactics.equivalents
        self.choices = tuple(tactics.distinct_moves)
        if len(self.choices) < 2:
            raise NoPuzzleError("there is nothing to choose")

    def accepts(self, moves: Moves) -> bool:
        return len(moves) == 1 and moves[0] in self.best

    def _settle(self, best: list[Move]) -> None:
        if not best or best != [move for move, like in self.effects.items() if like == best[0]]:
            raise NoPuzzleError("no one move is best")
        self.best, self.solution = tuple(best), (best[0],)


def can_fill(slots: list[Tiles], tiles: Iterable[Tile]) -> bool:
    """Whether each of a hand's `Knowledge.slots` can be given a different one of these tiles.

    Each slot contains the one before it, so counting is enough.
    """
    offered = frozenset(tiles)
    return all(len(slot & offered) > before for before, slot in enumerate(slots))


def can_hold(slots: list[Tiles], tile: Tile) -> bool:
    """Whether a hand could have this tile, when no other hand competes for the rest."""
    tightest = next((index for index, slot in enumerate(slots) if tile in slot), None)
    return tightest is not None and can_fill(slots[:tightest] + slots[tightest + 1 :], slots[-1] - {tile})


def fitting_deals(knowledge: Knowledge) -> Iterator[Position[Any]]:
    """Every way of sharing out the unseen tiles, in a fixed order. The order within the boneyard is not varied."""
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
