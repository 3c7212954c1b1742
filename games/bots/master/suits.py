"""Sets of tiles as arrays of bits. If the tile a-b is in a set, `suits[a]` has bit `b` and `suits[b]` has bit `a`.

The last axis of every array runs over the rounds of a batch, so that NumPy's inner loops are long.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.tiles import HALVES, HIGHEST_NUMBER, Hand

Array = NDArray[Any]

# This stands for a number or a place in a round that has none.
NONE = -1
# Each tile as a whole set in one integer, with 16 bits for each number.
_PACKED = {tile: 1 << 16 * high + low | 1 << 16 * low + high for tile, (high, low) in HALVES.items()}

_NUMBERS = np.arange(HIGHEST_NUMBER + 1, dtype=np.int8)
# This gives each number's bit. Its last entry, which NONE indexes, is 0.
BIT = np.append(1 << _NUMBERS.astype(np.uint16), np.uint16(0))
# These are indexed by a set of numbers as bits, and give a flag for each member and the members' sum.
MEMBERS = (np.arange(2 ** len(_NUMBERS))[:, None] & BIT[:-1]) > 0
SUM = (MEMBERS * _NUMBERS).sum(axis=1, dtype=np.int16)

size_of = np.bitwise_count


@cache
def numbers(count: int) -> Array:
    return _NUMBERS[:count, None]


def bits(count: int) -> Array:
    return BIT[:count, None]


def one_tile(count: int, first: Array, second: Array) -> Array:
    """A set of one tile for each round. It is empty where the numbers are NONE."""
    suits: Array = (numbers(count) == first) * BIT[second] | (numbers(count) == second) * BIT[first]
    return suits


def as_set(flags: Array) -> Array:
    """Pack a flag for each number into the bits of one integer."""
    flagged: Array = np.bitwise_or.reduce(flags * bits(len(flags)), axis=0)
    return flagged


def as_flags(count: int, flagged: Array) -> Array:
    flags: Array = (bits(count) & flagged) > 0
    return flags


def doubles(suits: Array) -> Array:
    return as_flags(len(suits), suits)


def each_once(suits: Array) -> Array:
    """The same tiles, each listed only under its higher number."""
    halved: Array = suits & (2 * bits(len(suits)) - 1)
    return halved


def tile_count(suits: Array) -> Array:
    count: Array = size_of(each_once(suits)).sum(axis=0, dtype=np.int16)
    return count


def pips_by_suit(suits: Array) -> Array:
    pips: Array = SUM.take(suits) + size_of(suits) * numbers(len(suits))
    return pips


def pips(suits: Array) -> Array:
    total: Array = pips_by_suit(each_once(suits)).sum(axis=0, dtype=np.int16)
    return total


def bearing(suits: Array, wanted: Array) -> Array:
    """The tiles that bear any of a set of numbers."""
    found: Array = suits * as_flags(len(suits), wanted) | suits & wanted
    return found


def within(suits: Array, allowed: Array) -> Array:
    """The tiles that bear only these numbers."""
    found: Array = suits * as_flags(len(suits), allowed) & allowed
    return found


def pick(values: Array, indexes: Array) -> Array:
    """For each round, the entry of the last axis but one that `indexes` names."""
    count = len(indexes)
    picked: Array = values.reshape(*values.shape[:-2], -1).take(indexes * count + np.arange(count), axis=-1)
    return picked


def as_matrix(suits: Array) -> Array:
    """A flag for each pair of numbers."""
    flags: Array = (suits[:, None] & bits(len(suits))) > 0
    return flags


def from_hands(count: int, hands: Sequence[Hand]) -> Array:
    """The set of tiles in each hand."""
    joined = b"".join([sum(map(_PACKED.__getitem__, hand)).to_bytes(2 * len(_NUMBERS), "little") for hand in hands])
    return np.frombuffer(joined, "<u2").reshape(len(hands), -1).T[:count].copy()
