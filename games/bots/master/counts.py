"""Features for games in which the table's count scores: what the next seat could score, and what could be won back."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from games.bots.master import suits
from games.bots.master.rounds import Rounds
from games.bots.master.suits import Array, pick
from games.engine.rules import Rules

_COUNTS = 128
# A set of changes to the count is kept as bits, with this one for no change.
_NO_CHANGE = 24
_ONE = np.uint64(1)


class _Scoring(NamedTuple):
    """Flat arrays by total and count: what making that count is worth, and the changes to it that would score."""

    worth: Array
    changes: Array


def count_features(
    rounds: Rounds, hand: Array, unseen: Array, replies: Array, unit: float
) -> tuple[list[Array], list[Array]]:
    """The features by number, and those of the whole position. `replies` has the tiles that the next seat may hold.

    Arrays of plays are indexed by the kind of place, the number covered, the number left showing, and the round.
    """
    rules, tables, size = rounds.rules, rounds.tables, rounds.suit_count
    scoring, next_seats = _scoring(rules, unit), (rounds.movers + 1) % rules.seats
    own_row, next_row = (
        _COUNTS * np.minimum(pick(rounds.scores, seats), rules.target or 1).astype(np.int32)
        for seats in (rounds.movers, next_seats)
    )
    numbers = suits.numbers(size).astype(np.int16)
    count = (tables.places * tables.worths.astype(np.int16)).sum(axis=(0, 1), dtype=np.int16)
    # A double that was led still counts after the first tile is on it.
    lost = tables.worths * (tables.places.sum(axis=(0, 1)) > 1)
    gained = (numbers.T * (1 + np.eye(size, dtype=np.int16)))[..., None]
    change = gained - lost[:, :, None]
    counts = np.clip(count + change, 0, _COUNTS - 1)
    is_place, held = (tables.places > 0)[:, :, None], suits.as_matrix(hand)
    is_own, is_reply = is_place & held, is_place & suits.as_matrix(replies)
    own, theirs = scoring.worth.take(own_row + counts) * is_own, scoring.worth.take(next_row + counts)

    # After a reply, the seat can play on any other place, or on the reply itself.
    by_place = np.bitwise_or.reduce(_bit(change) * is_own, axis=2)
    flat = by_place.reshape(2 * size, -1)
    so_far = np.bitwise_or.accumulate(flat, axis=0)
    anywhere, twice = so_far[-1], np.bitwise_or.reduce(flat[1:] & so_far[:-1], axis=0)
    is_used_up = (tables.places == 1) & (lost == tables.worths) & ((tables.worths > 0) | (numbers == 0))
    elsewhere = anywhere & ~(by_place * is_used_up) | twice
    on_plain = np.bitwise_or.reduce(_bit(gained - numbers[:, None]) * held, axis=1)
    on_reply = on_plain >> (gained - numbers[None]).astype(np.uint64)
    hits = (elsewhere[:, :, None] | on_reply) & scoring.changes.take(own_row + counts)
    largest = np.frexp(hits.astype(np.float32))[1] - 1 - _NO_CHANGE
    back = scoring.worth.take(own_row + np.clip(counts + largest, 0, _COUNTS - 1)) * (hits > 0) * is_reply

    scored = theirs * is_reply
    ways = is_reply.sum(axis=(0, 2), dtype=np.int16)
    chances, best, best_back = _best_replies(scored, back, replies, pick(rounds.sizes, next_seats))
    drawn = (theirs * (is_place & suits.as_matrix(unseen))).sum(axis=(0, 1, 2), dtype=np.float32)
    by_number = [
        *tables.worths,
        *(own.max(axis=(0, 2)), own.max(axis=(0, 1)), scored.max(axis=(0, 2)), scored.max(axis=(0, 1))),
        (scored > 0).sum(axis=(0, 2), dtype=np.int16),
        back.sum(axis=(0, 2), dtype=np.int16) * 4 / np.maximum(1, ways, dtype=np.float32),
    ]
    all_ways = np.maximum(1, ways.sum(axis=0), dtype=np.float32)
    whole = [
        *(count, scoring.worth.take(own_row + np.minimum(count, _COUNTS - 1)) > 0),
        *(own.max(axis=(0, 1, 2)), suits.size_of(anywhere)),
        *(chances.sum(axis=0), (chances * best).sum(axis=0), (chances * best_back).sum(axis=0), best[0]),
        back.sum(axis=(0, 1, 2), dtype=np.float32) / all_ways,
        (back > 0).sum(axis=(0, 1, 2), dtype=np.float32) / all_ways,
        drawn / np.maximum(1, suits.tile_count(unseen)),
    ]
    return by_number, whole


def _best_replies(scored: Array, back: Array, replies: Array, hand_sizes: Array) -> tuple[Array, Array, Array]:
    """The scoring tiles from best to worst: the chance that each is the best held, its points, and the points back."""
    both = (scored * np.int16(128) + back * (scored > 0)).max(axis=0)
    high, low = np.tril_indices(len(both))
    best = np.sort(np.maximum(both[high, low], both[low, high]).T, axis=1)[:, :-9:-1].T
    left = suits.tile_count(replies) - np.arange(len(best), dtype=np.float32)[:, None]
    is_held = np.minimum(1, hand_sizes / np.maximum(1, left)) * (best > 0)
    none_better = np.cumprod(np.vstack([np.ones_like(is_held[:1]), 1 - is_held[:-1]]), axis=0)
    return is_held * none_better, best >> 7, best & 127


def _bit(change: Array) -> Array:
    bit: Array = _ONE << (change + _NO_CHANGE).astype(np.uint64)
    return bit


@lru_cache(maxsize=16)
def _scoring(rules: Rules[Any], unit: float) -> _Scoring:
    """A score that wins the match is worth a typical round more."""
    for_count = [rules.points_for_count(count) for count in range(_COUNTS)]
    worth = np.zeros(((rules.target or 1) + 1, _COUNTS), np.int16)
    for total, row in enumerate(worth):
        allowed = [rules.allowed(points, total) for points in for_count]
        row[:] = [
            points and min(127, points + round(unit) * rules.reaches_target(total + points)) for points in allowed
        ]
    scores = np.pad(worth > 0, ((0, 0), (_NO_CHANGE, _NO_CHANGE)))
    changes = sum(
        scores[:, shift : shift + _COUNTS] * (_ONE << np.uint64(shift)) for shift in range(2 * _NO_CHANGE + 1)
    )
    return _Scoring(worth.ravel(), np.ravel(changes))
