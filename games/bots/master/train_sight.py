"""What a network is shown of Mexican Train."""

import numpy as np

from games.bots.master import suits
from games.bots.master.chains import longest_chains
from games.bots.master.sight import Facts, Sight
from games.bots.master.suits import BIT, size_of
from games.bots.master.train_rounds import TrainRounds


def train_sight(rounds: TrainRounds) -> Sight:
    facts = Facts(rounds)
    hand, unseen, numbers = facts.hand, facts.unseen, suits.numbers(rounds.suit_count)
    loose, tail = longest_chains(hand, rounds.own_ends[0])
    own_end, rival_end = BIT[rounds.own_ends[:2]]
    public = np.bitwise_or.reduce(BIT.take(rounds.public_ends) * rounds.has_public_train, axis=0)
    shared = public | rival_end * rounds.marked[1]
    to_cover = rounds.numbers_on(rounds.open_doubles)
    loose_numbers = suits.as_set(loose > 0)
    facts.by_number += [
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
    # A double and its cover take one turn between them.
    turns = rounds.sizes[0] - suits.doubles(hand ^ loose).sum(axis=0, dtype=np.int8)
    facts.whole += [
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
    facts.add_seat(1, np.where(to_cover, to_cover, public | rival_end | own_end * rounds.marked[0]))
    return facts.sight()
