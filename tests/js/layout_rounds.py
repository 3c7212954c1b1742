"""Prints seeded rounds of line games as JSON, for the layout's tests."""

import json
import random
import sys

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.shuffle import Deal
from games.engine.tiles import DOUBLES, tile_of

TABLES = [
    ("draw", 2, {}),
    ("fives", 2, {}),
    ("draw", 4, {}),
    ("fives", 3, {"spinners": "first", "drawing": "until_playable", "lead": "lot"}),
    ("draw", 2, {"spinners": "none"}),
    ("block", 4, {"teams": True}),
    ("draw", 2, {"set": 9}),
    ("draw", 4, {"set": 9, "hand": 10}),
]


def played_round(seed):
    variant, seats, options = TABLES[seed % len(TABLES)]
    rng = random.Random(seed)
    match = Match(make_rules(variant, seats, options))
    order = tuple(rng.sample(match.next_tiles(), len(match.next_tiles())))
    match = match.deal(Deal(order, tuple(rng.sample(order, seats))))
    while match.phase == "playing":
        match = match.play(rng.choice(sorted(match.legal)))
    return {"options": match.rules.options, "moves": match.rounds[0].moves}


def whole_set(seed, highest, spinners):
    """One hand that holds every tile and lays doubles, then branches, as soon as it can: a very long or bushy table."""
    rng = random.Random(seed)
    rules = make_rules("draw", 2, {"set": highest, "spinners": spinners, "lead": "lot"})
    tiles = rules.tiles(1)
    position = rules.deal(1, tiles, tiles[:2], rules.no_points, None)
    hand, moves = tiles, []
    while (legal := rules.legal_moves(hand, position.table, 0, False)) and tile_of(legal[0]):
        move = max(legal, key=lambda move: (tile_of(move) in DOUBLES, move.partition("@")[2] in DOUBLES, rng.random()))
        position = rules.play(position._replace(hands=(hand, tiles), turn=0), move)
        hand = position.hands[0]
        moves.append(move)
    return {"options": rules.options, "moves": moves}


def extremes(highest, spinners, count):
    tables = [whole_set(seed, highest, spinners) for seed in range(count * 4)]
    return sorted(tables, key=lambda table: -len(table["moves"]))[:count]


if __name__ == "__main__":
    rounds = [played_round(seed) for seed in range(int(sys.argv[1]))]
    lines = extremes(6, "none", 5) + extremes(9, "none", 5)
    trees = extremes(6, "all", 10) + extremes(9, "all", 10)
    json.dump({"rounds": rounds, "lines": lines, "trees": trees}, sys.stdout)
