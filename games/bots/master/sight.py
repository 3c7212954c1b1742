"""What a network is shown of a round: only what the seat that has just laid a tile can see."""

from typing import NamedTuple

import numpy as np

from games.bots.master import suits
from games.bots.master.rounds import Rounds
from games.bots.master.suits import Array, size_of


class Sight(NamedTuple):
    """Facts about each number, by fact, number and round; and about the whole, by fact and round."""

    by_number: Array
    whole: Array

    def take(self, which: Array) -> "Sight":
        return Sight(self.by_number.take(which, axis=-1), self.whole.take(which, axis=-1))


class Facts:
    """Gathers a sight. It begins with what matters in any game."""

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
        """What is known of another hand, and how it stands against some numbers. It gives the tiles it could hold."""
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

    def sight(self) -> Sight:
        return Sight(np.stack(self.by_number, dtype=np.int16, casting="unsafe"), np.stack(self.whole, dtype=np.float32))
