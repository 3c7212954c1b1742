"""`python -m games.bots.master.training [PRESET…]`: each network learns from rounds that it plays against itself."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np

from games.bots.master.config import TRAINING_CONFIGS, TrainingConfig
from games.bots.master.features import Features, features_of
from games.bots.master.from_view import new_rounds
from games.bots.master.rounds import Rounds
from games.bots.master.suits import HIGH, LOW, TILE_INDEX, Array
from games.bots.master.value_network import NETWORKS, UNIT, Network, Turn, predict
from games.engine.catalog import PRESETS
from games.engine.rules import Rules
from games.engine.variants.line import LineRules, lead_rank

_EXAMPLES_A_STEP = 512
_FIRST_RATE, _LAST_RATE = 5e-3, 2e-5
# This is the λ of TD(λ): how far a choice is judged by its final result and not by the seat's next prediction.
_TD_LAMBDA = 0.6


class Examples(NamedTuple):
    """The choices of one step of a batch. `best` is the worth of the best play, and `given_up` what exploring cost."""

    deals: Array
    seats: Array
    features: Features
    lead: Array
    best: Array
    given_up: Array


class Adam:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._means = {name: np.zeros_like(values) for name, values in network.arrays.items()}
        self._squares = {name: np.zeros_like(values) for name, values in network.arrays.items()}

    def step(self, features: Features, worth: Array, rate: float) -> None:
        layers = self._network.layers(features)
        self._steps += 1
        rate *= math.sqrt(1 - 0.999**self._steps) / (1 - 0.9**self._steps)
        for name, gradient in self._network.gradients(layers, layers.output - worth / UNIT).items():
            mean, square = self._means[name], self._squares[name]
            # The tiny terms keep a dead unit's values from becoming subnormal floats, which are very slow.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient**2 + 1e-16 - square)
            self._network.arrays[name] -= rate * mean / np.sqrt(square + 1e-16)


def train(rules: Rules[Any], config: TrainingConfig) -> Network:
    random = np.random.default_rng(1)
    network = Network.untrained(_random_examples(dealt_at_random(rules, config.rounds, random), random), random)
    adam = Adam(network)
    for generation in range(config.generations):
        left = (1 + math.cos(math.pi * generation / config.generations)) / 2
        batch = dealt_at_random(rules, config.rounds, random)
        features, worth = _self_play(network, batch, config.exploration * (1 + left), random)
        for step in np.array_split(random.permutation(len(worth)), math.ceil(len(worth) / _EXAMPLES_A_STEP)):
            adam.step(features.take(step), worth[step], _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * left**2)
    return network


def dealt_at_random(rules: Rules[Any], count: int, random: np.random.Generator) -> Rounds:
    number = int(random.integers(1, (rules.rounds or 4) + 1))
    tiles = rules.tiles(number)
    orders = random.permuted(np.tile([TILE_INDEX[tile] for tile in tiles], (count, 1)), axis=1)
    if not (isinstance(rules, LineRules) and rules.always_forces_lead(number)):
        return new_rounds(rules, number, orders, np.zeros(count, int))
    ranks = np.argsort([TILE_INDEX[tile] for tile in sorted(tiles, key=lead_rank)])
    highest = ranks[orders[:, : rules.seats * rules.hand_size]].argmax(axis=1)
    rounds = new_rounds(rules, number, orders, highest // rules.hand_size)
    leads = orders[np.arange(count), highest]
    rounds.play(HIGH[leads], LOW[leads])
    return rounds


def _random_examples(rounds: Rounds, random: np.random.Generator) -> Features:
    batches = []
    while len(rounds):
        batches.append(features_of(rounds))
        turn = Turn(rounds)
        turn.choose(turn.choices.take(random.permutation(len(turn.choices.rounds))))
        turn.play()
        rounds = rounds.take(np.flatnonzero(~rounds.is_over()))
    return _joined(batches)


def _self_play(
    network: Network, rounds: Rounds, exploration: float, random: np.random.Generator
) -> tuple[Features, Array]:
    """Play a batch out. Returns the features after each choice, and the value that the network should give them."""
    seats, steps = rounds.rules.seats, []
    outlook = np.zeros((seats, len(rounds)), np.float32)
    while len(rounds):
        turn = Turn(rounds)
        if turn.has_choices:
            prediction = predict(network, rounds, turn.choices)
            chosen = prediction.best(prediction.worth + exploration * random.gumbel(size=len(prediction.worth)))
            best, choosers = np.maximum.reduceat(prediction.worth, prediction.starts), turn.choices.rounds[chosen]
            seen = prediction.features.take(chosen), prediction.lead[chosen]
            steps.append(
                Examples(rounds.deal[choosers], rounds.turn[choosers], *seen, best, best - prediction.worth[chosen])
            )
            turn.choose(turn.choices.take(chosen))
        turn.play()
        if (is_over := rounds.is_over()).any():
            ended, rounds = rounds.take(np.flatnonzero(is_over)), rounds.take(np.flatnonzero(~is_over))
            outlook[:, ended.deal] = ended.leads(ended.totals())[np.arange(seats) % len(ended.scores)]
    worths = []
    for step in reversed(steps):
        later = outlook[step.seats, step.deals]
        worths.append(later - step.lead)
        outlook[step.seats, step.deals] = (1 - _TD_LAMBDA) * step.best + _TD_LAMBDA * (later + step.given_up)
    return _joined([step.features for step in steps]), np.concatenate(worths[::-1])


def _joined(batches: list[Features]) -> Features:
    return Features(*(np.concatenate(parts, axis=-1) for parts in zip(*batches, strict=True)))


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in TRAINING_CONFIGS]:
        sys.exit(f"There is no network for {unknown[0]}; there are {', '.join(TRAINING_CONFIGS)}.")
    for name in names or TRAINING_CONFIGS:
        train(PRESETS[name].rules, TRAINING_CONFIGS[name]).save(NETWORKS / f"{name}.npz")
        print(f"trained {name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
