"""Prints seeded rounds of Chicken Foot as JSON, for the layout's tests."""

import json
import random
import sys

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.shuffle import Deal

TABLES = [
    (2, {}),
    (4, {}),
    (3, {"toes": 6}),
    (8, {}),
    (4, {"set": 6}),
    (2, {"set": 6, "toes": 6}),
    (4, {"set": 12}),
    (8, {"set": 12, "toes": 6, "hand": 11}),
]


def played_round(seed):
    seats, options = TABLES[seed % len(TABLES)]
    rng = random.Random(seed)
    match = Match(make_rules("chicken_foot", seats, options))
    order = tuple(rng.sample(match.next_tiles(), len(match.next_tiles())))
    match = match.deal(Deal(order, tuple(rng.sample(order, seats))))
    while match.phase == "playing":
        match = match.play(rng.choice(sorted(match.legal)))
    return {"options": match.rules.options, "moves": match.rounds[0].moves}


if __name__ == "__main__":
    json.dump([played_round(seed) for seed in range(int(sys.argv[1]))], sys.stdout)
