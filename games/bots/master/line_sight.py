"""What a network is shown of a line game."""

from functools import cache

import numpy as np

from games.bots.master import suits
from games.bots.master.line_rounds import LineRounds
from games.bots.master.sight import Facts, Sight
from games.bots.master.suits import Array, size_of


def line_sight(rounds: LineRounds) -> Sight:
    facts = Facts(rounds)
    hand, unseen, open_numbers = facts.hand, facts.unseen, rounds.open_numbers()
    places = rounds.plain + rounds.sides + rounds.tips
    held, others = size_of(hand), size_of(unseen)
    facts.by_number += [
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
    facts.whole += [size_of(open_numbers), playable, playable == 0, answers, playable + answers == 0]
    if rounds.rules.drawing != "never":
        facts.whole += [rounds.boneyard == 0, rounds.boneyard / (1 + answers)]
    possible = [facts.add_seat(seat, open_numbers) for seat in range(1, rounds.rules.seats)]
    if rounds.rules.count_multiples:
        _add_counts(facts, rounds, possible[0])
    return facts.sight()


def _add_counts(facts: Facts, rounds: LineRounds, replies: Array) -> None:
    """Who could score now, and whose tiles suit each count that the table may come to."""
    count, numbers = rounds.count, suits.numbers(rounds.suit_count)
    makes_five = _makes_five(rounds.suit_count)
    rows = 5 * numbers.astype(np.intp)
    is_on_plain, is_on_double = rounds.plain > 0, rounds.sides + rounds.tips > 0
    lost_on_double = 2 * numbers * (rounds.sides == 1)
    # For each remainder of the count, the tiles that would then score on each number.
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
    facts.by_number += [
        rounds.plain,
        rounds.tips,
        lost_on_double,
        scoring_replies,
        suits.SUM.take(replies & now),
        size_of(facts.hand & now),
        size_of(facts.hand & makes_five.take(rows + -numbers % 5)),
        size_of(facts.unseen & makes_five.take(rows + -numbers % 5)),
    ]
    own = size_of(scorers & facts.hand).sum(axis=1, dtype=np.int8)
    facts.whole += [count, *is_now, reply_count, chance, chance * count, *(own > 0), count * (own > 0).sum(axis=0)]
    facts.whole += [*size_of(scorers & replies).sum(axis=1, dtype=np.int8)]


@cache
def _makes_five(suit_count: int) -> Array:
    """By the number covered and the remainder of the other ends: the numbers to show for a multiple of five."""
    return np.array(
        [
            sum(1 << shown for shown in range(suit_count) if (rest + shown * (1 + (shown == covered))) % 5 == 0)
            for covered in range(suit_count)
            for rest in range(5)
        ],
        np.uint16,
    )
