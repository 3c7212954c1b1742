"""The proof for "Read the passes": which of the other three seats can hold a number, when every tile was dealt.

A pass rules out the tiles that would have fitted. Beyond that, by Hall's theorem, a tile is kept from a seat only if
one other seat, or both together, need every tile that is open to them. Either way somebody's whole hand is known.
"""

from enum import IntEnum
from typing import NamedTuple

from dominoes_site.puzzles.pure.proof import Moves, NoPuzzleError, Proof
from games.bots.knowledge import Knowledge, Tiles
from games.engine.tiles import HALVES, SUITS
from games.engine.variants.line import LineRules
from games.engine.view import SeatView


class Clue(IntEnum):
    """What shows that a seat lacks a number. A puzzle's level is that of the hardest clue that it needs."""

    PASS = 1
    # The seat passed on the other half of the one unseen tile with the number, or of each of several.
    OTHER_HALF = 2
    OTHER_HALVES = 3
    # Another seat's passes leave it just enough tiles, so it holds them all.
    TAKEN = 4
    # The tiles that nobody else can hold are enough to fill the seat's hand.
    FULL = 5


class Suit(NamedTuple):
    """`tiles` are the unseen ones with the number, and `lacking` has the seats that can hold none of them."""

    number: int
    tiles: Tiles
    lacking: dict[int, Clue]


class HoldersProof(Proof):
    """Asks about the suit that is hardest to read. The answer is the seats that hold it in some deal, in digits."""

    def __init__(self, view: SeatView) -> None:
        knowledge = Knowledge(view, use_history=False)
        rules, self.view, self.unseen = knowledge.rules, view, frozenset(knowledge.unseen)
        if not isinstance(rules, LineRules) or rules.seats != 4 or rules.drawing != "never" or view.boneyard:
            raise NoPuzzleError("it needs a line game for four, with every tile dealt")
        self.others = [(view.seat + turn) % rules.seats for turn in range(1, rules.seats)]
        self.passed_on = rules.passed_on(view.moves, view.movers)
        # These are the tiles that a seat's own passes allow, and then those that nobody else's do.
        self.open_to = {
            seat: frozenset(tile for tile in self.unseen if self.passed_on[seat].isdisjoint(HALVES[tile]))
            for seat in self.others
        }
        self.left_to = {
            seat: self.unseen.difference(*(self.open_to[other] for other in self.others if other != seat))
            for seat in self.others
        }
        suits = [suit for number in range(rules.highest + 1) if (suit := self._suit(number)).tiles and suit.lacking]
        if not suits:
            raise NoPuzzleError("the passes show nothing")
        self.suit = max(suits, key=lambda suit: (max(suit.lacking.values()), suit.number))
        self.solution = tuple(str(seat) for seat in sorted(self.others) if seat not in self.suit.lacking)

    @property
    def level(self) -> int:
        return int(max(self.suit.lacking.values()))

    def accepts(self, moves: Moves) -> bool:
        return tuple(sorted(moves)) == self.solution

    def takers(self, seat: int) -> list[int]:
        """The other seats that must hold every tile that their passes allow."""
        return [other for other in self.others if other != seat and self._fills(other, self.open_to[other])]

    def possible(self, seat: int) -> Tiles:
        """The tiles that the seat holds in at least one deal."""
        return self.left_to[seat] if self._fills(seat, self.left_to[seat]) else self._not_taken(seat)

    def _fills(self, seat: int, tiles: Tiles) -> bool:
        return len(tiles) == self.view.hand_sizes[seat]

    def _not_taken(self, seat: int) -> Tiles:
        return self.open_to[seat].difference(*(self.open_to[other] for other in self.takers(seat)))

    def _suit(self, number: int) -> Suit:
        tiles = SUITS[number] & self.unseen
        lacking = [seat for seat in self.others if tiles.isdisjoint(self.possible(seat))]
        return Suit(number, tiles, {seat: self._easiest_clue(seat, number, tiles) for seat in lacking})

    def _easiest_clue(self, seat: int, number: int, tiles: Tiles) -> Clue:
        if number in self.passed_on[seat]:
            return Clue.PASS
        if tiles.isdisjoint(self.open_to[seat]):
            return Clue.OTHER_HALF if len(tiles) == 1 else Clue.OTHER_HALVES
        return Clue.TAKEN if tiles.isdisjoint(self._not_taken(seat)) else Clue.FULL
