"""Weighing one choice of a finished round: as the master would where it has a network, and else as the expert."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from games.bots.mastery import deliberate
from games.bots.playouts import Playout, play_out
from games.bots.schooling import course_for
from games.bots.search import LEAST_VARIANCE, STEPS_TO_DEAL, search
from games.bots.tactics import Tactics
from games.engine.tiles import Move

if TYPE_CHECKING:
    from games.bots.master.deliberation import Deliberation

_LEAST_DEALS, _MOST_DEALS = 4, 800
# How far the judged gap between two moves is typically off, in points.
_DOUBT = 5.0
_Z_95 = 1.96
# The master's look ahead takes about as long as this many of the engine's moves.
_STEPS_TO_LOOK_AHEAD = 6000
_MOST_EFFORT = 2.0


class Gap(NamedTuple):
    """How much better one move is than another. `error` is half the width of the 95% interval of `points`."""

    points: float
    error: float
    worth: float


@dataclass
class Choice:
    """`played` and `best` each stand for all the moves with their effect."""

    tactics: Tactics
    as_played: Move
    played: Move
    judged: dict[Move, float]
    best: Move
    playouts: dict[Move, list[Playout]] = field(default_factory=dict)

    @property
    def compared(self) -> list[Move]:
        return list(dict.fromkeys((self.played, self.best)))

    def find_best(self, random: Random, steps: float) -> None:
        self.best = search(self.tactics, self.judged, random, round(min(steps, 2 * self.tactics.search_steps())))

    def measure(self, random: Random, steps: float, moves: list[Move] | None = None) -> None:
        self.playouts = {move: [] for move in moves or self.compared}
        for deals in range(1, _MOST_DEALS + 1):
            position = self.tactics.knowledge.sample(random)
            steps -= STEPS_TO_DEAL
            for move, playouts in self.playouts.items():
                playouts.append(play_out(self.tactics, position, move))
                steps -= playouts[-1].steps
            if steps <= 0 and deals >= _LEAST_DEALS:
                break

    def gap(self, move: Move, other: Move) -> Gap:
        """The playouts' verdict, drawn towards the judged gap as far as they are noisy."""
        if move == other:
            return Gap(0.0, 0.0, 0.0)
        pairs = list(zip(self.playouts[move], self.playouts[other], strict=True))
        scale = self.tactics.scale
        gaps = [scale * (first.margin - second.margin) for first, second in pairs]
        mean = fmean(gaps)
        noise = (sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) + LEAST_VARIANCE) / len(gaps)
        trust = _DOUBT**2 / (_DOUBT**2 + noise)
        judged = (1 - trust) * (self.judged[move] - self.judged[other])
        worth = fmean(first.worth - second.worth for first, second in pairs)
        return Gap((judged + trust * mean) / scale, _Z_95 * math.sqrt(trust * noise) / scale, judged + trust * worth)


class MastersChoice(Choice):
    """Its deals are weighed by the others' choices, and the network plays on in them."""

    @cached_property
    def _deliberation(self) -> "Deliberation":
        return deliberate(self.tactics.view)

    @cached_property
    def _options(self) -> dict[Move, Move]:
        return self.tactics.options()

    def find_best(self, random: Random, steps: float) -> None:
        self.best = self._options[self._deliberation.best(random, _as_effort(steps))]

    def measure(self, random: Random, steps: float, moves: list[Move] | None = None) -> None:
        self._deliberation.measure(moves or self.compared, random, _as_effort(steps))

    def gap(self, move: Move, other: Move) -> Gap:
        points, error, worth = self._deliberation.gap(move, other)
        return Gap(points, _Z_95 * error, worth)


def choice_of(tactics: Tactics, move: Move) -> Choice:
    """With that move as the one played, and as the best so far."""
    kind = MastersChoice if course_for(tactics.knowledge.rules) else Choice
    options = tactics.options()
    return kind(tactics, move, options[move], tactics.judge_all(), best=options[move])


def _as_effort(steps: float) -> float:
    return min(_MOST_EFFORT, steps / _STEPS_TO_LOOK_AHEAD)
