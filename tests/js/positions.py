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
MORE_TABLES = [
    ("block", 4, {"teams": True, "set": 9, "hand": 10, "lead": "lot", "pips_of": "everyone"}),
    ("block", 3, {"capicua": 25, "chuchazo": 25, "pass_bonus": 25, "early_bonus": True}),
    ("fives", 2, {"get_in": 10}),
    ("fives_threes", 4, {"teams": True}),
    ("six_love", 3, {}),
    ("mexican_train", 3, {"set": 6, "opening": "chain", "public_trains": 1, "double_blank": 50}),
    ("mexican_train", 3, {"set": 9, "opening": "chain", "after_double": "anywhere"}),
    ("mexican_train", 2, {"set": 6, "opening": "free", "after_double": "anywhere", "public_trains": 1}),
    ("mexican_train", 4, {"set": 6, "after_double": "anywhere"}),
    ("chicken_foot", 4, {}),
    ("chicken_foot", 2, {"set": 6, "toes": 6}),
]


def positions(seed, tables):
    variant, seats, options = tables[seed % len(tables)]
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
    tables = MORE_TABLES if "more" in sys.argv else TABLES
    json.dump([position for seed in range(int(sys.argv[1])) for position in positions(seed, tables)], sys.stdout)
