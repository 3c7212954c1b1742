"""The longest run of each of many hands, found breadth first."""

from typing import NamedTuple

import numpy as np

from games.bots.master.suits import BIT, MEMBERS, Array

# As in `games.bots.chains`: length comes first, and pips decide between runs of nearly one length.
_PER_TILE = 25
# The search is exponential in the hand, so only this many runs of each length are carried on.
_MOST_RUNS = 48


class Chains(NamedTuple):
    """The tiles that each hand's run leaves out, and the number at which it ends."""

    loose: Array
    tail: Array


def longest_chains(hands: Array, starts: Array) -> Chains:
    count = len(starts)
    loose, tail, best = hands.T.copy(), starts.astype(np.intp), np.zeros(count, np.intp)
    owner, left, at, worth = np.arange(count), loose.copy(), tail.copy(), best.copy()
    while len(owner):
        onward, double = left[np.arange(len(owner)), at], BIT[at]
        # A run that skips a double is never the longer for it.
        onward = np.where(onward & double, double, onward)
        runs, beyond = np.nonzero(MEMBERS.take(onward, axis=0))
        if len(runs) > _MOST_RUNS:
            owners = owner[runs]
            is_kept = np.append(np.ones(_MOST_RUNS, bool), owners[_MOST_RUNS:] != owners[:-_MOST_RUNS])
            runs, beyond = runs[is_kept], beyond[is_kept]
        owner, left, at, each = owner[runs], left.take(runs, axis=0), at[runs], np.arange(len(runs))
        left[each, at] &= ~BIT[beyond]
        left[each, beyond] &= ~BIT[at]
        worth, at = worth[runs] + _PER_TILE + at + beyond, beyond
        np.maximum.at(best, owner, worth)
        leaders = np.flatnonzero(worth == best[owner])
        loose[owner[leaders]], tail[owner[leaders]] = left[leaders], at[leaders]
    return Chains(np.ascontiguousarray(loose.T), tail.astype(np.int8))
