"""Weighing one choice of a finished round, with the master's network if there is one and otherwise as the expert."""

from random import Random
from statistics import fmean

from games.bots.choice import evaluate
from games.bots.expert.playouts import Playout, play_out
from games.bots.expert.search import LEAST_VARIANCE, STEPS_TO_DEAL, search
from games.bots.expert.tactics.base import Tactics
from games.bots.margins import Gap, blend
from games.bots.master.config import network_name_for
from games.engine.tiles import Move

_LEAST_DEALS, _MOST_DEALS = 4, 800
# The standard error of the expert's judged gap between two moves, in points.
_JUDGEMENT_ERROR = 5.0
# The master weighs a position in about the time of a playout's move, and this many are enough for any gap.
_MOST_WORK = 30_000


class Analysis:
    """One choice, weighed by the expert's judgement and playouts.

    `as_played` is the very move that was made. `played` and `best` are distinct moves, each of which stands for all the
    moves with its effect. `best` is the move played until `find_best` is called.
    """

    def __init__(self, tactics: Tactics, as_played: Move) -> None:
        self.tactics, self.as_played = tactics, as_played
        self.best = self.played = tactics.equivalents[as_played]
        # Judge before any playout is made, since playouts change the chains that a train's tactics have planned.
        self.judged = tactics.judged
        self.playouts: dict[Move, list[Playout]] = {}

    @property
    def compared(self) -> list[Move]:
        return list(dict.fromkeys((self.played, self.best)))

    def find_best(self, random: Random, steps: float) -> None:
        self.best = search(self.tactics, random, round(min(steps, 2 * self.tactics.search_steps())))

    def measure(self, random: Random, steps: float, moves: list[Move]) -> None:
        """Play these moves out over the same fresh deals, for `gap` to compare."""
        self.playouts = {move: [] for move in moves}
        for deals in range(1, _MOST_DEALS + 1):
            position = self.tactics.knowledge.sample(random)
            steps -= STEPS_TO_DEAL
            for move, playouts in self.playouts.items():
                playouts.append(play_out(self.tactics, position, move))
                steps -= playouts[-1].steps
            if steps <= 0 and deals >= _LEAST_DEALS:
                break

    def gap(self, move: Move, other: Move) -> Gap:
        """How much better `move` is than `other`. The noisier the playouts are, the more the judged gap counts."""
        if move == other:
            return Gap(0.0, 0.0, 0.0)
        pairs = list(zip(self.playouts[move], self.playouts[other], strict=True))
        scale = self.tactics.scale
        gaps = [scale * (first.margin - second.margin) for first, second in pairs]
        mean = fmean(gaps)
        variance = (sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) + LEAST_VARIANCE) / len(gaps)
        expected = self.judged[move] - self.judged[other]
        points, error = blend(expected, _JUDGEMENT_ERROR, mean, variance)
        worth = fmean(first.worth - second.worth for first, second in pairs)
        return Gap(points / scale, error / scale, blend(expected, _JUDGEMENT_ERROR, worth, variance)[0])


class NetworkAnalysis(Analysis):
    """One choice, weighed by the master's network in deals that are weighted by the other seats' choices."""

    def __init__(self, tactics: Tactics, as_played: Move, network_name: str) -> None:
        super().__init__(tactics, as_played)
        self._evaluation = evaluate(tactics.knowledge, network_name)

    def find_best(self, random: Random, steps: float) -> None:
        work = min(steps, self._evaluation.recipe.work)
        self.best = self.tactics.equivalents[self._evaluation.best(random, work)]

    def measure(self, random: Random, steps: float, moves: list[Move]) -> None:
        self._evaluation.measure(moves, random, min(steps, _MOST_WORK))

    def gap(self, move: Move, other: Move) -> Gap:
        return self._evaluation.gap(move, other)


def analysis_of(tactics: Tactics, move: Move) -> Analysis:
    name = network_name_for(tactics.rules)
    if name and not tactics.obvious_move(tactics.view):
        return NetworkAnalysis(tactics, move, name)
    return Analysis(tactics, move)
