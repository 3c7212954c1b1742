"""`python -m games.bots.master.training [COURSE…]`: each network learns from rounds that it plays against itself."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np

from games.bots.master.instinct import NETWORKS, Turn, opinion_of, sight_of
from games.bots.master.line_rounds import LineRounds
from games.bots.master.network import UNIT, Network
from games.bots.master.rounds import Rounds
from games.bots.master.sight import Sight
from games.bots.master.suits import HIGH, LOW, TILE_INDEX, Array
from games.bots.master.train_rounds import TrainRounds
from games.bots.schooling import COURSES, Course, rules_of_course
from games.engine.line import LineRules, lead_rank
from games.engine.mexican_train import MexicanTrain
from games.engine.rules import Rules

_EXAMPLES_A_STEP = 512
_FIRST_RATE, _LAST_RATE = 5e-3, 2e-5
# The λ of TD(λ): how far a choice is judged by what came of it, and not by the seat's next opinion.
_HINDSIGHT = 0.6


class Lesson(NamedTuple):
    """The choices of one step of a batch. `best` is the worth of the best play, and `given_up` what exploring cost."""

    deals: Array
    seats: Array
    sight: Sight
    lead: Array
    best: Array
    given_up: Array


class Adam:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._means = {name: np.zeros_like(values) for name, values in network.arrays.items()}
        self._squares = {name: np.zeros_like(values) for name, values in network.arrays.items()}

    def step(self, sight: Sight, worth: Array, rate: float) -> None:
        layers = self._network.layers(sight)
        self._steps += 1
        rate *= math.sqrt(1 - 0.999**self._steps) / (1 - 0.9**self._steps)
        for name, gradient in self._network.gradients(layers, layers.output - worth / UNIT).items():
            mean, square = self._means[name], self._squares[name]
            # The tiny terms keep a dead unit's numbers from growing so small that the processor crawls.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient**2 + 1e-16 - square)
            self._network.arrays[name] -= rate * mean / np.sqrt(square + 1e-16)


def train(rules: Rules[Any], course: Course, seed: int = 1) -> Network:
    random = np.random.default_rng(seed)
    network = Network.untrained(_random_sights(dealt_at_random(rules, course.rounds, random), random), random)
    adam = Adam(network)
    for generation in range(course.generations):
        left = (1 + math.cos(math.pi * generation / course.generations)) / 2
        batch = dealt_at_random(rules, course.rounds, random)
        sight, worth = _self_play(network, batch, course.wobble * (1 + left), random)
        for step in np.array_split(random.permutation(len(worth)), math.ceil(len(worth) / _EXAMPLES_A_STEP)):
            adam.step(sight.take(step), worth[step], _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * left**2)
    return network


def dealt_at_random(rules: Rules[Any], count: int, random: np.random.Generator) -> Rounds:
    number = int(random.integers(1, (rules.rounds or 4) + 1))
    tiles = rules.tiles(number)
    orders = random.permuted(np.tile([TILE_INDEX[tile] for tile in tiles], (count, 1)), axis=1)
    first_seats = np.zeros(count, int)
    if isinstance(rules, MexicanTrain):
        return TrainRounds(rules, orders, first_seats, rules.engine(number))
    assert isinstance(rules, LineRules)
    if not rules.always_forces_lead(number):
        return LineRounds(rules, orders, first_seats)
    ranks = np.argsort([TILE_INDEX[tile] for tile in sorted(tiles, key=lead_rank)])
    highest = ranks[orders[:, : rules.seats * rules.hand_size]].argmax(axis=1)
    rounds = LineRounds(rules, orders, highest // rules.hand_size)
    leads = orders[np.arange(count), highest]
    rounds.play(HIGH[leads], LOW[leads])
    return rounds


def _random_sights(rounds: Rounds, random: np.random.Generator) -> Sight:
    sights = []
    while len(rounds):
        sights.append(sight_of(rounds))
        turn = Turn(rounds)
        turn.choose(turn.choices.take(random.permutation(len(turn.choices.rounds))))
        turn.play()
        rounds = rounds.take(np.flatnonzero(~rounds.is_over()))
    return _joined(sights)


def _self_play(network: Network, rounds: Rounds, wobble: float, random: np.random.Generator) -> tuple[Sight, Array]:
    """The position after each choice, and what the rest of its round should be thought worth."""
    seats, lessons = rounds.rules.seats, []
    outlook = np.zeros((seats, len(rounds)), np.float32)
    while len(rounds):
        turn = Turn(rounds)
        if turn.has_choices:
            opinion = opinion_of(network, rounds, turn.choices)
            chosen = opinion.best(opinion.worth + wobble * random.gumbel(size=len(opinion.worth)))
            best, choosers = np.maximum.reduceat(opinion.worth, opinion.starts), turn.choices.rounds[chosen]
            seen = opinion.sight.take(chosen), opinion.lead[chosen]
            lessons.append(
                Lesson(rounds.deal[choosers], rounds.turn[choosers], *seen, best, best - opinion.worth[chosen])
            )
            turn.choose(turn.choices.take(chosen))
        turn.play()
        if (is_over := rounds.is_over()).any():
            ended, rounds = rounds.take(np.flatnonzero(is_over)), rounds.take(np.flatnonzero(~is_over))
            outlook[:, ended.deal] = ended.leads(ended.totals())[np.arange(seats) % len(ended.scores)]
    worths = []
    for lesson in reversed(lessons):
        later = outlook[lesson.seats, lesson.deals]
        worths.append(later - lesson.lead)
        outlook[lesson.seats, lesson.deals] = (1 - _HINDSIGHT) * lesson.best + _HINDSIGHT * (later + lesson.given_up)
    return _joined([lesson.sight for lesson in lessons]), np.concatenate(worths[::-1])


def _joined(sights: list[Sight]) -> Sight:
    return Sight(*(np.concatenate(parts, axis=-1) for parts in zip(*sights, strict=True)))


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in COURSES]:
        sys.exit(f"There is no course {unknown[0]}; there are {', '.join(COURSES)}.")
    for name in names or COURSES:
        train(rules_of_course(name), COURSES[name]).save(NETWORKS / f"{name}.npz")
        print(f"trained {name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
