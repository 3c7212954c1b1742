"""Fits `tactics/weights.json`. Run `python -m games.bots.expert.tuning` after changing a feature or a heuristic.

At each choice of some sample rounds, a few moves are played out against the real hands. Least squares then finds the
weights with which the moves' features best explain the differences between their results.
"""

import json
import sys
from random import Random
from statistics import fmean

from games.bots.choice import tactics_for
from games.bots.expert.playouts import play_out
from games.bots.expert.tactics.base import WEIGHTS_FILE, Features, fitted_weights
from games.engine.catalog import PRESETS
from games.engine.dealing import random_deal
from games.engine.match import Match
from games.engine.view import seat_view

ROUNDS = {
    "draw": 4000,
    "fives": 3000,
    "block": 3000,
    "mexican_train": 1500,
    "six_love": 5000,
    "fives_threes": 3000,
    "chicken_foot": 3000,
    "cuban": 2500,
}
_MOVES_COMPARED = 4
_SHARE_OF_RANDOM_MOVES = 0.15
# This ridge penalty pulls the weight of a feature that seldom varies towards zero.
_RIDGE = 20.0


class LeastSquares:
    def __init__(self, names: list[str]) -> None:
        self.names = names
        # These are the normal equations. Each row ends in its right-hand side.
        self.rows = [[_RIDGE * (row == column) for column in range(len(names) + 1)] for row in range(len(names))]

    def add_choice(self, moves: list[list[float]]) -> None:
        """Each move is a list of its features and then its result. The mean is removed, as only differences matter."""
        means = list(map(fmean, zip(*moves, strict=True)))
        for move in moves:
            centred = [value - mean for value, mean in zip(move, means, strict=True)]
            for row, factor in zip(self.rows, centred, strict=False):
                if factor:
                    row[:] = [total + factor * value for total, value in zip(row, centred, strict=True)]

    def solve(self) -> Features:
        rows = [list(row) for row in self.rows]
        for index, pivot in enumerate(rows):
            pivot[:] = [value / pivot[index] for value in pivot]
            for row in rows:
                if row is not pivot:
                    row[:] = [value - row[index] * other for value, other in zip(row, pivot, strict=True)]
        return {name: round(row[-1], 3) for name, row in zip(self.names, rows, strict=True)}


def fit(variant: str, rounds: int, random: Random) -> dict[str, Features]:
    """The weights for the preset of that name at its fewest seats, for a seat that is ahead and one that is behind."""
    rules = PRESETS[variant].rules
    fits: dict[str, LeastSquares] = {}
    for _ in range(rounds):
        match = Match(rules)
        match = match.deal(random_deal(match, random))
        while match.turn is not None:
            move = match.legal[0]
            if len(match.legal) > 1:
                tactics = tactics_for(seat_view(match, match.turn))
                options = tactics.distinct_moves
                compared = random.sample(options, min(len(options), _MOVES_COMPARED))
                if len(compared) > 1:
                    features = list(map(tactics.features, compared))
                    position = match.rounds[-1].position
                    results = [tactics.scale * play_out(tactics, position, each).margin for each in compared]
                    if tactics.standing not in fits:
                        fits[tactics.standing] = LeastSquares(list(features[0]))
                    fits[tactics.standing].add_choice(
                        [[*each.values(), result] for each, result in zip(features, results, strict=True)]
                    )
                move = compared[0] if random.random() < _SHARE_OF_RANDOM_MOVES else tactics.own_heuristic_move()
            match = match.play(move)
    return {standing: fits[standing].solve() for standing in sorted(fits)}


if __name__ == "__main__":
    fitted = {variant: fit(variant, ROUNDS[variant], Random(variant)) for variant in sys.argv[1:] or ROUNDS}
    WEIGHTS_FILE.write_text(json.dumps(fitted_weights() | fitted, indent=2) + "\n", encoding="utf-8")
