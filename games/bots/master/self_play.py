"""Matches that the network plays against itself, and the examples that it learns from them."""

from random import Random
from typing import Any, NamedTuple

import numpy as np

from games.bots.margins import margin
from games.bots.master.features import Features, features_of
from games.bots.master.network import Network
from games.bots.master.rounds import Rounds
from games.bots.master.suits import Array
from games.bots.master.turns import Turn, final_values
from games.engine.rules import Position, Rules

# This is the λ of TD(λ): how far a choice is judged by its final result and not by the seat's next prediction.
_TD_LAMBDA = 0.6


class Examples(NamedTuple):
    features: Features
    targets: Array


class _Step(NamedTuple):
    """The choices of one move of a batch. `best` has the best move's values, and `given_up` what exploring cost."""

    matches: Array
    seats: Array
    features: Features
    leads: Array
    best: Array
    given_up: Array


class SelfPlay:
    """Many matches, which each go on by a round at a time, and start again when they end."""

    def __init__(self, rules: Rules[Any], count: int, random: np.random.Generator) -> None:
        self.rules, self._random = rules, random
        self._shuffler = Random(int(random.integers(2**63)))
        # For each match, the rounds that it has had, and the end of the last one.
        self._numbers = [0] * count
        self._ends: list[Position[Any] | None] = [None] * count

    def play(self, network: Network, exploration: float) -> Examples:
        """Play a round of each match. A move that is `exploration` points worse than the best is still often tried."""
        rounds, steps = self._deal(), []
        matches = np.arange(len(rounds))
        while len(rounds):
            turn = Turn(network, rounds)
            chosen = turn.best(exploration * self._random.gumbel(size=len(turn.moves)))
            if len(turn.weighed):
                had_choice = turn.counts > 1
                made, best = chosen[had_choice], turn.values[:, turn.best()[had_choice]]
                weighed = np.searchsorted(turn.weighed, made)
                seen = turn.features.take(weighed), turn.leads[weighed]
                steps.append(
                    _Step(matches[had_choice], turn.after.movers[made], *seen, best, best - turn.values[:, made])
                )
            rounds, matches = self._still_going(turn.after, chosen, matches)
        return Examples(joined([step.features for step in steps]), self._targets(steps, network.unit))

    def play_at_random(self, unit: float) -> tuple[Features, list[float]]:
        """Play a round of each match. Returns the features after each move, and the first seat's gain in each round."""
        rounds, batches = self._deal(), []
        leads = [margin(self.rules, position.scores, 0) for position in rounds.positions]
        matches = np.arange(len(rounds))
        while len(rounds):
            each = np.arange(len(rounds))
            rounds = rounds.after(each, [self._shuffler.choice(position.legal) for position in rounds.positions])
            batches.append(features_of(rounds, unit))
            rounds, matches = self._still_going(rounds, each, matches)
        gains = [margin(self.rules, end.scores, 0) - lead for end, lead in zip(self._ends, leads, strict=True) if end]
        return joined(batches), gains

    def _deal(self) -> Rounds:
        rules, positions = self.rules, []
        for match, end in enumerate(self._ends):
            if not end or rules.is_match_over(self._numbers[match], end.scores):
                end, self._numbers[match] = None, 0
            self._numbers[match] += 1
            order = list(rules.tiles(self._numbers[match]))
            self._shuffler.shuffle(order)
            lot = tuple(self._shuffler.sample(order, rules.seats))
            so_far = (end.scores, end.outcome) if end else (rules.no_points, None)
            positions.append(rules.deal(self._numbers[match], tuple(order), lot, *so_far))
        return Rounds(rules, positions, self._numbers)

    def _still_going(self, after: Rounds, chosen: Array, matches: Array) -> tuple[Rounds, Array]:
        is_over = after.are_over()[chosen]
        for match, row in zip(matches[is_over].tolist(), chosen[is_over].tolist(), strict=True):
            self._ends[match] = after.positions[row]
        return after.take(chosen[~is_over]), matches[~is_over]

    def _targets(self, steps: list[_Step], unit: float) -> Array:
        """Work back from the end of each round, to what the network should have said at each choice."""
        outlook = np.array(
            [
                [final_values(self.rules, end, number, seat, unit) for seat in range(self.rules.seats)]
                for end, number in zip(self._ends, self._numbers, strict=True)
                if end
            ],
            np.float32,
        ).T
        targets = []
        for step in reversed(steps):
            later = outlook[:, step.seats, step.matches]
            targets.append(later - step.leads)
            outlook[:, step.seats, step.matches] = (1 - _TD_LAMBDA) * step.best + _TD_LAMBDA * (later + step.given_up)
        return np.hstack(targets[::-1], dtype=np.float32)


def joined(batches: list[Features]) -> Features:
    return Features(*(np.concatenate(parts, axis=-1) for parts in zip(*batches, strict=True)))
