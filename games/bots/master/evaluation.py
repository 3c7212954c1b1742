"""How the master weighs one choice: by the network's prediction, corrected by rollouts in sampled deals."""

import math
import time
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.knowledge import Knowledge
from games.bots.margins import Z_95, Gap, blend
from games.bots.master.beliefs import Beliefs, History
from games.bots.master.config import RECIPES
from games.bots.master.network import POINTS, WORTH, trained_network
from games.bots.master.rollout import roll_out
from games.bots.master.rounds import effect_of
from games.bots.master.suits import Array
from games.bots.master.turns import Turn
from games.engine.tiles import Move

# These are shares of a typical round. The first is the standard error of the network's gap between two moves. The
# second is added to the spread between two moves, so that a few deals with similar results cannot settle a choice.
_TYPICAL_ERROR, _LEAST_SPREAD = 0.06, 0.1
_MOST_CANDIDATES = 4
# A move is rolled out only if the network puts it within this many standard errors of the best.
_ERRORS_FROM_THE_BEST = 2
_FEWEST_DEALS = 12
# A turn weighs about this many positions with a double-six set. Larger sets have more moves, and each costs more.
_WORK_A_TURN = 2.5
# Twice as many deals are read as are rolled out, since reading leaves some with little weight.
_READ_FOR_EACH_PLAYED = 2


class Measured(NamedTuple):
    """For each move, the network's outputs in each of the deals."""

    beliefs: Beliefs
    values: dict[Move, Array]


class Evaluation:
    """One seat's choice. `predicted` has the network's outputs for each distinct move."""

    def __init__(self, knowledge: Knowledge, name: str) -> None:
        self.view, self._rules = knowledge.view, knowledge.rules
        self.recipe, self._network = RECIPES[name], trained_network(name)
        self._history = History(knowledge)
        turn = Turn(self._network, self._history.now)
        self.predicted = dict(zip(turn.moves, turn.values.T.astype(float), strict=True))
        self._stands_for = dict(zip(map(effect_of, turn.moves), turn.moves, strict=True))
        self._error = _TYPICAL_ERROR * self._network.unit
        self._measured: Measured | None = None

    def best(self, random: Random, work: float, deadline: float = math.inf) -> Move:
        """The best move, after weighing about `work` positions."""
        worth = {move: values[WORTH] for move, values in self.predicted.items()}
        favourite, *others = sorted(worth, key=worth.__getitem__, reverse=True)[:_MOST_CANDIDATES]
        close = [move for move in others if worth[favourite] - worth[move] < _ERRORS_FROM_THE_BEST * self._error]
        if not close:
            return favourite
        self.measure([favourite, *close], random, work, deadline)
        return max([favourite, *close], key=lambda move: self.gap(move, favourite).worth)

    def measure(self, moves: list[Move], random: Random, work: float, deadline: float = math.inf) -> None:
        """Roll these moves out in fresh deals, unless there is too little work or time for a useful sample."""
        self._measured, rules = None, self._rules
        moves_read = min(self.recipe.moves_read, len(self.view.moves))
        ahead = self.recipe.choices_ahead
        turns = len(moves) * min(ahead, len(self.view.hand)) * rules.seats + _READ_FOR_EACH_PLAYED * moves_read
        played = round(work / (turns * _WORK_A_TURN * ((rules.highest + 1) / 7) ** 2))
        if played < _FEWEST_DEALS or time.monotonic() > deadline:
            return
        generator = np.random.default_rng(random.getrandbits(64))
        deals = played * (_READ_FOR_EACH_PLAYED if moves_read else 1)
        beliefs = self._history.sample(self._network, deals, moves_read, generator)
        if beliefs is None or time.monotonic() > deadline:
            return
        beliefs = beliefs.resampled(played, generator)
        values = roll_out(self._network, beliefs.rounds, moves, ahead)
        self._measured = Measured(beliefs, dict(zip(moves, values.swapaxes(0, 1), strict=True)))

    def gap(self, move: Move, other: Move) -> Gap:
        """How much better `move` is than `other`. The noisier the rollouts are, the more the prediction counts."""
        first, second = (self._stands_for[effect_of(each)] for each in (move, other))
        if first == second:
            return Gap(0.0, 0.0, 0.0)
        expected = (self.predicted[first] - self.predicted[second]).tolist()
        if self._measured is None:
            return Gap(expected[POINTS], Z_95 * self._error, expected[WORTH])
        beliefs, values = self._measured
        gaps = values[move] - values[other]
        points, error = self._blend(expected[POINTS], gaps[POINTS], beliefs)
        return Gap(points, error, self._blend(expected[WORTH], gaps[WORTH], beliefs)[0])

    def _blend(self, expected: float, gaps: Array, beliefs: Beliefs) -> tuple[float, float]:
        mean = float(beliefs.weights @ gaps)
        spread = float(beliefs.weights @ (gaps - mean) ** 2) + (_LEAST_SPREAD * self._network.unit) ** 2
        return blend(expected, self._error, mean, spread / beliefs.effective_size)
