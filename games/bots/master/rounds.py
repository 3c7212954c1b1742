"""The master's simulator, which plays many rounds in step as arrays.

It repeats the engine's rules for speed. `tests/games/bots/master/test_rounds.py` checks that the two agree.
"""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from games.bots.master import suits
from games.bots.master.suits import HIGH, LOW, MEMBERS, NONE, Array
from games.engine.rules import Rules
from games.engine.tiles import Move


class Plays(NamedTuple):
    """Tiles to lay: in which round of the batch, at which place, and the number that each leaves showing."""

    rounds: Array
    places: Array
    showing: Array

    def take(self, which: Array) -> "Plays":
        return Plays(self.rounds[which], self.places[which], self.showing[which])


class Rounds(ABC):
    """A batch of rounds.

    The arrays in `_BY_SEAT` are rotated after each turn, so that index 0 is always the seat on turn. `scores` is
    indexed by side and is not rotated. `orders` has a row of tile indexes for each deal, and is shared by every batch
    that is taken from this one.
    """

    _BY_SEAT: ClassVar[tuple[str, ...]] = ("hands", "sizes", "may_hold", "has_shown", "has_covered", "has_left")

    def __init__(self, rules: Rules[Any], orders: Array, leaders: Array) -> None:
        self.rules, self.orders = rules, orders
        self.suit_count = rules.highest + 1
        count, seats, hand_size = len(orders), rules.seats, rules.hand_size
        self.deal = np.arange(count)
        self.dealt = np.full(count, seats * hand_size, np.int16)
        self.turn = leaders.astype(np.int8)
        self.has_drawn = np.zeros(count, bool)
        self.scores = np.zeros((len(rules.sides), count), np.int16)
        self.unplayed = np.repeat(self._set_of(orders[:1]), count, axis=1)
        hands = orders[:, : seats * hand_size].reshape(count, seats, hand_size)
        self.hands = np.stack([self._set_of(hands[self.deal, (leaders + step) % seats]) for step in range(seats)])
        self.sizes = np.full((seats, count), hand_size, np.int8)
        # The next arrays hold what anyone at the table could remember, by seat and number. `may_hold` is the most tiles
        # with that number that the seat could have.
        self.may_hold = np.full(self.hands.shape, hand_size, np.int8)
        # These count how often the seat has left the number showing, played on it, and played elsewhere while it was
        # open.
        self.has_shown, self.has_covered, self.has_left = np.zeros((3, *self.hands.shape), np.int8)

    @abstractmethod
    def fits(self) -> Array:
        """For each place, the numbers that the seat on turn could leave showing. Equivalent places appear once."""

    @abstractmethod
    def open_numbers(self) -> Array:
        """The set of numbers on which the seat on turn may play."""

    @abstractmethod
    def lay(self, places: Array, showing: Array) -> Array:
        """Lay a tile wherever the place is not NONE, without ending the turn. Returns where the seat plays again."""

    @abstractmethod
    def may_draw(self) -> Array: ...

    @abstractmethod
    def is_over(self) -> Array: ...

    @abstractmethod
    def totals(self) -> Array:
        """The sides' scores, once every round is over."""

    @abstractmethod
    def locate(self, move: Move) -> tuple[int, int]:
        """The place and number of one of the engine's plays. The batch's rounds must share their public moves."""

    def standing_for(self, place: int) -> int:
        """The equivalent place under which `fits` lists this one. The batch's rounds must share their public moves."""
        return place

    def __len__(self) -> int:
        return len(self.deal)

    @property
    def boneyard(self) -> Array:
        size: Array = self.orders.shape[1] - self.dealt
        return size

    @property
    def side(self) -> Array:
        side: Array = self.turn % len(self.scores)
        return side

    def take(self, which: Array) -> Self:
        """A copy of the rounds at these indexes."""
        taken = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray) and value is not self.orders:
                setattr(taken, name, value.take(which, axis=-1))
        return taken

    def redealt(self, orders: Array, owners: Array) -> Self:
        """A copy of this single round for each order. `owners` has the seat that received each index of an order."""
        rounds = self.take(np.zeros(len(orders), np.intp))
        rounds.orders, rounds.deal = orders, np.arange(len(orders))
        for step in range(self.rules.seats):
            places = np.flatnonzero(owners[: self.dealt[0]] == (self.turn[0] + step) % self.rules.seats)
            rounds.hands[step] = self._set_of(orders[:, places]) & self.unplayed
        return rounds

    def plays(self) -> Plays:
        """Every tile that could be laid, in the order of the rounds."""
        fits = self.fits()
        rounds, places = np.nonzero(fits.T)
        which, showing = np.nonzero(MEMBERS.take(fits[places, rounds], axis=0))
        return Plays(rounds[which], places[which].astype(np.int8), showing.astype(np.int8))

    def play(self, places: Array, showing: Array) -> None:
        """One move in every round. Where the place is NONE, the seat draws if it may and otherwise passes."""
        is_stuck = places == NONE
        draws = is_stuck & self.may_draw()
        if is_stuck.any():
            self.may_hold[0] *= ~suits.as_flags(self.suit_count, self.open_numbers() * is_stuck)
            self._draw(draws)
        self.has_drawn = draws
        goes_on = self.lay(places, showing) | draws
        self._end_turn(~goes_on, is_stuck)

    def follow(self, move: Move) -> None:
        """Make one of the engine's moves in every round."""
        place, showing = self.locate(move) if move[0].isdigit() else (NONE, NONE)
        self.play(np.full(len(self), place, np.int8), np.full(len(self), showing, np.int8))

    def leads(self, scores: Array) -> Array:
        """Each side's lead over the mean of the others. Positive is good in every game."""
        sides = len(scores)
        lead: Array = (sides * scores - scores.sum(axis=0)).astype(np.float32) / (sides - 1)
        return -lead if self.rules.low_score_wins else lead

    def _set_of(self, tiles: Array) -> Array:
        """The set of tiles for each round, from a row of tile indexes for each."""
        singles = suits.one_tile(self.suit_count, HIGH, LOW)
        held: Array = np.bitwise_or.reduce(singles.take(tiles.T, axis=1), axis=1)
        return held

    def _draw(self, draws: Array) -> None:
        tiles = self.orders[self.deal, self.dealt * draws]
        self.hands[0] |= suits.one_tile(self.suit_count, HIGH[tiles], LOW[tiles]) * draws
        self.dealt += draws
        self.sizes[0] += draws
        self.may_hold[0] += draws

    def _take_from_hand(self, covered: Array, showing: Array) -> None:
        tile, lays = suits.one_tile(self.suit_count, covered, showing), covered != NONE
        numbers = suits.numbers(self.suit_count)
        self.hands[0] ^= tile
        self.unplayed ^= tile
        self.sizes[0] -= lays
        self.may_hold[0] = np.minimum(self.may_hold[0] - (tile > 0), self.sizes[0])
        self.has_shown[0] += numbers == showing
        self.has_covered[0] += numbers == covered
        self.has_left[0] += suits.as_flags(self.suit_count, self.open_numbers() * lays) & (numbers != covered)

    def _end_turn(self, ends: Array, is_stuck: Array) -> None:
        self.turn = (self.turn + ends) % self.rules.seats
        for name in self._BY_SEAT:
            by_seat = getattr(self, name)
            # This selects the rotated values where the turn ends. For small integers it is far quicker than `np.where`.
            by_seat ^= (by_seat ^ np.concatenate((by_seat[1:], by_seat[:1]))) * ends

    def _unturned(self, by_seat: Array) -> Array:
        """Undo the rotation of an array by seat, so that index 0 is seat 0."""
        seats = self.rules.seats
        return np.take_along_axis(by_seat, (np.arange(seats)[:, None] - self.turn) % seats, axis=0)
