"""The value network's input. It has only what the seat that has just moved can see.

It asks what a game is like and never what it is called. The networks must be trained again after any change here.
"""

from typing import NamedTuple

import numpy as np

from games.bots.master import suits
from games.bots.master.chains import longest_chains
from games.bots.master.counts import count_features
from games.bots.master.rounds import Rounds
from games.bots.master.suits import BIT, Array, pick, size_of

# A lead or a distance to the target of more than this many typical rounds is treated as this many.
_FAR = 4


class Features(NamedTuple):
    """`by_number` is indexed by feature, number and round, and `whole` by feature and round.

    `graphs` has two sets of tiles, which join the numbers to each other: the seat's own, and those it cannot see.
    """

    by_number: Array
    whole: Array
    graphs: Array

    def take(self, which: Array | slice) -> "Features":
        return Features(*(part[..., which] if isinstance(which, slice) else part.take(which, axis=-1) for part in self))


def features_of(rounds: Rounds, unit: float) -> Features:
    """`unit` is the size of a typical round's result, in points."""
    builder = _Builder(rounds)
    builder.add_own_hand()
    builder.add_scores(unit)
    seats = rounds.rules.seats
    # These are the next seat, the one across the table, and the one before.
    possible = [builder.add_seat(step) for step in ((1,) if seats == 2 else (1, (seats + 1) // 2, seats - 1))]
    if rounds.rules.surface == "trains":
        builder.add_chain()
    if rounds.rules.count_multiples:
        by_number, whole = count_features(rounds, builder.hand, builder.unseen, possible[0], unit)
        builder.by_number += by_number
        builder.whole += whole
    return Features(
        np.stack(builder.by_number, dtype=np.int16, casting="unsafe"),
        np.stack(builder.whole, dtype=np.float32),
        np.stack([builder.hand, builder.unseen]),
    )


def leads_of(rounds: Rounds) -> Array:
    """The lead of the seat that has just moved, as `margins.margin` gives it."""
    rules, own = rounds.rules, pick(rounds.scores, rounds.movers).astype(np.float32)
    partners = len(rules.sides[0])
    lead: Array = own - (rounds.scores.sum(axis=0) - partners * own) / (rules.seats - partners)
    return -lead if rules.low_score_wins else lead


class _Builder:
    def __init__(self, rounds: Rounds) -> None:
        self.rounds, self.rules, self.tables, self.seats = rounds, rounds.rules, rounds.tables, rounds.movers
        self.hand = pick(rounds.hands, self.seats)
        self.unseen = rounds.unplayed & ~self.hand
        self.size = pick(rounds.sizes, self.seats)
        self.by_number: list[Array] = []
        self.whole: list[Array] = []

    def add_own_hand(self) -> None:
        rounds, tables, hand, unseen, size = self.rounds, self.tables, self.hand, self.unseen, self.size
        held, others, usual = size_of(hand), size_of(unseen), tables.usual_numbers(self.seats)
        may_hold, has_shown, has_covered, _ = pick(rounds.memory, self.seats)
        numbers = np.broadcast_to(suits.numbers(rounds.suit_count), hand.shape)
        self.by_number += [
            *(numbers, numbers == 0),
            *(held, held == 0, held & 1, suits.doubles(hand), suits.pips_by_suit(hand)),
            *(others, others == 0, suits.doubles(unseen)),
            *(tables.places[0], tables.places[0] == 1, tables.places[1], tables.worths[1] > 0, tables.owed),
            suits.as_flags(rounds.suit_count, usual),
            size_of(hand & usual),
            size_of(hand & suits.as_set(held > 1)),
            size_of(hand & suits.as_set(others == 0)),
            size_of(unseen & usual),
            size_of(unseen & suits.as_set(held > 0)),
            size_of(unseen & suits.as_set(others == 1)),
            *(may_hold == 0, has_shown, has_covered),
        ]
        near = suits.bearing(hand, usual)
        within_two = suits.bearing(hand, suits.as_set(near > 0))
        playable, answers = suits.tile_count(near), suits.tile_count(suits.bearing(unseen, usual))
        boneyard = (suits.tile_count(rounds.unplayed) - rounds.sizes.sum(axis=0)).astype(np.float32)
        owed = suits.as_set(tables.owed > 0)
        self.whole += [
            *(size, 1 / (1 + size), size == 0, size == 1, self._charge(hand)),
            suits.doubles(hand).sum(axis=0, dtype=np.int8),
            *(size_of(usual), playable, playable == 0, answers, playable + answers == 0),
            *(size - suits.tile_count(within_two), self._charge(hand ^ within_two)),
            *(boneyard, boneyard == 0, boneyard / (1 + answers)),
            *(rounds.laid_double, tables.owed.max(axis=0), np.minimum(3, suits.tile_count(suits.bearing(hand, owed)))),
        ]
        if self.rules.seats > 2:
            is_own = np.arange(self.rules.seats)[:, None] == self.seats
            shortest = np.where(is_own, np.int8(99), rounds.sizes).min(axis=0)
            self.whole += [np.full(len(size), self.rules.seats), 1 / (1 + shortest), np.clip(size - shortest, -3, 3)]

    def add_scores(self, unit: float) -> None:
        rounds, rules = self.rounds, self.rules
        lead, is_last = leads_of(rounds) / unit, rounds.numbers == rules.rounds
        self.whole += [np.clip(lead, -_FAR, _FAR), is_last, is_last * np.tanh(lead), self.tables.stake]
        for step in range(2):
            to_go = (rules.target or np.inf) - pick(rounds.scores, (self.seats + step) % rules.seats)
            near = np.clip(to_go / unit, 0, _FAR)
            self.whole += [near, np.exp(-2 * near)]

    def add_seat(self, step: int) -> Array:
        """Add what is known of another seat's hand and its chance of being stuck. Returns the tiles it could hold."""
        rounds, seats = self.rounds, (self.seats + step) % self.rules.seats
        may_hold, has_shown, has_covered, has_left = pick(rounds.memory, seats)
        size, open_numbers = pick(rounds.sizes, seats), self.tables.open_numbers(seats)
        possible = suits.within(self.unseen, suits.as_set(may_hold > 0))
        possible_count = np.maximum(1, suits.tile_count(possible)).astype(np.float32)
        fitting = suits.tile_count(suits.bearing(possible, open_numbers))
        chances = (may_hold * suits.as_flags(rounds.suit_count, open_numbers)).max(axis=0)
        self.by_number += [
            size_of(possible) * may_hold * (10 / possible_count),
            *(may_hold == 0, has_shown, has_covered, np.minimum(has_left, 3)),
        ]
        self.whole += [
            *(size, 1 / (1 + size), size == 1, self.size < size, self.size == size),
            np.maximum(0, 1 - fitting / np.maximum(1, possible_count - (chances - 1) / 2)) ** chances,
            fitting == 0,
            self._charge(possible) * (size / possible_count),
        ]
        if self.rules.surface == "trains":
            self._add_train(seats)
        return possible

    def add_chain(self) -> None:
        """Add the longest chain for the seat's own train, and the loose tiles that it leaves out."""
        tables, hand, count = self.tables, self.hand, self.rounds.suit_count
        own_end = self._add_train(self.seats)
        loose, tail = longest_chains(hand, own_end)
        others = np.arange(self.rules.seats)[:, None] != self.seats
        is_open = (tables.marked[: len(others)] > 0) & others
        shared = tables.shared_numbers() | np.bitwise_or.reduce(BIT.take(tables.train_ends[: len(others)]) * is_open)
        loose_numbers = suits.as_set(loose > 0)
        self.by_number += [
            *(size_of(loose), suits.doubles(loose), suits.pips_by_suit(loose)),
            size_of(loose & shared),
            size_of(loose & suits.as_set(size_of(loose) > 1)),
            size_of(self.unseen & loose_numbers),
            suits.numbers(count) == tail,
            suits.as_flags(count, shared),
        ]
        loose_count, placeable = suits.tile_count(loose), suits.bearing(loose, shared)
        # A double and the tile that covers it are laid in one turn.
        turns = self.size - suits.doubles(hand ^ loose).sum(axis=0, dtype=np.int8)
        within_two = suits.bearing(loose, suits.as_set(placeable > 0))
        self.whole += [
            *(self.size - loose_count, self.size == loose_count, loose_count, loose_count == 0, self._charge(loose)),
            suits.doubles(loose).sum(axis=0, dtype=np.int8),
            *(suits.tile_count(placeable), suits.tile_count(within_two), self._charge(loose ^ within_two)),
            np.clip(turns - pick(self.rounds.sizes, (self.seats + 1) % self.rules.seats), -4, 4),
            (suits.as_set(tables.owed > 0) & loose_numbers) > 0,
            pick(tables.owed, own_end.astype(np.intp)),
            *(size_of(shared), tables.places[0].sum(axis=0), tables.own_train_only, tables.in_chain, tables.waiting),
        ]

    def _add_train(self, seats: Array) -> Array:
        """Returns the number at the end of each seat's train."""
        end = pick(self.tables.train_ends, seats)
        self.by_number.append(suits.numbers(self.rounds.suit_count) == end)
        self.whole.append(pick(self.tables.marked, seats))
        return end

    def _charge(self, tiles: Array) -> Array:
        charge: Array = suits.pips(tiles) + self.rules.charge_for(("0-0",)) * (tiles[0] & 1)
        return charge
