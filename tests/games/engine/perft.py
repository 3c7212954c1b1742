"""Counting legal move sequences from fixed deals. `python -m tests.games.engine.perft` prints today's counts."""

import json
from collections import Counter
from hashlib import sha256

from games.engine.catalog import PRESETS, make_rules
from games.engine.match import Match
from games.engine.shuffle import shuffled

DEPTH_FROM_THE_DEAL = 6
DEPTH_ALONG_THE_MATCH = 2
MOST_MOVES = 5000
COLUMNS = ("sequences", "draws", "passes", "round_ends", "points")


def tables():
    """Each preset at each number of seats, by the name of its counts."""
    return {f"{key}/{seats}": (preset, seats) for key, preset in PRESETS.items() for seats in preset.seat_counts}


def counts_for(preset, seats):
    """A search from the deal cannot reach a round's end, so a shallow one starts at each position of a match."""
    match = _dealt(Match(make_rules(preset.variant, seats, preset.options)))
    opening, along = Counter(), Counter()
    _count(match, DEPTH_FROM_THE_DEAL, opening)
    while match.phase != "finished":
        assert match.seq < MOST_MOVES, "the match does not end"
        if match.phase == "waiting":
            match = _dealt(match)
        _count(match, DEPTH_ALONG_THE_MATCH, along)
        match = match.play(_fixed_choice(match))
    return {
        "opening": opening["sequences"],
        **{column: along[column] for column in COLUMNS},
        "scores": list(match.scores),
        "winners": list(match.winners),
    }


def _count(match, depth, tally, last_move=None):
    """Tally the sequences of `depth` moves, and the shorter ones that end the round, by how each ends."""
    if depth and match.legal:
        for move in match.legal:
            _count(match.play(move), depth - 1, tally, move)
        return
    tally["sequences"] += 1
    tally["draws"] += last_move == "draw"
    tally["passes"] += last_move == "pass"
    tally["round_ends"] += not match.legal
    tally["points"] += sum(match.scores)


def _dealt(match):
    return match.deal(shuffled(match.next_tiles(), f"{len(match.rounds):064x}", [""] * match.rules.seats))


def _fixed_choice(match):
    """The choice is made by a hash, so that the order in which the engine lists moves does not matter."""
    return min(match.legal, key=lambda move: sha256(f"{match.seq}|{move}".encode()).digest())


if __name__ == "__main__":
    lines = [f"  {json.dumps(name)}: {json.dumps(counts_for(*table))}" for name, table in tables().items()]
    print("{", ",\n".join(lines), "}", sep="\n")
