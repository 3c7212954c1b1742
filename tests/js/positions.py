"""Prints every position of some seeded rounds as JSON, each as the seat on turn sees it."""

import json
import random
import sys

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.shuffle import Deal
from games.engine.view import own_view, public_view

TABLES = [
    ("draw", 2, {}),
    ("draw", 3, {"spinners": "none", "lead": "lot"}),
    ("fives", 2, {}),
    ("fives", 3, {"spinners": "first", "drawing": "until_playable", "lead": "lot", "lead_scores": True}),
    ("block", 4, {"teams": True}),
    ("mexican_train", 2, {"set": 6, "public_trains": 1}),
    ("mexican_train", 4, {"set": 6, "public_trains": 1}),
    ("mexican_train", 4, {"set": 9}),
    ("mexican_train", 8, {}),
]


def positions(seed):
    variant, seats, options = TABLES[seed % len(TABLES)]
    rng = random.Random(seed)
    match = Match(make_rules(variant, seats, options))
    order = tuple(rng.sample(match.next_tiles(), len(match.next_tiles())))
    match = match.deal(Deal(order, tuple(rng.sample(order, seats))))
    players = [{"taken": True, "id": name, "name": name} for name in "ABCDEFGH"[:seats]]
    while match.phase == "playing":
        room = {"options": match.rules.options, "rules": match.rules.traits(1), "players": players}
        yield {**public_view(match), **own_view(match, match.turn), **room}
        match = match.play(rng.choice(sorted(match.legal)))


if __name__ == "__main__":
    json.dump([position for seed in range(int(sys.argv[1])) for position in positions(seed)], sys.stdout)
