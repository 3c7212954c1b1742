"""How the master weighs one choice: by the network's prediction, corrected by rollouts in sampled deals."""

import math
import time
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.knowledge import Knowledge
from games.bots.margins import Z_95, Gap, blend
from games.bots.master.beliefs import Beliefs, sample_beliefs
from games.bots.master.config import TRAINING_CONFIGS, network_name_for
from games.bots.master.from_view import as_seen
from games.bots.master.rollout import roll_out
from games.bots.master.rounds import Plays
from games.bots.master.suits import Array
from games.bots.master.value_network import predict, trained_network
from games.engine.errors import DominoesError
from games.engine.tiles import Move

_MOST_CANDIDATES = 4
# A move is rolled out only if the network puts it within this many standard errors of the best.
_ERRORS_FROM_THE_BEST = 2
_DEALS_SAMPLED, _DEALS_PLAYED = 320, 160
_FEWEST_DEALS = 12
# With more tiles than this, finding a hand's longest chain becomes slow, so fewer deals are played.
_CHEAP_HAND = 7
_MOVES_READ = 24
_CHOICES_AHEAD = 2
# Winning the match is worth this many points. Points still count beside it, so that the master goes on playing well
# once the match is decided.
_POINTS_FOR_A_MATCH = 400
# This is added to the variance between two moves, so that a few deals with similar results cannot settle a choice.
_LEAST_VARIANCE = 4.0


class Measured(NamedTuple):
    """For each move, its outcome in each of the deals."""

    beliefs: Beliefs
    leads: dict[Move, Array]
    worths: dict[Move, Array]


class Evaluation:
    """One seat's choice. `predicted` has the lead that the network expects at the round's end after each move."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.view = view = knowledge.view
        rounds = as_seen(view)
        name = network_name_for(rounds.rules)
        if name is None:
            raise DominoesError("the master has no network for these rules")
        self._config, self._network = TRAINING_CONFIGS[name], trained_network(name)
        self._located = {move: rounds.locate(move) for move in view.legal}
        firsts: dict[tuple[int, int], Move] = {}
        self._stands_for = {
            move: firsts.setdefault((rounds.standing_for(place), showing), move)
            for move, (place, showing) in self._located.items()
        }
        moves = list(firsts.values())
        worth = predict(self._network, rounds, self._plays(moves)).worth
        self.predicted = dict(zip(moves, map(float, worth), strict=True))
        self._measured: Measured | None = None

    @property
    def favourite(self) -> Move:
        return max(self.predicted, key=self.predicted.__getitem__)

    def best(self, random: Random, effort: float, is_reading: bool = True, deadline: float = math.inf) -> Move:
        prediction, favourite = self.predicted, self.favourite
        ranked = sorted(prediction, key=prediction.__getitem__, reverse=True)[:_MOST_CANDIDATES]
        candidates = [
            move
            for move in ranked
            if prediction[favourite] - prediction[move] < _ERRORS_FROM_THE_BEST * self._config.typical_error
        ]
        endgame_hand = self._config.endgame_hand
        if len(candidates) == 1 or (endgame_hand and min(self.view.hand_sizes) > endgame_hand):
            return favourite
        self.measure(candidates, random, effort, is_reading, deadline)
        return max(candidates, key=lambda move: self.gap(move, favourite).worth)

    def measure(
        self, moves: list[Move], random: Random, effort: float, is_reading: bool = True, deadline: float = math.inf
    ) -> None:
        """Roll these moves out in fresh deals, unless there is too little effort or time for a useful sample."""
        self._measured = None
        if self._config.endgame_hand:
            effort *= min(1.0, _CHEAP_HAND / max(self.view.hand_sizes)) ** 3
        played, moves_read = round(effort * _DEALS_PLAYED), _MOVES_READ * (is_reading and not self._config.endgame_hand)
        if played < _FEWEST_DEALS or time.monotonic() > deadline:
            return
        generator = np.random.default_rng(random.getrandbits(64))
        deals = round(effort * _DEALS_SAMPLED) if moves_read else played
        beliefs = sample_beliefs(self._knowledge, self._network, deals, moves_read, generator)
        if beliefs is None or time.monotonic() > deadline:
            return
        beliefs = beliefs.resampled(played, generator)
        leads, chances = roll_out(self._network, beliefs.rounds, self._plays(moves), self.view.round, _CHOICES_AHEAD)
        worths = leads + _POINTS_FOR_A_MATCH * chances
        # Rescale so that a point of lead is worth about 1, as it is in the network's prediction.
        worths /= max(1.0, float(np.mean((leads - leads.mean()) * worths) / (leads.var() + 1e-6)))
        self._measured = Measured(beliefs, dict(zip(moves, leads, strict=True)), dict(zip(moves, worths, strict=True)))

    def gap(self, move: Move, other: Move) -> Gap:
        """How much better `move` is than `other`. The noisier the rollouts are, the more the prediction counts."""
        if self._stands_for[move] == self._stands_for[other]:
            return Gap(0.0, 0.0, 0.0)
        expected = self.predicted[self._stands_for[move]] - self.predicted[self._stands_for[other]]
        if self._measured is None:
            return Gap(expected, Z_95 * self._config.typical_error, expected)
        beliefs, leads, worths = self._measured
        points, error = self._blend(expected, leads[move] - leads[other], beliefs)
        return Gap(points, error, self._blend(expected, worths[move] - worths[other], beliefs)[0])

    def _blend(self, expected: float, gaps: Array, beliefs: Beliefs) -> tuple[float, float]:
        mean = float(beliefs.weights @ gaps)
        variance = (float(beliefs.weights @ (gaps - mean) ** 2) + _LEAST_VARIANCE) / beliefs.effective_size
        return blend(expected, self._config.typical_error, mean, variance)

    def _plays(self, moves: list[Move]) -> Plays:
        places, showing = np.array([self._located[move] for move in moves], np.int8).T
        return Plays(np.zeros(len(moves), np.intp), places, showing)
