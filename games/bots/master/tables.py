"""Many tables as arrays. Each is read from `Rules.describe`, so the master sees what a page would show."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.bots.master import suits
from games.bots.master.suits import BIT, Array
from games.engine.rules import Position, Rules, ShownTable
from games.engine.tiles import DOUBLES, HALVES, HIGHEST_NUMBER

# A table is a row of bytes. Each of the first five parts has a byte for each number, and the next two for each train.
_WIDTH = HIGHEST_NUMBER + 1
_PLAIN, _DOUBLE, _PLAIN_WORTH, _DOUBLE_WORTH, _OWED, _TRAIN_END, _MARKED, _STAKE = range(0, 8 * _WIDTH, _WIDTH)
_OWN_TRAIN_ONLY, _IN_CHAIN, _WAITING, _SIZE = range(_STAKE + 1, _STAKE + 5)


class Tables:
    """`places` counts the plain ends and the open doubles that anyone may use, by number, and `worths` says what one
    of each adds to the count. `owed` has how many tiles must be laid on a number before anything else.
    """

    def __init__(self, rules: Rules[Any], rows: Array) -> None:
        self.rules, self.rows = rules, rows
        by_number = rows[:_TRAIN_END].reshape(_TRAIN_END // _WIDTH, _WIDTH, -1)[:, : rules.highest + 1]
        self.places, self.worths, self.owed = by_number[:2], by_number[2:4], by_number[4]
        self.train_ends, self.marked = rows[_TRAIN_END:_MARKED], rows[_MARKED:_STAKE]
        self.stake, self.own_train_only, self.in_chain, self.waiting = rows[_STAKE:]

    @classmethod
    def of(cls, rules: Rules[Any], positions: Sequence[Position[Any]]) -> "Tables":
        describe, seats = rules.describe, rules.seats
        joined = b"".join([_row(describe(position.table, position.turn), seats) for position in positions])
        return cls(rules, np.frombuffer(joined, np.int8).reshape(-1, _SIZE).T.copy())

    def take(self, which: Array) -> "Tables":
        return Tables(self.rules, self.rows.take(which, axis=-1))

    def shared_numbers(self) -> Array:
        """The set of numbers that show on places which are not one seat's own."""
        return suits.as_set(self.places[0] | self.places[1] > 0)

    def usual_numbers(self, seats: Array) -> Array:
        """The set of numbers on which each of these seats may play when nothing is owed."""
        shared = self.shared_numbers()
        if self.rules.surface != "trains":
            return shared
        trains = slice(self.rules.seats)
        marked = np.bitwise_or.reduce(BIT.take(self.train_ends[trains]) * (self.marked[trains] > 0), axis=0)
        usual: Array = BIT.take(suits.pick(self.train_ends, seats)) | (shared | marked) * (self.own_train_only == 0)
        return usual

    def open_numbers(self, seats: Array) -> Array:
        """The set of numbers on which each of these seats could play now."""
        owed = suits.as_set(self.owed > 0)
        return np.where(owed, owed, self.usual_numbers(seats))


def _row(shown: ShownTable, seats: int) -> bytearray:
    row = bytearray(_SIZE)
    for end in shown.get("ends", ()):
        at = end["number"] + (_DOUBLE if end["tile"] in DOUBLES else _PLAIN)
        row[at] += 1
        row[at + _PLAIN_WORTH] = end["worth"]
    if trains := shown.get("trains"):
        owed = shown["open_double"]
        for index, train in enumerate(trains):
            row[_TRAIN_END + index] = number = train["end"]
            if index >= seats:
                row[_PLAIN + number] += 1
            elif train["marked"]:
                row[_MARKED + index] = 1
            if owed and train["id"] == owed:
                row[_OWED + number] = 1
        row[_OWN_TRAIN_ONLY] = shown["only"] in ("own_train", "chain")
        row[_IN_CHAIN] = shown["only"] == "chain"
        row[_WAITING] = len(shown.get("waiting", ()))
    elif foot := shown.get("foot"):
        row[_OWED + HALVES[foot["tile"]][0]] = foot["size"] - foot["filled"]
    elif "stake" in shown:
        row[_STAKE] = shown["stake"]
    return row
