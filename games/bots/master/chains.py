"""The longest chain in each of many hands at once."""

from typing import NamedTuple

import numpy as np

from games.bots.expert.tactics.chains import PER_TILE
from games.bots.master.suits import BIT, MEMBERS, Array

# The search takes exponential time, so it keeps only this many chains of each length.
_MOST_RUNS = 48


class Chains(NamedTuple):
    """The tiles that each hand's chain leaves out, and the number at which the chain ends."""

    loose: Array
    tail: Array


def longest_chains(hands: Array, starts: Array) -> Chains:
    count = len(starts)
    loose, tail, best = hands.T.copy(), starts.astype(np.intp), np.zeros(count, np.intp)
    owner, left, at, worth = np.arange(count), loose.copy(), tail.copy(), best.copy()
    while len(owner):
        onward, double = left[np.arange(len(owner)), at], BIT[at]
        # Skipping a double never makes a chain longer.
        onward = np.where(onward & double, double, onward)
        runs, beyond = np.nonzero(MEMBERS.take(onward, axis=0))
        if len(runs) > _MOST_RUNS:
            owners = owner[runs]
            is_kept = np.append(np.ones(_MOST_RUNS, bool), owners[_MOST_RUNS:] != owners[:-_MOST_RUNS])
            runs, beyond = runs[is_kept], beyond[is_kept]
        owner, left, at, each = owner[runs], left.take(runs, axis=0), at[runs], np.arange(len(runs))
        left[each, at] &= ~BIT[beyond]
        left[each, beyond] &= ~BIT[at]
        worth, at = worth[runs] + PER_TILE + at + beyond, beyond
        np.maximum.at(best, owner, worth)
        leaders = np.flatnonzero(worth == best[owner])
        loose[owner[leaders]], tail[owner[leaders]] = left[leaders], at[leaders]
    return Chains(np.ascontiguousarray(loose.T), tail.astype(np.int8))
