"""Mexican Train in batches, where a first turn is one tile and a double must be covered."""

import numpy as np

from games.bots.master import suits
from games.bots.master.rounds import Rounds
from games.bots.master.suits import BIT, NONE, Array
from games.engine.tiles import PIPS, Move
from games.engine.variants.mexican_train import MexicanTrain


class TrainRounds(Rounds):
    """A place is a train: first the seats' own, starting with that of the seat on turn, and then the public ones."""

    rules: MexicanTrain
    _BY_SEAT = (*Rounds._BY_SEAT, "own_ends", "marked", "own_doubles")

    def __init__(self, rules: MexicanTrain, orders: Array, leaders: Array, engine: int) -> None:
        super().__init__(rules, orders, leaders)
        self.engine = engine
        count, seats = len(self), rules.seats
        self.own_ends = np.full((seats, count), engine, np.int8)
        self.public_ends = np.full((len(rules.train_names) - seats, count), engine, np.int8)
        self.public_started = np.zeros(count, np.int8)
        self.marked = np.zeros((seats, count), bool)
        # These flag the train that ends in a double which must be covered.
        self.own_doubles = np.zeros((seats, count), bool)
        self.public_doubles = np.zeros(self.public_ends.shape, bool)
        self.first_turns_left = np.full(count, seats, np.int8)

    @property
    def ends(self) -> Array:
        return np.concatenate((self.own_ends, self.public_ends))

    @property
    def open_doubles(self) -> Array:
        return np.concatenate((self.own_doubles, self.public_doubles))

    @property
    def has_public_train(self) -> Array:
        """Flags the public trains that have been started, and the next one that may be."""
        has: Array = suits.numbers(len(self.public_ends)) <= self.public_started
        return has

    def numbers_on(self, trains: Array) -> Array:
        numbers: Array = np.bitwise_or.reduce(BIT.take(self.ends) * trains, axis=0)
        return numbers

    def open_numbers(self) -> Array:
        return self.numbers_on(self._open_trains())

    def fits(self) -> Array:
        trains, seats = self._open_trains(), self.rules.seats
        for later in range(1, len(self.public_ends)):
            like = (self.public_ends[:later] == self.public_ends[later]) & trains[seats : seats + later]
            trains[seats + later] &= ~like.any(axis=0) | (self.public_started == later)
        fits: Array = np.take_along_axis(self.hands[0], self.ends, axis=0) * trains
        return fits

    def may_draw(self) -> Array:
        may: Array = (self.boneyard > 0) & ~self.has_drawn
        return may

    def locate(self, move: Move) -> tuple[int, int]:
        tile, _, name = move.partition("@")
        train, seats = self.rules.train_index[name], self.rules.seats
        if train < seats:
            train = (train - int(self.turn[0])) % seats
        return train, PIPS[tile] - int(self.ends[train, 0])

    def standing_for(self, place: int) -> int:
        seats, ends = self.rules.seats, self.ends[:, 0]
        if not seats <= place < seats + self.public_started[0]:
            return place
        return seats + int(np.argmax((ends == ends[place])[seats:] & self._open_trains()[seats:, 0]))

    def lay(self, places: Array, showing: Array) -> Array:
        ends, seats, lays = self.ends, self.rules.seats, places != NONE
        is_there = suits.numbers(len(ends)) == places
        covered = (ends * is_there).sum(axis=0, dtype=np.int8) - ~lays
        self._take_from_hand(covered, showing)
        ends += (showing - covered) * is_there
        self.own_ends, self.public_ends = ends[:seats], ends[seats:]
        self.public_started += places == seats + self.public_started
        self.marked[0] &= places != 0
        can_be_covered = np.bitwise_or.reduce(self.unplayed, axis=0) & BIT[showing] > 0
        goes_on: Array = (covered == showing) & can_be_covered & (self.sizes[0] > 0)
        open_doubles = self.open_doubles & ~lays | is_there & goes_on
        self.own_doubles, self.public_doubles = open_doubles[:seats], open_doubles[seats:]
        return goes_on

    def is_over(self) -> Array:
        every_end = self.numbers_on(np.concatenate((np.ones_like(self.marked), self.has_public_train)))
        is_blocked = (self.boneyard == 0) & (np.bitwise_or.reduce(self.unplayed, axis=0) & every_end == 0)
        over: Array = is_blocked | (self.sizes.min(axis=0) == 0)
        return over

    def totals(self) -> Array:
        charges = [suits.pips(hand) + self.rules.double_blank * suits.doubles(hand)[0] for hand in self.hands]
        totals: Array = self.scores + self._unturned(np.stack(charges))
        return totals

    def _open_trains(self) -> Array:
        trains = np.concatenate((self.marked, self.has_public_train)) & (self.first_turns_left == 0)
        trains[0] = True
        open_doubles = self.open_doubles
        open_trains: Array = trains & ~open_doubles.any(axis=0) | open_doubles
        return open_trains

    def _end_turn(self, ends: Array, is_stuck: Array) -> None:
        self.marked[0] |= ends & is_stuck
        self.first_turns_left -= ends & (self.first_turns_left > 0)
        super()._end_turn(ends, is_stuck)
