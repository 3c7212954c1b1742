"""The value network's input. It has only what the seat that has just laid a tile can see.

The networks must be trained again after any change here.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.bots.expert.tactics.chains import PER_TILE
from games.bots.master import suits
from games.bots.master.line_rounds import LineRounds
from games.bots.master.rounds import Rounds
from games.bots.master.suits import BIT, MEMBERS, Array, size_of
from games.bots.master.train_rounds import TrainRounds

# The search for a hand's longest chain takes exponential time, so it keeps only this many chains of each length.
_MOST_RUNS = 48


class Features(NamedTuple):
    """`by_number` is indexed by feature, number and round; `whole` is indexed by feature and round."""

    by_number: Array
    whole: Array

    def take(self, which: Array) -> "Features":
        return Features(self.by_number.take(which, axis=-1), self.whole.take(which, axis=-1))


class FeatureBuilder:
    """Collects the features of a batch, beginning with those that matter in every game."""

    def __init__(self, rounds: Rounds) -> None:
        self.rounds = rounds
        self.hand = hand = rounds.hands[0]
        self.unseen = unseen = rounds.unplayed & ~hand
        self.by_number: list[Array] = [
            np.broadcast_to(suits.numbers(rounds.suit_count), hand.shape),
            size_of(hand),
            size_of(unseen),
            suits.doubles(hand),
            suits.doubles(unseen),
            size_of(unseen & suits.as_set(hand > 0)),
        ]
        own_size = rounds.sizes[0]
        self.whole: list[Array] = [
            *rounds.sizes,
            *(1 / (1 + rounds.sizes)),
            *(rounds.sizes == 1),
            *(own_size < rounds.sizes[1:]),
            own_size == 0,
            rounds.boneyard,
            suits.pips(hand),
            suits.doubles(hand).sum(axis=0, dtype=np.int8),
        ]

    def add_seat(self, seat: int, open_numbers: Array) -> Array:
        """Add what is known of another seat's hand and its chance of being stuck. Returns the tiles it could hold."""
        rounds = self.rounds
        may_hold = rounds.may_hold[seat]
        possible = suits.within(self.unseen, suits.as_set(may_hold > 0))
        possible_count = np.maximum(1, suits.tile_count(possible)).astype(np.float32)
        fitting = suits.tile_count(suits.bearing(possible, open_numbers))
        chances = (may_hold * suits.as_flags(rounds.suit_count, open_numbers)).max(axis=0)
        self.by_number += [
            size_of(possible) * may_hold * (10 / possible_count),
            may_hold == 0,
            rounds.has_shown[seat],
            rounds.has_covered[seat],
            np.minimum(rounds.has_left[seat], 3),
        ]
        self.whole += [
            np.maximum(0, 1 - fitting / np.maximum(1, possible_count - (chances - 1) / 2)) ** chances,
            fitting == 0,
            suits.pips(possible) * (rounds.sizes[seat] / possible_count),
        ]
        return possible

    def build(self) -> Features:
        return Features(
            np.stack(self.by_number, dtype=np.int16, casting="unsafe"), np.stack(self.whole, dtype=np.float32)
        )


def features_of(rounds: Rounds) -> Features:
    if isinstance(rounds, TrainRounds):
        return _train_features(rounds)
    assert isinstance(rounds, LineRounds)
    return _line_features(rounds)


def _line_features(rounds: LineRounds) -> Features:
    builder = FeatureBuilder(rounds)
    hand, unseen, open_numbers = builder.hand, builder.unseen, rounds.open_numbers()
    places = rounds.plain + rounds.sides + rounds.tips
    held, others = size_of(hand), size_of(unseen)
    builder.by_number += [
        places,
        places > 0,
        places == 1,
        suits.pips_by_suit(hand),
        size_of(hand & open_numbers),
        size_of(hand & suits.as_set(held > 1)),
        size_of(hand & suits.as_set(others == 0)),
        size_of(unseen & open_numbers),
        size_of(unseen & suits.as_set(others == 1)),
        rounds.has_shown[0],
        rounds.may_hold[0] == 0,
    ]
    playable = suits.tile_count(suits.bearing(hand, open_numbers))
    answers = suits.tile_count(suits.bearing(unseen, open_numbers))
    builder.whole += [size_of(open_numbers), playable, playable == 0, answers, playable + answers == 0]
    if rounds.rules.drawing != "never":
        builder.whole += [rounds.boneyard == 0, rounds.boneyard / (1 + answers)]
    possible = [builder.add_seat(seat, open_numbers) for seat in range(1, rounds.rules.seats)]
    if rounds.rules.count_multiples:
        _add_counts(builder, rounds, possible[0])
    return builder.build()


def _add_counts(builder: FeatureBuilder, rounds: LineRounds, replies: Array) -> None:
    """Add features for Fives: who could score now, and whose tiles would score from each possible count."""
    count, numbers = rounds.count, suits.numbers(rounds.suit_count)
    makes_five = _makes_five(rounds.suit_count)
    rows = 5 * numbers.astype(np.intp)
    is_on_plain, is_on_double = rounds.plain > 0, rounds.sides + rounds.tips > 0
    lost_on_double = 2 * numbers * (rounds.sides == 1)
    # For each remainder of the count modulo 5, these are the tiles that would score on each number.
    scorers = np.stack(
        [
            makes_five.take(rows + (remainder - numbers) % 5) * is_on_plain
            | makes_five.take(rows + remainder % 5) * (is_on_double & (rounds.sides != 1))
            | makes_five.take(rows + (remainder - 2 * numbers) % 5) * (rounds.sides == 1)
            for remainder in range(5)
        ]
    )
    is_now = suits.numbers(5) == count % 5
    now = np.bitwise_or.reduce(scorers * is_now[:, None], axis=0)
    scoring_replies = size_of(replies & now)
    reply_count = scoring_replies.sum(axis=0, dtype=np.int16)
    chance = 1 - np.maximum(0, 1 - reply_count / np.maximum(1, suits.tile_count(replies))) ** rounds.sizes[1]
    builder.by_number += [
        rounds.plain,
        rounds.tips,
        lost_on_double,
        scoring_replies,
        suits.SUM.take(replies & now),
        size_of(builder.hand & now),
        size_of(builder.hand & makes_five.take(rows + -numbers % 5)),
        size_of(builder.unseen & makes_five.take(rows + -numbers % 5)),
    ]
    own = size_of(scorers & builder.hand).sum(axis=1, dtype=np.int8)
    builder.whole += [count, *is_now, reply_count, chance, chance * count, *(own > 0), count * (own > 0).sum(axis=0)]
    builder.whole += [*size_of(scorers & replies).sum(axis=1, dtype=np.int8)]


@cache
def _makes_five(suit_count: int) -> Array:
    """The numbers that can be left showing to score, by the number covered and the other ends' remainder modulo 5."""
    return np.array(
        [
            sum(1 << shown for shown in range(suit_count) if (rest + shown * (1 + (shown == covered))) % 5 == 0)
            for covered in range(suit_count)
            for rest in range(5)
        ],
        np.uint16,
    )


def _train_features(rounds: TrainRounds) -> Features:
    builder = FeatureBuilder(rounds)
    hand, unseen, numbers = builder.hand, builder.unseen, suits.numbers(rounds.suit_count)
    loose, tail = longest_chains(hand, rounds.own_ends[0])
    own_end, rival_end = BIT[rounds.own_ends[:2]]
    public = np.bitwise_or.reduce(BIT.take(rounds.public_ends) * rounds.has_public_train, axis=0)
    shared = public | rival_end * rounds.marked[1]
    to_cover = rounds.numbers_on(rounds.open_doubles)
    loose_numbers = suits.as_set(loose > 0)
    builder.by_number += [
        size_of(loose),
        suits.doubles(loose),
        suits.pips_by_suit(loose),
        size_of(loose & shared),
        size_of(loose & suits.as_set(size_of(loose) > 1)),
        size_of(unseen & loose_numbers),
        size_of(hand & shared),
        numbers == tail,
        numbers == rounds.own_ends[0],
        numbers == rounds.own_ends[1],
        suits.as_flags(rounds.suit_count, shared),
        suits.as_flags(rounds.suit_count, to_cover),
    ]
    loose_count = suits.tile_count(loose)
    chain_length = rounds.sizes[0] - loose_count
    placeable = suits.bearing(loose, shared)
    within_two = suits.bearing(loose, suits.as_set(placeable > 0))
    # A double and the tile that covers it are laid in one turn.
    turns = rounds.sizes[0] - suits.doubles(hand ^ loose).sum(axis=0, dtype=np.int8)
    builder.whole += [
        chain_length,
        chain_length == 0,
        loose_count,
        loose_count == 0,
        suits.pips(loose),
        suits.doubles(loose).sum(axis=0, dtype=np.int8),
        suits.tile_count(placeable),
        suits.tile_count(within_two),
        suits.pips(loose ^ within_two),
        np.clip(turns - rounds.sizes[1], -4, 4),
        *rounds.marked[:2],
        to_cover > 0,
        rounds.own_doubles[0],
        (to_cover & suits.as_set(hand > 0)) > 0,
        (to_cover & loose_numbers) > 0,
        size_of(shared),
        rounds.public_started,
        rounds.first_turns_left > 1,
    ]
    builder.add_seat(1, np.where(to_cover, to_cover, public | rival_end | own_end * rounds.marked[0]))
    return builder.build()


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
